/** The level in play and its line of moves. Undo, redo and playing a solution all move along that line. */
import { play } from "./engine";
import type { Level, Position } from "./engine/types";

export type Change = "level" | "moves";

export class Game {
  level: Level;
  /** The moves made, and those that can be made again. */
  line = "";
  position: Position;
  /** The moves that were made before the latest change. */
  previousMoves = "";
  #listeners: ((change: Change) => void)[] = [];

  constructor(level: Level) {
    this.level = level;
    this.position = play(level.board, "");
  }

  get cursor(): number {
    return this.position.moves.length;
  }

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  /** Throws, and changes nothing, if the board is not a level. */
  open(level: Level, moves = ""): void {
    this.position = play(level.board, moves);
    this.level = level;
    this.line = this.position.moves || (level.saved ?? "");
    this.previousMoves = this.position.moves;
    this.#tell("level");
  }

  /** Makes those of the moves that can be made. The line ahead is kept while they follow it. */
  move(moves: string): void {
    const made = play(this.level.board, this.position.moves + moves, "lenient").moves;
    if (made.length > this.cursor) this.follow(this.line.startsWith(made) ? this.line : made, made.length);
  }

  seek(cursor: number): void {
    const clamped = Math.max(0, Math.min(cursor, this.line.length));
    if (clamped !== this.cursor) this.follow(this.line, clamped);
  }

  follow(line: string, cursor: number): void {
    this.line = line;
    this.previousMoves = this.position.moves;
    this.position = play(this.level.board, line.slice(0, cursor));
    this.#tell("moves");
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}
