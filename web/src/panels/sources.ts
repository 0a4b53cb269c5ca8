/** Levels from a paste, a file, a drop or the generator. */
import { element, input, isTyping, onSubmit, say } from "../dom";
import { run } from "../engine";
import type { LevelFile, Problem } from "../engine/types";
import type { Game } from "../game";
import { Job } from "../job";
import type { Tabs } from "../tabs";
import { cause, sentence } from "../words";
import { type Picker, isLevel } from "./picker";

const MOST_LEVELS = 10_000;
const MOST_MEGABYTES = 64;
const MOST_PROBLEMS_SHOWN = 3;

export async function read(source: Blob, letters = "", signal?: AbortSignal): Promise<LevelFile> {
  if (source.size > MOST_MEGABYTES << 20)
    throw new Error(`this page reads files of up to ${MOST_MEGABYTES} MB`);
  return run("read", [new Uint8Array(await source.arrayBuffer()), letters, MOST_LEVELS], { signal });
}

export function setUpSources(picker: Picker, tabs: Tabs): void {
  const complain = (text: string): void => {
    tabs.select("levels");
    say("read-problem", text);
    element("read-problem").scrollIntoView({ block: "nearest" });
  };
  const job = new Job((error) => complain(sentence(cause(error))));

  const open = (name: string, source: Blob, onProblem?: (problem: Problem) => void): void =>
    job.start(async (signal) => {
      const file = await read(source, input("letters").value, signal);
      const problems = file.entries.flatMap((entry) => (isLevel(entry) ? [] : [entry.problem]));
      if (file.entries.some(isLevel)) picker.choose(picker.add(name, file));
      say("read-problem", "");
      if (problems.length || file.hasMore) {
        complain(describe(name, problems, file.hasMore));
        if (problems[0]) onProblem?.(problems[0]);
      } else if (file.entries.length === 1) {
        tabs.play();
      } else {
        tabs.select("levels");
        element("level").focus();
      }
    });

  const openText = (text: string): void => {
    // What is in the box may be the only copy of something typed, so other text never replaces it.
    if (input("paste").value.trim() === "") input("paste").value = text;
    const isInBox = input("paste").value === text.replaceAll("\r\n", "\n");
    open("Pasted text", new Blob([text]), isInBox ? pointAt : undefined);
  };
  const openTransfer = (event: Event, data: DataTransfer | null): void => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (!file && (!text || isTyping(event))) return;
    event.preventDefault();
    if (file) open(file.name, file);
    else if (text) openText(text);
  };

  onSubmit("paste-form", () => openText(input("paste").value));
  input("file").addEventListener("change", () => {
    const file = input("file").files?.[0];
    if (file) open(file.name, file);
    // So that the same file can be chosen again once it is mended.
    input("file").value = "";
  });
  addEventListener("paste", (event) => openTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    if (!isTyping(event)) event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    openTransfer(event, event.dataTransfer);
  });
}

function describe(name: string, problems: Problem[], hasMore: boolean): string {
  const lines = problems.slice(0, MOST_PROBLEMS_SHOWN).map(({ message }) => `${name}: ${message}`);
  if (problems.length > lines.length)
    lines.push(`${problems.length - lines.length} more levels are invalid.`);
  if (hasMore) lines.push(`Only the first ${MOST_LEVELS.toLocaleString("en")} levels are listed.`);
  return lines.join("\n").replaceAll(/`?--letters`?/g, "“Other letters”");
}

/** Puts the paste box's cursor on the fault. Selecting it would let the next key erase it. */
function pointAt({ place }: Problem): void {
  if (!place) return;
  const lines = input("paste").value.split("\n").slice(0, place.line);
  const before = Array.from(lines.pop() ?? "").slice(0, place.column - 1);
  const offset = [...lines, before.join("")].join("\n").length;
  input("paste").focus();
  input("paste").setSelectionRange(offset, offset);
}

export function setUpGenerator(game: Game, tabs: Tabs): void {
  const job = new Job((error) => say("generate-problem", sentence(cause(error))));
  const field = (name: string): number => input(`new-${name}`).valueAsNumber;
  onSubmit("generate-form", () => {
    if (job.isRunning) return job.abort();
    job.start(async (signal) => {
      const seed = Number.isNaN(field("seed")) ? Math.floor(Math.random() * 1e6) : field("seed");
      say("generate-problem", "");
      element("generate").textContent = "Stop";
      try {
        const size = [field("width"), field("height"), field("boxes")] as const;
        const { board } = await run("generate", [...size, field("least"), field("most"), seed], { signal });
        game.open({ title: `Generated from seed ${seed}`, board });
        tabs.play();
      } finally {
        element("generate").textContent = "Generate";
      }
    });
  });
}
