import axe from "axe-core";
import { downloadBytes } from "../scripts/size.js";
import { ROOM, button, expect, openTab, start, test, visit } from "./support.js";

test("the download is under 2 MB compressed", () => {
  expect(downloadBytes()).toBeLessThan(2_000_000);
});

test("the licences of what is linked in come with the page", async ({ page }) => {
  await start(page, ROOM);
  // Opening a text file would make the browser ask for an icon that is not there.
  const link = await page.getByRole("link", { name: "solver's libraries" }).getAttribute("href");
  const notices = await page.request.get(new URL(link ?? "", page.url()).href);
  expect(await notices.text()).toContain("encoding_rs");
  expect(await (await page.request.get("SCRIPT-NOTICES.txt")).text()).toMatch(/^idb\n[^]*\nworkbox-core\n/);
});

test("the Tab key reaches every control of every panel", async ({ page }) => {
  await start(page, ROOM);
  await button(page, "Solve").press("Enter");
  await expect(page.locator("#result")).toContainText("Optimal");
  for (const name of ["Play", "Levels", "Analyse", "Edit", "Compare"]) {
    await page.getByRole("tab", { selected: true }).focus();
    if (name !== "Play") await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("tabpanel", { name })).toBeVisible();
    const unreached = await page.evaluateHandle(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      const kinds =
        "button, input:not([type=radio]), :checked[type=radio], select, textarea, summary, .board";
      const controls = [...document.querySelector("main").querySelectorAll(kinds)];
      const left = new Set(controls.filter((control) => control.checkVisibility()));
      addEventListener("focusin", (event) => left.delete(event.target));
      return left;
    });
    const count = await unreached.evaluate((left) => left.size);
    expect(count).toBeGreaterThan(0);
    for (let presses = 0; presses < count + 1; presses++) await page.keyboard.press("Tab");
    expect(await unreached.evaluate((left) => [...left].map((control) => control.outerHTML))).toEqual([]);
  }
});

const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 360, height: 740 } };
for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test.describe(`${screen}, ${colorScheme}`, () => {
      test.use({ viewport, colorScheme });

      // The screenshots are for people to look at, in test-results/.
      test("fits the screen, with labels and enough contrast", async ({ page }) => {
        await visit(page);
        await page.evaluate(axe.source);
        const check = async (name) => {
          await page.screenshot({
            path: `test-results/${name}-${screen}-${colorScheme}.png`,
            fullPage: true,
          });
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
            viewport.width,
          );
        };
        await button(page, "Next level").click();
        await button(page, "Solve").click();
        await expect(page.locator("#result")).toContainText("Optimal");
        await page.getByLabel("Show dead cells").check();
        await button(page, "Hint").click();
        await expect(button(page, "Make that push")).toBeVisible();
        await check("play");
        await openTab(page, "Levels");
        await check("levels");
        await openTab(page, "Analyse");
        await page.getByLabel("Time a level").fill("0.05");
        await button(page, "Solve all").click();
        await expect(page.locator("#results td:nth-child(9)").first()).toHaveText(/\d/);
        await button(page, "Stop solving").or(button(page, "Solve all")).click();
        await check("analyse");
        await openTab(page, "Edit");
        await expect(page.locator("#draft-verdict")).toContainText("Solvable");
        await check("edit");
        await page.evaluate(
          () => (location.hash = "#board=wwwwwww-wooooow-wgbobgw-woopoow-wwwwwww&moves=lU"),
        );
        await expect(page.locator("#verdict")).toHaveAttribute("data-tone", "bad");
        await check("lost");
        await openTab(page, "Compare");
        await button(page, "Use a one-box level").click();
        await expect(page.locator(".picture svg")).toHaveCount(4);
        await check("compare");
      });
    });
  }
}
