/** The cells that three one-box searches explore, side by side. */
import { element, onClick, say } from "../dom";
import { run } from "../engine";
import type { Game } from "../game";
import { Job } from "../job";
import { parse } from "../picture";
import type { Tabs } from "../tabs";
import { cause, count, sentence } from "../words";

const ALGORITHMS = ["astar", "bfs-dfs", "auto"];

const EXAMPLE = [
  "############",
  "#@   #     #",
  "#  $    #  #",
  "#    #  #  #",
  "## ###  #  #",
  "#       ## #",
  "#  ##  .   #",
  "#   #  ##  #",
  "#      #   #",
  "############",
].join("\n");

export function setUpCompare(game: Game, tabs: Tabs): void {
  const job = new Job((error) => say("compare-note", sentence(cause(error)), "bad"));
  const refresh = (): void => {
    job.abort();
    if (tabs.current !== "compare") return;
    const { boxes } = game.position;
    element("compare-example").hidden = boxes === 1;
    for (const algorithm of ALGORITHMS) element(`explored-${algorithm}`).hidden = true;
    say("compare-note", boxes === 1 ? "Searching…" : `This level has ${count(boxes, "box")}.`);
    if (boxes > 1) return;
    job.start(async (signal) => {
      const answers = await Promise.all(
        ALGORITHMS.map((algorithm) => explore(game.level.board, algorithm, signal)),
      );
      say("compare-note", [...new Set(answers.filter(Boolean))].join(" "));
    });
  };
  onClick("compare-example", () => {
    element("tab-compare").focus();
    game.open({ title: "One box, three searches", board: EXAMPLE });
  });
  tabs.onChange(refresh);
  game.onChange((change) => change === "level" && refresh());
}

/** Fills in one algorithm's figure, and gives its answer in words, if it has one. */
async function explore(board: string, algorithm: string, signal: AbortSignal): Promise<string> {
  const figure = element(`explored-${algorithm}`);
  const fill = (summary: string, ...picture: Element[]): void => {
    figure.querySelector(".picture")?.replaceChildren(...picture);
    figure.querySelector("b")?.replaceChildren(summary);
    figure.hidden = false;
  };
  try {
    const { svg, cells, nodes, pushes } = await run("explore", [board, algorithm], { signal });
    const summary = `${count(cells, "cell")}, ${count(nodes, algorithm === "auto" ? "layer" : "position")}`;
    fill(summary, parse(svg, `The board, with ${count(cells, "cell")} explored`));
    return pushes === null ? "The box cannot reach the goal." : `The box needs ${count(pushes, "push")}.`;
  } catch (error) {
    signal.throwIfAborted();
    fill(sentence(cause(error)));
    return "";
  }
}
