// The entry of a worker thread in Node.

import { parentPort } from "node:worker_threads";
import { perform } from "../../engine/instance.ts";

parentPort?.on("message", async (job) => parentPort?.postMessage(await perform(job)));
