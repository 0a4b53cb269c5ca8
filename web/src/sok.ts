/** Collections as SOK files. */
import { addGames, writeLevel, writeNotes } from "./engine";
import { isLevel } from "./engine/types";
import type { Collection, SavedGame } from "./store/rows";

/** Tells the solver's solutions from the player's when a file is read back. */
export const SOLVERS_TITLE = "Solution by minpush";

export type GameToWrite = Omit<SavedGame, "board" | "time">;

export function toSok(
  { entries, notes, source }: Pick<Collection, "entries" | "notes" | "source">,
  gamesOf: (board: string) => GameToWrite[] = () => [],
): string {
  if (source) {
    const boards = new Set(entries.filter(isLevel).map(({ board }) => board));
    return addGames(
      source,
      [...boards].flatMap((board) => gamesOf(board).flatMap((game) => [board, ...titleAndMoves(game)])),
    );
  }
  const levels = entries.map((entry, index) => {
    if (!isLevel(entry)) return entry.sok;
    const games = gamesOf(entry.board).flatMap(titleAndMoves);
    return writeLevel(entry.board, entry.title || String(index + 1), entry.author, entry.notes ?? [], games);
  });
  return [writeNotes(notes), ...levels].filter(Boolean).join("\n");
}

function titleAndMoves({ moves, cursor, pushes, isSolution, isSolvers }: GameToWrite): string[] {
  if (isSolution) return [isSolvers ? SOLVERS_TITLE : `Solution ${moves.length}/${pushes}`, moves];
  return ["Snapshot", cursor < moves.length ? `${moves.slice(0, cursor)}*${moves.slice(cursor)}` : moves];
}
