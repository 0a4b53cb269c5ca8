/** The collections: the project's own, the user's packs, and the levels that came alone. */
import { type Entry, type Level, type LevelFile, isLevel } from "../engine/types";
import { SOLVERS_TITLE } from "../sok";
import { levelName } from "../words";
import { type Change, type Store, put, remove } from ".";
import { type Collection, newestFirst } from "./rows";

const SINGLES = "singles";

export interface Place {
  collection: string;
  index: number;
}

export class Shelf {
  collections: Collection[] = [];
  #listeners: (() => void)[] = [];

  constructor(
    readonly store: Store,
    readonly builtIn: Collection[],
  ) {
    for (const table of ["packs", "singles"] as const) store.onChange(table, () => this.#list());
    this.#list();
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  get(id: string | undefined): Collection | undefined {
    return this.collections.find((collection) => collection.id === id);
  }

  /** Where a board stands, by preference in this collection. */
  find(board: string, preferred?: string): Place | undefined {
    for (const collection of [this.get(preferred), ...this.collections]) {
      const index = collection?.entries.findIndex((entry) => isLevel(entry) && entry.board === board) ?? -1;
      if (collection && index >= 0) return { collection: collection.id, index };
    }
    return undefined;
  }

  addSingle(level: Level): void {
    if (!this.find(level.board)) this.store.change([put("singles", { ...level, time: Date.now() })]);
  }

  /** Keeps the games that a file holds, behind those that were played here. */
  addGames({ games }: LevelFile): void {
    const unknown = games.filter(({ board, moves }) => moves && !this.store.get("games", board, moves));
    const changes = unknown.map(({ title, ...game }, index) =>
      put("games", { ...game, isSolvers: title === SOLVERS_TITLE, time: unknown.length - index }),
    );
    this.store.change(changes);
  }

  /** Keeps a file as a pack, and gives its id. It replaces none, and the same levels are kept once. */
  addPack(fileName: string, { entries, notes, source }: LevelFile): string {
    // An exported pack comes back with a title on each level.
    const outline = (entries: Entry[]): string =>
      JSON.stringify(
        entries.map((entry, index) => (isLevel(entry) ? [levelName(entry, index), entry.board] : entry.sok)),
      );
    const isSame = (other: Collection): boolean =>
      other.entries.length === entries.length && outline(other.entries) === outline(entries);
    const same = this.collections.find(isSame);
    if (same) return same.id;
    let name = fileName;
    const isTaken = (other: Collection): boolean => other.name === name;
    for (let copy = 2; this.collections.some(isTaken); copy++) name = `${fileName} (${copy})`;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.store.change([put("packs", { id, name, entries, notes, source, time: Date.now() })]);
    return id;
  }

  /** Removes a collection, and the work on levels that no other holds. Gives the way to put it back. */
  remove(collection: Collection): () => void {
    const { store } = this;
    const boardsOf = ({ entries }: Collection): string[] => entries.filter(isLevel).map(({ board }) => board);
    const elsewhere = new Set(this.collections.filter(({ id }) => id !== collection.id).flatMap(boardsOf));
    const boards = boardsOf(collection).filter((board) => !elsewhere.has(board));
    const removals: Change[] = [
      ...store.group("packs", collection.id).map((row) => remove("packs", row)),
      ...store.group("places", collection.id).map((row) => remove("places", row)),
      ...(collection.id === SINGLES ? store.all("singles").map((row) => remove("singles", row)) : []),
      ...(["games", "hints", "results", "analyses"] as const).flatMap((table) =>
        boards.flatMap((board) => store.group(table, board).map((row) => remove(table, row))),
      ),
    ];
    store.change(removals);
    return () => store.change(removals.map(({ table, row }) => put(table, row)));
  }

  #list(): void {
    const entries = newestFirst(this.store.all("singles")).reverse();
    const singles = entries.length
      ? [{ id: SINGLES, name: "Single levels", entries, notes: [], time: 0 }]
      : [];
    this.collections = [...this.builtIn, ...newestFirst(this.store.all("packs")).reverse(), ...singles];
    for (const listener of this.#listeners) listener();
  }
}
