/** Levels from a paste, a file or a drop. */
import { element, input, isTyping, onSubmit, say } from "../dom";
import { type LevelFile, type Problem, isLevel } from "../engine/types";
import { Job } from "../job";
import { MOST_LEVELS, decode, read } from "../read";
import { put } from "../store";
import type { Tabs } from "../tabs";
import { cause, sentence } from "../words";
import type { Picker } from "./picker";

const MOST_PROBLEMS_SHOWN = 3;

export function setUpSources(picker: Picker, tabs: Tabs): void {
  const [box, { store }] = [input("paste"), picker.shelf];
  /** The box's text, once all of it is kept as levels. */
  let keptText = "";
  const keepBox = (text = box.value): void => store.change([put("texts", { field: "paste", text })]);
  const complain = (text: string, quote = ""): void => {
    say("read-problem", text);
    say("read-quote", quote);
    if (!text) return;
    tabs.select("levels");
    element("read-problem").scrollIntoView({ block: "nearest" });
  };
  const job = new Job((error) => complain(sentence(cause(error))));

  const open = (name: string, source: Blob | string): void =>
    job.start(async (signal) => {
      const text = typeof source === "string" ? source : await decode(source, signal);
      const letters = element<HTMLDetailsElement>("other-letters").open ? input("letters").value : "";
      const file = await read(text, letters, signal);
      const problems = file.entries.flatMap((entry) => (isLevel(entry) ? [] : [entry.problem]));
      const isInBox = box.value === text.replaceAll("\r\n", "\n");
      shelve(picker, name, file);
      complain(describe(name, problems, file.hasMore), problems[0]?.quote);
      if (problems[0] && isInBox) pointAt(problems[0]);
      if (problems.length || file.hasMore) return;
      if (isInBox) {
        keptText = box.value;
        keepBox("");
      }
      if (file.entries.length === 1) return tabs.play();
      tabs.select("levels");
      element("level").focus();
    });

  const openText = (text: string): void => {
    // What is in the box may be the only copy of something typed, and then other text never replaces it.
    if (box.value.trim() === "" || box.value === keptText) {
      box.value = text;
      keepBox();
    }
    open("Pasted text", text);
  };
  const openTransfer = (event: Event, data: DataTransfer | null): void => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (!file && (!text || isTyping(event))) return;
    event.preventDefault();
    if (file) open(file.name, file);
    else if (text) openText(text);
  };

  box.value = store.get("texts", "paste")?.text ?? "";
  box.addEventListener("input", () => keepBox());
  onSubmit("paste-form", () => open("Pasted text", box.value));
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

/** Keeps a file's levels and games, and opens it. */
function shelve(picker: Picker, name: string, file: LevelFile): void {
  const level = file.entries.find(isLevel);
  if (!level) return;
  picker.shelf.addGames(file);
  if (file.entries.length === 1) {
    picker.game.open({ ...level, notes: [...(level.notes ?? []), ...file.notes] });
  } else {
    picker.choose(picker.shelf.addPack(name, file));
    // Browsers clear the storage of other sites first. Only secure pages may ask.
    if (isSecureContext) navigator.storage.persist().catch(() => false);
  }
}

function describe(name: string, problems: Problem[], hasMore: boolean): string {
  const lines = problems.slice(0, MOST_PROBLEMS_SHOWN).map(({ message }) => `${name}: ${cause(message)}`);
  if (problems.length > lines.length)
    lines.push(`${problems.length - lines.length} more levels are invalid.`);
  if (hasMore) lines.push(`Only the first ${MOST_LEVELS.toLocaleString("en")} levels are listed.`);
  return lines.join("\n");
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
