// The API in Node. The engine runs in a worker thread, which does not keep the process alive while it is idle.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { Engine } from "../../engine/client.ts";
import type { Platform } from "../../engine/platform.ts";
import { type Haplab, over } from "./haplab.ts";

export { EngineError } from "../../engine/errors.ts";

const node: Platform = {
  fetch: async (name, signal) => new Response(await readFile(new URL(`assets/${name}`, import.meta.url), { signal })),
  spawn(replied, died) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", (reply) => {
      worker.unref();
      replied(reply);
    });
    worker.on("error", (error) => died(error.message));
    worker.on("exit", (code) => died(`its thread ended with status ${code}`));
    worker.unref();
    return {
      post(job) {
        worker.postMessage(job);
        worker.ref();
      },
      end: () => void worker.terminate(),
    };
  },
};

export function create(): Haplab {
  return over(new Engine(node));
}

export const { render, validate, simulate, route, diff, migrate, reconcile, check, template, presets, init, close } =
  create();
