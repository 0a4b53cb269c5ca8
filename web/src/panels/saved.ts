/** The games that are kept for the level in play: the way back to each. */
import { compareGames } from "../engine";
import { element, say } from "../dom";
import type { Game } from "../game";
import type { SavedGame } from "../store/rows";
import { counts } from "../words";

export function setUpSavedGames(game: Game): void {
  const list = element<HTMLSelectElement>("games");
  let listed: SavedGame[] = [];

  const show = (): void => {
    listed = game.games.of(game.level.board);
    list.replaceChildren(...listed.map((saved) => new Option(describe(saved))));
    list.selectedIndex = listed.findIndex(({ moves }) => moves === game.line);
    const wins = game.games.wins(game.level.board);
    element("saved").hidden = !listed.length;
    element("title").toggleAttribute("data-solved", wins.length > 0);
    say("record", describeBest(wins), "good");
  };

  list.addEventListener("change", () => {
    const saved = listed[list.selectedIndex];
    if (saved) game.follow(saved.moves, saved.cursor);
  });
  game.onChange((change) => change === "level" && show());
  game.games.store.onChange(
    "games",
    (rows) => rows.some(({ board }) => board === game.level.board) && show(),
  );
}

function describe({ moves, pushes, isSolution, isSolvers }: SavedGame): string {
  return `${isSolvers ? "The solver's" : isSolution ? "Solved" : "Unfinished"}: ${counts(pushes, moves.length)}`;
}

function describeBest(wins: SavedGame[]): string {
  const best = (objective: string): SavedGame[] =>
    wins.toSorted((first, second) => compareGames(objective, first.moves, second.moves)).slice(0, 1);
  const records = [...best("pushes"), ...best("moves")];
  const words = new Set(records.map(({ pushes, moves }) => counts(pushes, moves.length)));
  return words.size ? `Your best: ${[...words].join("; ")}.` : "";
}
