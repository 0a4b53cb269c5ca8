/** The board in play, with what the other panels draw on it. */
import { element, input, say } from "../dom";
import { draw, run } from "../engine";
import type { Cell } from "../engine/types";
import type { Game } from "../game";
import { Job } from "../job";
import { CELL, STEPS, cellName, flat, show } from "../picture";
import { cause } from "../words";

const GLIDE_MILLISECONDS = 90;

interface Overlay {
  /** Moves to draw as a trail. */
  ahead?: string;
  marks?: Cell[];
}

export class Board {
  #overlay: Overlay = {};
  #dead: Cell[] = [];
  #findDead = new Job((error) => say("hint-text", `No dead cells are shown: ${cause(error)}.`, "bad"));

  constructor(readonly game: Game) {
    input("show-dead").addEventListener("change", () => this.#updateDead());
    game.onChange((change) => {
      this.#overlay = {};
      if (change === "level") return this.#updateDead();
      const picture = this.#draw();
      if (game.position.moves.slice(0, -1) === game.previousMoves) glide(picture, game.position.moves);
    });
  }

  /** Draws on the board until the next move. */
  add(overlay: Overlay): void {
    Object.assign(this.#overlay, overlay);
    this.#draw();
  }

  #updateDead(): void {
    this.#findDead.abort();
    this.#dead = [];
    this.#draw();
    if (!input("show-dead").checked) return;
    this.#findDead.start(async (signal) => {
      this.#dead = await run("deadCells", [this.game.level.board], { signal });
      this.#draw();
    });
  }

  #draw(): SVGSVGElement {
    const { level, position } = this.game;
    const { ahead = "", marks = [] } = this.#overlay;
    say("position", `The player is at ${cellName(position.player)}.`);
    const svg = draw(level.board, position.moves, ahead, flat(marks), flat(this.#dead));
    return show(element("board"), svg, position.board);
  }
}

function glide(picture: SVGSVGElement, moves: string): void {
  const step = STEPS[moves.slice(-1).toLowerCase()];
  if (!step || matchMedia("(prefers-reduced-motion)").matches) return;
  const transform = [`translate(${-step[1] * CELL}px, ${-step[0] * CELL}px)`, "none"];
  for (const piece of picture.querySelectorAll(".minpush-moved"))
    piece.animate({ transform }, GLIDE_MILLISECONDS);
}
