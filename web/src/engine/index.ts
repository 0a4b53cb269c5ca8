/** The solver: quick calls on this thread, and the others in workers. */
import * as wasm from "../../wasm/minpush_web";
import moduleAddress from "../../wasm/minpush_web_bg.wasm?url";
import type { calls } from "./calls";
import type { Outcome, Position, Progress, Reply, Request, Results } from "./types";
// A worker made from text obeys the page's content policy; one loaded from an address does not.
import SolverWorker from "./worker?worker&inline";

export {
  addGames,
  compareGames,
  csv,
  draw,
  drawDraft,
  duplicates,
  walkTo,
  writeLevel,
  writeNotes,
} from "../../wasm/minpush_web";

/** WebAssembly never gives memory back, so a worker that holds more than this is ended. */
const MOST_IDLE_BYTES = 64 << 20;
const MOST_IDLE_WORKERS = 3;

let module: WebAssembly.Module;
const idle: Worker[] = [];

export class OutOfMemory extends Error {}

export async function load(): Promise<void> {
  // Not streamed, since that needs a media type that some hosts do not send.
  const response = await fetch(moduleAddress);
  module = await WebAssembly.compile(await response.arrayBuffer());
  await wasm.default({ module_or_path: module });
}

/** Plays moves up to the first illegal one. It throws if the board is not a level. */
export function play(board: string, moves: string, rules: "strict" | "lenient" = "strict"): Position {
  return wasm.play(board, moves, rules === "lenient") as Position;
}

interface Options<Result> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears the start of a result that is a list. The call then gives only the rest. */
  onPart?: (part: Result) => void;
}

function newWorker(): Worker {
  const worker = new SolverWorker();
  worker.postMessage({ module } satisfies Request);
  return worker;
}

/** Makes a call in a worker. The signal ends the worker, which is the only way to stop one that is busy. */
export function run<Task extends keyof Results>(
  task: Task,
  args: Parameters<(typeof calls)[Task]>,
  { signal, onProgress, onPart }: Options<Results[Task]> = {},
): Promise<Results[Task]> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.pop() ?? newWorker();
    const release = (isReusable: boolean): void => {
      signal?.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (isReusable && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
      else worker.terminate();
    };
    const fail = (error: Error): void => {
      release(false);
      reject(error);
    };
    const abort = (): void => fail(signal?.reason as Error);
    signal?.addEventListener("abort", abort);
    worker.onerror = () => fail(new Error("the solver could not be started; reload the page"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return onProgress?.(data.progress);
      if ("part" in data) return onPart?.(data.part as Results[Task]);
      if ("error" in data) return fail(new (data.isOutOfMemory ? OutOfMemory : Error)(data.error));
      release(data.bytesHeld <= MOST_IDLE_BYTES);
      resolve(data.result as Results[Task]);
    };
    worker.postMessage({ task, args } satisfies Request);
  });
}

export interface Limits {
  seconds: number;
  megabytes: number;
}

/** Solves a board. A search that is stopped, or runs out of memory, still gives what it had found. */
export async function solve(
  board: string,
  objective: string,
  limits: Limits,
  options: Options<Outcome>,
): Promise<Outcome> {
  let latest: Progress = { best: null, lowerBound: 0, nodes: 0, seconds: 0 };
  const onProgress = (progress: Progress): void => {
    latest = progress;
    options.onProgress?.(progress);
  };
  try {
    return await run("solve", [board, objective, limits.seconds, limits.megabytes], {
      ...options,
      onProgress,
    });
  } catch (error) {
    if (!(error instanceof OutOfMemory) && !options.signal?.aborted) throw error;
    const reason = error instanceof OutOfMemory ? error.message : "the search was stopped";
    return { ...latest, status: latest.best ? "solved" : "unknown", reason, cells: [] };
  }
}
