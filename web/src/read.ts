/** Reading a text of levels. */
import { run } from "./engine";
import { type LevelFile, type Problem, isLevel } from "./engine/types";

export const MOST_LEVELS = 10_000;
/** So much of a faulty line is quoted on each side of the fault. */
const QUOTED_COLUMNS = 18;

const MOST_MEGABYTES = 64;

export async function decode(file: Blob, signal?: AbortSignal): Promise<string> {
  if (file.size > MOST_MEGABYTES << 20)
    throw new Error(`this page reads files of up to ${MOST_MEGABYTES} MB`);
  return run("decode", [new Uint8Array(await file.arrayBuffer())], { signal });
}

export async function read(text: string, letters = "", signal?: AbortSignal): Promise<LevelFile> {
  const file = await run("read", [text, letters, MOST_LEVELS], { signal });
  let lines: string[] | undefined;
  for (const entry of file.entries) {
    if (!isLevel(entry)) entry.problem.quote = quote((lines ??= text.split(/\r{0,2}\n|\r/)), entry.problem);
  }
  return file;
}

/** The faulty line, with a mark under the fault. The text that it comes from may not be on show. */
function quote(lines: string[], { place }: Problem): string {
  const line = place && lines[place.line - 1];
  if (!place || !line) return "";
  const [at, letters] = [place.column - 1, Array.from(line.slice(0, 2 * (place.column + QUOTED_COLUMNS)))];
  const from = Math.max(0, at - QUOTED_COLUMNS);
  const shown = letters.slice(from, at + QUOTED_COLUMNS).join("");
  return `${shown.replace(/[\p{Cc}\p{Cf}]/gu, " ")}\n${" ".repeat(at - from)}^`;
}
