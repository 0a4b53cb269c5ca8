import { test } from "./drivers/user.js";
import { CORRIDOR, HALL, ROOM, expect, rows } from "./support.js";

const number = async (user, selector) => parseInt(await user.read(selector));

test("a search's solution and bound outlast a change of level and a reload, and the next starts from them", async ({
  user,
}) => {
  await user.startPack(`${HALL}\n\n${CORRIDOR}\n`);
  await user.click("#play-picked");
  await user.set("#objective", "Fewest moves");
  await user.click("#solve");
  await user.sees("#best", /^\d+ moves$/);
  const [best, bound] = [await number(user, "#best"), await number(user, "#lower-bound")];
  const isNoWorse = async () => {
    await user.sees("#result", /^Solved: .* Objective: fewest moves\.$/);
    await user.sees("#solution", new RegExp(`^\\w{1,${best}}$`));
    expect(await number(user, "#lower-bound")).toBeGreaterThanOrEqual(bound);
  };
  await user.click("#next-level");
  await user.sees("#result, #solution", "");
  await user.click("#previous-level");
  await isNoWorse();
  await user.click("#solve");
  await user.sees("#result", "Searching…");
  await user.refresh();
  await isNoWorse();
  await user.set("#seconds", "0.1");
  await user.click("#solve");
  await user.sees("#result", /time limit/);
  await isNoWorse();
});

test("the referee and Solve take up a stored game, however its position was reached", async ({ user }) => {
  user.site.prepare(() => {
    // Every search of the referee's is too short.
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.task === "solve" && request.args[1] === "any") request.args[2] = 0;
      postMessage.call(this, request);
    };
  });
  await user.start(HALL);
  await user.sees("#verdict", /^Too hard to tell/);
  await user.click("#solve");
  await user.sees("#solution", /^\w+$/);
  await user.click("#solve");
  await user.sees("#result", /^(Solved|Optimal)/);
  const solution = await user.read("#solution");
  await user.click("#tab-levels");
  await user.click("#remove-level");
  await user.paste(`${HALL}\n\nSolution\n${solution}\n`);
  await user.sees("#board svg", HALL);
  await user.sees("#verdict", "This position can be solved.");
  await user.move(`rlrl${/^[a-z]*[A-Z]/.exec(solution)}`);
  await user.sees("#verdict, #counts", /^This position can be solved.\n1 push/);
  await user.set("#seconds", "0.1");
  await user.click("#solve");
  await user.sees("#result", /^(Solved|Optimal)/);
  expect(await number(user, "#best")).toBeLessThan(solution.replace(/[a-z]/g, "").length);
});

test("after a loss Replay plays the solution, and the card's claim stays with its position and objective", async ({
  user,
}) => {
  await user.start(ROOM);
  await user.move("urrdLL");
  await user.click("#go-back");
  await user.click("#solve");
  await user.sees(
    "#result",
    /^Optimal: 5 pushes, \d+ moves, after your 5 moves\. Objective: fewest pushes\.$/,
  );
  await user.set("#objective", "Fewest moves");
  await user.sees("#result", /^A kept solution takes 6 pushes/);
  await user.set("#objective", "Fewest pushes");
  await user.sees("#result", /^Optimal/);
  await user.click("#run");
  await user.sees("#verdict, #result", /^Solved in 6 pushes.*\nA kept solution/);
  await user.sees("#record", "");
});

