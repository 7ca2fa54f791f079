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

/** A worker's script must have the page's origin, so one on another origin is imported from a blob. */
function sameOrigin(script: URL): string {
  if (script.origin === location.origin) return script.href;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" }));
}

/** Every script is built into assets/, so by default its own URL finds the others, on any origin and under any path. */
export function browser(base: string | URL = import.meta.url): Platform {
  let entry: string | undefined;
  return {
    fetch: (name, signal) => fetch(new URL(name, base), { signal }),
    spawn(replied, died) {
      entry ??= sameOrigin(new URL(assets.worker, base));
      const worker = new Worker(entry, { type: "module", name: "haplab" });
      worker.onmessage = (event) => replied(event.data);
      worker.onmessageerror = () => died("its answer could not be read");
      worker.onerror = (event) => {
        event.preventDefault();
        died(event.message || "its script could not be loaded");
      };
      return { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
    },
  };
}
