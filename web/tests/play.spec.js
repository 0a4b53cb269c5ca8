import { ROOM, button, centre, expect, expectBoard, press, rows, start, test } from "./support.js";

test("plays by keys, with undo", async ({ page }) => {
  await start(page, ROOM);
  await press(page, "RRR");
  await expectBoard(page, rows("#######", "#     #", "#   @*#", "#  $ .#", "#     #", "#######"));
  await expect(page.locator("#counts")).toHaveText("2 pushes, 2 moves");
  await page.keyboard.type("zz");
  await expectBoard(page, ROOM);
  await page.keyboard.type("yyaasdd");
  await expect(page.locator("#verdict")).toHaveText("Solved in 4 pushes, 7 moves!");
  await page.keyboard.press("z");
  await expect(page.locator("#verdict")).toHaveText("This position can be solved.");
  await page.keyboard.press("r");
  await expectBoard(page, ROOM);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("plays by tap, swipe and the pad", async ({ page }) => {
    await start(page, ROOM);
    const tap = async (row, column) => {
      const { x, y } = await centre(page, "board", row, column);
      await page.touchscreen.tap(x, y);
    };
    await tap(2, 3);
    await expect(page.locator("#counts")).toHaveText("1 push, 1 move");
    await tap(4, 1);
    await expect(page.locator("#link")).toHaveValue(/moves=R[ld]{4}$/);

    const screen = await page.context().newCDPSession(page);
    const { x, y } = await centre(page, "board", 4, 3);
    for (const [type, touchPoints] of [
      ["touchStart", [{ x, y }]],
      ["touchMove", [{ x, y: y - 80 }]],
      ["touchEnd", []],
    ]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect(page.locator("#link")).toHaveValue(/moves=R[ld]{4}u$/);
    await button(page, "Right").tap();
    await expect(page.locator("#counts")).toHaveText("1 push, 7 moves");
    await button(page, "Undo").tap();
    await expect(page.locator("#counts")).toHaveText("1 push, 6 moves");
  });
});

test("hints lead to a best solution", async ({ page }) => {
  await start(page, ROOM);
  for (const left of ["4 pushes", "3 pushes", "2 pushes", "1 push"]) {
    await button(page, "Hint").click();
    await expect(page.locator("#hint-text")).toContainText(`The best finish takes ${left}.`);
    await expect(page.locator("#board .minpush-trail").last()).toBeAttached();
    await button(page, "Make that push").click();
  }
  await expect(page.locator("#verdict")).toContainText("Solved in 4 pushes");
});

test("tells when the position is lost, and goes back", async ({ page }) => {
  await start(page, ROOM);
  await press(page, "urrdL");
  await expect(page.locator("#verdict")).toHaveText("This position can be solved.");
  await press(page, "Lu");
  await expect(page.locator("#verdict")).toContainText("Lost at move 6: a box is on a dead cell");
  await expect(page.locator("#board .minpush-mark").first()).toBeAttached();
  await press(page, "ddRd");
  await expect(page.locator("#counts")).toHaveText("3 pushes, 11 moves");
  await expect(page.locator("#verdict")).toContainText("Lost at move 6:");
  await button(page, "Go back to before it was lost").click();
  await expect(page.locator("#counts")).toHaveText("1 push, 5 moves");
  await expect(page.locator("#verdict")).toHaveText("This position can be solved.");
  await expect(page.locator("#board .minpush-mark")).toHaveCount(0);
});

test("a level that never had a solution offers no way back", async ({ page }) => {
  await start(page, rows("#####", "#$@.#", "#####"));
  await expect(page.locator("#verdict")).toContainText("This level has no solution: the box cannot move");
  await expect(page.locator("#go-back")).toBeHidden();
});

test("shows dead cells", async ({ page }) => {
  await start(page, ROOM);
  await expect(page.locator("#board .minpush-dead")).toHaveCount(0);
  await page.getByLabel("Show dead cells").check();
  await expect(page.locator("#board .minpush-dead")).toHaveCount(1);
});

test("takes moves from another program", async ({ page }) => {
  await start(page, ROOM);
  await page.getByText("Enter moves from another program").click();
  await page.getByLabel("Moves, in LURD").fill("3R");
  await button(page, "Play these moves").click();
  await expect(page.locator("#moves-problem")).toHaveText(
    "Step 3 is illegal: the box is pushed into a wall.",
  );
  await page.getByLabel("Moves, in LURD").fill("2R 2l\nd");
  await button(page, "Play these moves").click();
  await expect(page.locator("#counts")).toHaveText("2 pushes, 5 moves");
});
