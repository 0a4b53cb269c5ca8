/** What "Solve all" has found about each level of a collection. */
import { duplicates } from "./engine";
import { type Analysis, type Entry, type Outcome, type Solution, isLevel } from "./engine/types";
import { better } from "./moves";
import type { Store } from "./store";
import { cause } from "./words";

export interface Finding {
  index: number;
  entry: Entry;
  /** `null` until the level is searched. */
  status: Outcome["status"] | "invalid" | null;
  best: Solution | null;
  lowerBound: number | null;
  analysis: Analysis | undefined;
  /** The number of the first level that is the same, but for a turn or a mirror. */
  duplicateOf: number | null;
  reason: string;
}

export function findingsOf(entries: Entry[], objective: string, store: Store): Finding[] {
  const analyses = entries.map((entry) =>
    isLevel(entry) ? store.get("analyses", entry.board)?.analysis : undefined,
  );
  const firsts = duplicates(analyses.map((analysis) => analysis?.key ?? ""));
  return entries.map((entry, index): Finding => {
    const board = isLevel(entry) ? entry.board : "";
    const outcome = store.get("results", board, objective)?.outcome;
    const analysis = analyses[index];
    const best = outcome ? better(analysis?.best ?? null, outcome.best, objective) : null;
    const status = best && outcome?.status === "unknown" ? "solved" : (outcome?.status ?? null);
    return {
      index,
      entry,
      status: isLevel(entry) ? status : "invalid",
      best,
      lowerBound: outcome?.lowerBound ?? null,
      analysis,
      duplicateOf: firsts[index] || null,
      reason: cause(isLevel(entry) ? (outcome?.reason ?? analysis?.limit ?? "") : entry.problem.message),
    };
  });
}

/** A board's width, height and boxes. */
export function measure(entry: Entry): [number, number, number] | null {
  if (!isLevel(entry)) return null;
  const rows = entry.board.split("\n");
  return [rows[0]?.length ?? 0, rows.length, entry.board.replace(/[^$*]/g, "").length];
}
