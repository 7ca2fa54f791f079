// The entry of a browser's worker. The client sends one job at a time.

import { perform } from "./instance.ts";
import type { Job } from "./messages.ts";

addEventListener("message", async (event: MessageEvent<Job>) => postMessage(await perform(event.data)));
