/** The next push of a best solution. */
import { element, onClick, say } from "../dom";
import { run } from "../engine";
import type { Hint } from "../engine/types";
import type { Game } from "../game";
import { Job } from "../job";
import { cause, count } from "../words";
import type { Board } from "./board";
import { limits } from "./limits";
import type { Referee } from "./referee";

const SECONDS = 4;
const DIRECTIONS: Record<string, string> = { U: "up", R: "right", D: "down", L: "left" };

export function setUpHint(game: Game, board: Board, referee: Referee): void {
  const job = new Job((error) => say("hint-text", `No hint: ${cause(error)}.`, "bad"));
  /** The moves from the start to the end of the hinted push. */
  let hinted = "";

  const showTrail = (): void => {
    const { moves } = game.position;
    const ahead = hinted.startsWith(moves) ? hinted.slice(moves.length) : "";
    element("take-hint").hidden = !ahead;
    if (ahead) return board.add({ ahead });
    hinted = "";
    say("hint-text", "");
  };

  onClick("hint", () =>
    job.start(async (signal) => {
      say("hint-text", "Thinking…");
      const { moves } = game.position;
      const { seconds, megabytes } = limits(SECONDS);
      const hint = await run("hint", [game.level.board, moves, seconds, megabytes], { signal });
      const ahead = /^[lurd]*[LURD]/.exec(hint.outcome.best?.lurd ?? "")?.[0] ?? "";
      hinted = moves + ahead;
      referee.learn(moves, hint.outcome);
      showTrail();
      say("hint-text", describe(hint, ahead));
    }),
  );
  onClick("take-hint", () => {
    element("hint").focus();
    game.move(hinted.slice(game.cursor));
  });
  game.onChange((change) => {
    job.abort();
    if (change === "level" || game.cursor < game.previousMoves.length) hinted = "";
    showTrail();
  });
}

function describe({ outcome, fatal }: Hint, ahead: string): string {
  if (outcome.status === "unsolvable") return "No push helps: this position is lost.";
  const warning = fatal.length ? ` Pushing ${fatal.join(" or ")} from here loses the game.` : "";
  if (!outcome.best) return `No solution was found in ${SECONDS} seconds; Solve looks for longer.${warning}`;
  if (!ahead) return "The level is solved.";
  const push = `the box ${DIRECTIONS[ahead.slice(-1)]}`;
  const advice = ahead.length > 1 ? `Follow the dots, then push ${push}.` : `Push ${push}.`;
  const left = count(outcome.best.pushes, "push");
  return `${advice} ${outcome.status === "optimal" ? "The best finish takes" : "It can be finished in"} ${left}.${warning}`;
}
