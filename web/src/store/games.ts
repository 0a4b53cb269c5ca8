/** Each level's games. A line of moves is only ever replaced by one that holds all its pushes. */
import { compareGames, play } from "../engine";
import { upToLastPush } from "../moves";
import { type Store, put, remove } from ".";
import { type SavedGame, newestFirst } from "./rows";

const MOST_HINT_SOLUTIONS = 8;

export class Games {
  constructor(readonly store: Store) {}

  of(board: string): SavedGame[] {
    return newestFirst(this.store.group("games", board));
  }

  /** The player's own solutions. */
  wins(board: string): SavedGame[] {
    return this.store.group("games", board).filter((game) => game.isSolution && !game.isSolvers);
  }

  /** Keeps a line as the latest. `before` is given if the player made a move, and is the line then. */
  save(board: string, moves: string, cursor: number, before?: string): void {
    if (!moves) return;
    const known = this.store.get("games", board, moves) ?? describe(board, moves);
    const isOwnWin = before !== undefined && cursor === moves.length;
    const changes = [
      put("games", { ...known, cursor, isSolvers: known.isSolvers && !isOwnWin, time: Date.now() }),
    ];
    const old = before === moves ? undefined : this.store.get("games", board, before);
    if (old && !old.isSolution && moves.startsWith(upToLastPush(old.moves)))
      changes.push(remove("games", old));
    this.store.change(changes);
  }

  /** Keeps a solution of the solver's, behind the games that were played. */
  addSolvers(board: string, moves: string): void {
    if (!moves || this.store.get("games", board, moves)) return;
    this.store.change([put("games", { ...describe(board, moves), isSolvers: true })]);
  }

  /** The solutions that searches have found. */
  found(board: string): string[] {
    const solvers = this.store.group("games", board).filter((game) => game.isSolvers && game.isSolution);
    const searched = this.store.group("results", board).flatMap(({ outcome }) => outcome.best?.lurd ?? []);
    const hinted = this.store.get("hints", board)?.solutions ?? [];
    return [...new Set([...hinted, ...solvers.map((game) => game.moves), ...searched])];
  }

  /** Keeps a solution for hints: the latest few stay, and the one with the fewest pushes. */
  keepForHints(board: string, solution: string): void {
    const kept = this.store.get("hints", board)?.solutions ?? [];
    if (kept.includes(solution)) return;
    const all = [solution, ...kept];
    const [best] = all.toSorted((first, second) => compareGames("pushes", first, second));
    const solutions = all.filter((moves, index) => index < MOST_HINT_SOLUTIONS || moves === best);
    this.store.change([put("hints", { board, solutions })]);
  }
}

function describe(board: string, moves: string): SavedGame {
  const { pushes, isSolved } = play(board, moves);
  return { board, moves, cursor: 0, pushes, isSolution: isSolved && pushes > 0, isSolvers: false, time: 0 };
}