test("a stopped Solve all keeps the levels that are done, and goes on while a drawing is played", async ({
  user,
}) => {
  const hard = [HALL, HALL.replace("#@ ", "# @")];
  const easy = [3, 1, 2].map((gap) =>
    rows("#".repeat(gap + 5), `#@$${" ".repeat(gap)}.#`, "#".repeat(gap + 5)),
  );
  const [first, ...rest] = [...easy.slice(0, 1), ...hard, ...easy.slice(1)].map(
    (board, at) => `Room ${at + 1}\n\n${board}\n`,
  );
  await user.startPack([`${first}\nBy hand\nRlrRRR\n`, ...rest].join("\n"));
  await user.click("#tab-analyse");
  await user.set("#all-objective", "Fewest moves, then");
  await user.set("#all-seconds", "1000");
  const stop = await user.box("#solve-all");
  await user.click("#solve-all");
  await user.sees("#tally", /3 optimal/);
  expect(await user.box("#solve-all")).toEqual(stop);

  await user.click("#tab-edit");
  await user.click("#copy-played");
  await user.set("#draft-width", "9");
  await user.click("#play-draft");
  await user.click("#tab-analyse");
  await user.sees("#solve-all, #all-running", /^Stop solving\nSolving “pack.sok”/);
  await user.click("#solve-all");
  await user.set("#collection", "pack.sok");
  await user.set("#all-objective", "Fewest pushes");
  await user.set("#all-seconds", "0.05");
  await user.click("#solve-all");
  await user.sees("#tally", /^5 of 5 searched/);
  await user.sees("#results td:nth-child(6)", /^4\n.*\n.*\n2\n3$/);

  // By key, as late results can still move the columns from under a click.
  await user.run(() => document.querySelector("#results th:nth-child(4) button").focus());
  await user.press(["Enter"]);
  const { text } = await user.download("#download-sok");
  expect(text.match(/^Room \d/gm)).toEqual(["Room 4", "Room 5", "Room 1", "Room 2", "Room 3"]);
  expect(text).toMatch(/By hand\nRlrRRR\n\nSolution 4\/4\nRRRR\n/);
});

test("the CSV has the pushes that are proven before any analysis, and the table a pack's own solution", async ({
  user,
}) => {
  await user.startPack(`${ROOM}\n\n${CORRIDOR}\n\nBy hand\nRlrR\n`);
  await user.click("#play-picked");
  await user.click("#solve");
  await user.sees("#result", /^Optimal/);
  await user.click("#tab-analyse");
  await user.sees("#results td:nth-child(3)", /^4 pushes, \d+ moves\n2 pushes, 4 moves$/);
  const [names, values] = (await user.download("#download-csv")).text
    .split("\n")
    .map((line) => line.split(","));
  expect(values[names.indexOf("pushes")]).toBe("4");
});

test("workers pool their solution and their bound", async ({ user }) => {
  // Stand-ins for the searches for the fewest pushes, which the test speaks for.
  user.site.prepare(() => {
    const { postMessage } = Worker.prototype;
    window.searches = [];
    Worker.prototype.postMessage = function (request) {
      if (request.task !== "solve" || request.args[1] !== "pushes") return postMessage.call(this, request);
      window.searches.push({ worker: this, args: request.args });
    };
  });
  const report = (search, progress) =>
    user.run(
      ([search, progress]) =>
        void window.searches[search].worker.onmessage({
          data: { progress: { best: null, nodes: 1, ...progress } },
        }),
      [search, progress],
    );
  const searches = () => user.run(() => window.searches.map(({ args }) => args.slice(3).join()));
  const best = { lurd: "RRlldRR", pushes: 4, moves: 7, metrics: "7/4/2/2/2" };
  await user.start(ROOM);
  await user.set("#workers", "4");
  await user.set("#megabytes", "400");
  await user.click("#solve");
  await expect.poll(searches).toEqual(["100,,0"]);
  await report(0, { seconds: 1, lowerBound: 2 });
  await expect.poll(searches).toEqual(["100,,0", "100,,1", "100,,2", "100,,3"]);
  await report(1, { seconds: 0.5, lowerBound: 2, best });
  await report(2, { seconds: 0.5, lowerBound: 3 });
  await report(0, { seconds: 2, lowerBound: 2 });
  // Only the helper that trails in both starts again.
  await expect.poll(async () => (await searches()).slice(4)).toEqual([`100,${best.lurd},4`]);
  await user.sees("#lower-bound, #best, #result", rows("3 pushes", "4 pushes", "Searching…"));
  await report(2, { seconds: 2, lowerBound: 4 });
  await user.sees("#result", /^Optimal: 4 pushes/);
});
