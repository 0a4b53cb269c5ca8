/** Work of which only the newest run matters: starting one aborts the one before. */
export class Job {
  #controller: AbortController | null = null;

  /** `onError` hears of a failure, unless the run was aborted. */
  constructor(readonly onError: (error: unknown) => void) {}

  get isRunning(): boolean {
    return this.#controller !== null;
  }

  start(work: (signal: AbortSignal) => Promise<void>): void {
    this.abort();
    const controller = (this.#controller = new AbortController());
    void work(controller.signal)
      .catch((error: unknown) => controller.signal.aborted || this.onError(error))
      .finally(() => {
        if (this.#controller === controller) this.#controller = null;
      });
  }

  abort(): void {
    this.#controller?.abort();
    this.#controller = null;
  }
}

/** Waits, and then throws if the signal was aborted meanwhile. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
