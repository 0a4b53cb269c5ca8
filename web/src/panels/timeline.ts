/** Stepping, scrubbing and replaying along the line of moves. */
import { element, enable, input, onClick, say } from "../dom";
import type { Game } from "../game";
import { counts } from "../words";

export class Timeline {
  #timer: number | null = null;
  #isStepping = false;

  constructor(readonly game: Game) {
    onClick("restart", () => game.seek(0));
    onClick("undo", () => game.seek(game.cursor - 1));
    onClick("redo", () => game.seek(game.cursor + 1));
    onClick("run", () => (this.#timer === null ? this.run() : this.#pause()));
    input("scrub").addEventListener("input", () => game.seek(input("scrub").valueAsNumber));
    game.onChange(() => {
      if (!this.#isStepping || game.cursor === game.line.length) this.#pause();
      this.#show();
    });
  }

  /** Plays the moves ahead, or all of them if there are none ahead. Long lines go faster. */
  run(): void {
    const { game } = this;
    if (game.cursor === game.line.length) game.seek(0);
    this.#pause();
    const step = (): void => {
      this.#isStepping = true;
      game.seek(game.cursor + 1);
      this.#isStepping = false;
    };
    if (!game.line) return;
    this.#timer = setInterval(step, game.line.length > 300 ? 60 : 140);
    element("run").textContent = "Pause";
  }

  #pause(): void {
    if (this.#timer !== null) clearInterval(this.#timer);
    this.#timer = null;
    element("run").textContent = "Replay";
  }

  #show(): void {
    const { cursor, line, position } = this.game;
    Object.assign(input("scrub"), { max: line.length, value: cursor });
    say("counts", counts(position.pushes, cursor));
    enable("restart", cursor > 0);
    enable("undo", cursor > 0);
    enable("redo", cursor < line.length);
    enable("run", line.length > 0);
  }
}
