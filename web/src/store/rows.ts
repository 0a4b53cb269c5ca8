/** What the browser keeps: version 1 of the store. Every later release must open it whole. */
import type { Analysis, Entry, Level, Outcome } from "../engine/types";

export const VERSION = 1;

export interface Collection {
  id: string;
  name: string;
  entries: Entry[];
  notes: string[];
  /** The pack's file, as SOK. The first release kept none. */
  source?: string | null;
  time: number;
}

/** A line of moves from a level's start. */
export interface SavedGame {
  board: string;
  moves: string;
  /** How many of the moves are made. */
  cursor: number;
  pushes: number;
  isSolution: boolean;
  isSolvers: boolean;
  /** When it was last played. */
  time: number;
}

export interface Drawing {
  board: string;
  title: string;
  time: number;
}

export interface Search {
  board: string;
  /** The time limit. */
  seconds: number;
}

export interface Rows {
  packs: Collection;
  /** Levels that came alone. */
  singles: Level & { time: number };
  /** The level of each collection that was open last. */
  places: { collection: string; index: number; time: number };
  games: SavedGame;
  /** The solutions that hints follow. */
  hints: { board: string; solutions: string[] };
  drawings: Drawing;
  results: Search & { objective: string; outcome: Outcome };
  analyses: Search & { analysis: Analysis };
  /** What is typed in a field. */
  texts: { field: string; text: string };
}

export type Table = keyof Rows;

/** A game or a drawing is its own key, so two tabs never write different work to one row. */
export const KEYS: { [Name in Table]: (keyof Rows[Name] & string)[] } = {
  packs: ["id"],
  singles: ["board"],
  places: ["collection"],
  games: ["board", "moves"],
  hints: ["board"],
  drawings: ["board", "title"],
  results: ["board", "objective"],
  analyses: ["board"],
  texts: ["field"],
};

export function newestFirst<Row extends { time: number }>(rows: Row[]): Row[] {
  return rows.toSorted((first, second) => second.time - first.time);
}
