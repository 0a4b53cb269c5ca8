/** The calls that a worker takes. */
import {
  analyze,
  deadCells,
  decode,
  explore,
  generate,
  hint,
  read,
  solve,
  trace,
} from "../../wasm/minpush_web";
import type { Analysis, Outcome, Reply } from "./types";

/** A message takes longer than an easy level, so results are posted this seldom. */
const MILLISECONDS_A_POST = 100;

/** Takes boards in turn. It posts their results meanwhile, and gives those not yet posted. */
function each<Result>(
  boards: string[],
  call: (board: string) => unknown,
  fail: (cause: string) => Result,
): Result[] {
  const results: Result[] = [];
  let posted = Date.now();
  for (const board of boards) {
    try {
      results.push(call(board) as Result);
    } catch (error) {
      // After a trap the module cannot go on. Any other error concerns this board alone.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      results.push(fail((error as Error).message));
    }
    if (Date.now() - posted >= MILLISECONDS_A_POST) {
      postMessage({ part: results.splice(0) } satisfies Reply);
      posted = Date.now();
    }
  }
  return results;
}

function solveEach(boards: string[], objective: string, seconds: number, megabytes: number): Outcome[] {
  return each<Outcome>(
    boards,
    (board) => solve(board, objective, seconds, megabytes),
    (reason) => ({ status: "unknown", best: null, lowerBound: 0, nodes: 0, seconds: 0, reason, cells: [] }),
  );
}

function analyzeEach(boards: string[], seconds: number, megabytes: number): Analysis[] {
  const counts = { pushes: null, moves: null, best: null, difficulty: null, solutions: null };
  return each<Analysis>(
    boards,
    (board) => analyze(board, seconds, megabytes),
    (limit) => ({ ...counts, key: null, uselessCells: null, uselessBoxes: null, limit }),
  );
}

export const calls = {
  decode,
  read,
  solve,
  solveEach,
  analyze,
  analyzeEach,
  hint,
  deadCells,
  generate,
  explore,
  trace,
};
