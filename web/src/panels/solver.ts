/** Solving from the current position, with the bound and the best solution closing in. */
import { copies, element, input, onClick, onSubmit, say } from "../dom";
import { solve } from "../engine";
import type { Outcome, Progress } from "../engine/types";
import type { Game } from "../game";
import { cause, count, counts } from "../words";
import { limits } from "./limits";
import type { Referee } from "./referee";
import type { Timeline } from "./timeline";

export function setUpSolver(game: Game, referee: Referee, timeline: Timeline): void {
  let running: AbortController | null = null;
  /** The moves made before the search began. */
  let start = "";

  const showProgress = (progress: Progress, objective: string): void => {
    showGap(progress, objective);
    element("found").hidden = !progress.best;
    const solution = start + (progress.best?.lurd ?? "");
    if (input("solution").value !== solution) input("solution").value = solution;
  };

  const setRunning = (controller: AbortController | null): void => {
    running = controller;
    element("solve").textContent = running ? "Stop" : "Solve";
    element<HTMLButtonElement>("solve").formNoValidate = running !== null;
  };

  const search = async (): Promise<void> => {
    const [controller, objective] = [new AbortController(), input("objective").value];
    setRunning(controller);
    start = game.position.moves;
    showProgress({ best: null, lowerBound: 0, nodes: 0, seconds: 0 }, objective);
    showResult("searching", "Searching…");
    try {
      const onProgress = (progress: Progress): void => showProgress(progress, objective);
      const outcome = await solve(game.position.board, objective, limits(), {
        signal: controller.signal,
        onProgress,
      });
      if (running !== controller) return;
      showProgress(outcome, objective);
      showResult(outcome.status, describe(outcome, start.length));
      referee.learn(start, outcome);
      if (outcome.best && game.position.moves === start) game.follow(start + outcome.best.lurd, start.length);
    } catch (error) {
      element("search").hidden = true;
      showResult("error", `This cannot be searched: ${cause(error)}.`);
    } finally {
      if (running === controller) setRunning(null);
    }
  };

  onSubmit("solve-form", () => (running ? running.abort() : search()));
  // A browser cannot point at a bad limit that is folded away.
  element("solve-form").addEventListener(
    "invalid",
    () => (element<HTMLDetailsElement>("limits").open = true),
    true,
  );
  onClick("watch", () => {
    game.follow(input("solution").value, start.length);
    if (game.cursor < game.line.length) timeline.run();
    element("board").scrollIntoView({ block: "nearest" });
  });
  copies("copy-solution", "solution");
  game.onChange((change) => {
    if (change !== "level") return;
    running?.abort();
    setRunning(null);
    element("search").hidden = element("found").hidden = true;
    showResult("", "");
  });
}

function showResult(status: string, text: string): void {
  say(
    "result",
    text,
    status === "optimal" ? "good" : ["unsolvable", "error"].includes(status) ? "bad" : "plain",
  );
  element("result").dataset.status = status;
}

function showGap({ best, lowerBound, nodes, seconds }: Progress, objective: string): void {
  element("search").hidden = lowerBound === null;
  const unit = objective.startsWith("moves") ? "move" : "push";
  const found = unit === "move" ? best?.moves : best?.pushes;
  say("lower-bound", count(lowerBound ?? 0, unit));
  say("best", found === undefined ? "none" : count(found, unit));
  say("effort", `${count(nodes, "position")} in ${seconds.toFixed(seconds < 1 ? 3 : 1)} s`);
  const share = found === undefined ? 0 : found === 0 ? 1 : (lowerBound ?? 0) / found;
  element("gap-proven").style.width = `${100 * share}%`;
}

function describe({ status, best, reason }: Outcome, movesBefore: number): string {
  if (!best) return `${status === "unsolvable" ? "Unsolvable" : "Unknown"}: ${reason}.`;
  const cost =
    counts(best.pushes, best.moves) + (movesBefore ? `, after your ${count(movesBefore, "move")}` : "");
  if (status === "optimal") return `Optimal: ${cost}.`;
  return `Solved: ${cost}. Not proven best${reason ? `: ${reason}` : ""}.`;
}
