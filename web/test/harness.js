// Runs `haplab serve` and Chromium for a test file. `make test-web` or `make build` must have left bin/haplab and dist/.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { contextOptions, launchOptions, patience, program, watchForFaults } from "./browser.js";
import { closeWarmTab } from "./warm-tab.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const haplab = join(root, "bin", "haplab");

export { patience, program };

/** An empty folder, removed when the test ends. */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "haplab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Repeats `check` until it stops throwing, and gives its value. In the end, its last error is the failure. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await pause(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

let started;
let browser;

async function start() {
  const server = spawn(haplab, ["serve", "--port", "0", "--site", join(root, "dist")], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const ended = once(server, "exit").then(() => assert.fail("haplab serve ended; run `make build` first"));
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  ended.catch(() => {});
  return { server, url: line.match(/http:\S+/)[0] };
}

/** The site's address. The server starts on first use, and ends with the file. */
export function site() {
  started ??= start();
  return started;
}

after(async () => {
  await Promise.all([(await browser)?.close(), closeWarmTab()]);
  (await started)?.server.kill();
});

/** A browser profile with nothing stored, closed when the test ends. */
export async function freshContext(t, options = {}) {
  browser ??= chromium.launch(launchOptions());
  const context = await (await browser).newContext({ ...contextOptions, ...options });
  watchForFaults(t, context, () => context.close());
  return context;
}
