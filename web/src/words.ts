/** Numbers and errors in words. */
import type { Entry } from "./engine/types";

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

/** An error's message, with quotation marks for its backticks. */
export function cause(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/`(.[^`]*)`/g, "“$1”");
}

export function levelName({ title }: Entry, index: number): string {
  return !title || /^\d+$/.test(title) ? `Level ${title || index + 1}` : title;
}

/** The name for a list, with the level's place unless the name gives that. */
export function levelLabel(entry: Entry, index: number): string {
  const name = levelName(entry, index).slice(0, 80);
  return name === `Level ${index + 1}` ? name : `${index + 1}. ${name}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
