// What the client needs from a browser or from Node.

import { assets } from "./assets.ts";
import type { Job, Reply } from "./messages.ts";

export interface Thread {
  post(job: Job): void;
  end(): void;
}

export interface Platform {
  /** Reads a file of assets/. */
  fetch(name: string, signal: AbortSignal): Promise<Response>;
  /** Starts a worker. `died` is told when it cannot start, or fails outside a job. */
  spawn(replied: (reply: Reply) => void, died: (reason: string) => void): Thread;
}

let foreignEntry: string | undefined;

/** A worker's script must have the page's origin, so a site on another one is imported from a blob. */
function workerEntry(): string {
  const url = new URL(assets.worker, import.meta.url);
  if (url.origin === location.origin) return url.href;
  foreignEntry ??= URL.createObjectURL(new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" }));
  return foreignEntry;
}

/** Every script is built into assets/, so its own URL finds the others, from any origin and under any path. */
export const browser: Platform = {
  fetch: (name, signal) => fetch(new URL(name, import.meta.url), { signal }),
  spawn(replied, died) {
    const worker = new Worker(workerEntry(), { type: "module", name: "haplab" });
    worker.onmessage = (event) => replied(event.data);
    worker.onmessageerror = () => died("its answer could not be read");
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message || "its script could not be loaded");
    };
    return { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
  },
};
