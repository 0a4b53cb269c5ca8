/** Lines of moves, and solutions. */
import { compareGames } from "./engine";
import type { Outcome, Solution } from "./engine/types";

/** The better solution for an objective, and of two equal ones the first. */
export function better(first: Solution | null, second: Solution | null, objective: string): Solution | null {
  if (!first || !second) return first ?? second;
  return compareGames(objective, first.lurd, second.lurd) > 0 ? second : first;
}

/** A search's outcome, with the bound and the solution of an earlier one where those are better. */
export function merge(found: Outcome, earlier: Outcome | null, objective: string): Outcome {
  if (!earlier || found.lowerBound === null) return found;
  const best = better(found.best, earlier.best, objective);
  const status = best && found.status === "unknown" ? "solved" : found.status;
  return { ...found, status, best, lowerBound: Math.max(found.lowerBound, earlier.lowerBound ?? 0) };
}

/** Walks can be taken back, so only the moves up to the last push decide the game. */
export function upToLastPush(moves: string): string {
  return moves.slice(0, Array.from(moves).findLastIndex((move) => move < "a") + 1);
}

export function sharedLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}
