/** Numbers and errors in words. */

const PLURALS = {
  push: "pushes",
  move: "moves",
  step: "steps",
  cell: "cells",
  position: "positions",
  layer: "layers",
  box: "boxes",
};

export function count(number: number, noun: keyof typeof PLURALS): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : PLURALS[noun]}`;
}

export function counts(pushes: number, moves: number): string {
  return `${count(pushes, "push")}, ${count(moves, "move")}`;
}

/** An error's message, without advice that is meant for the command. */
export function cause(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/; (use `auto`|[^;]* --actions)$/, "");
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
