// Runs `haplab serve` and one Chromium for a test file. `make build` must have left bin/haplab and dist/.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const haplab = join(root, "bin", "haplab");

/** How long any one condition may take. It is generous, because only a failing test waits for it. */
export const patience = Number(process.env.HAPLAB_PATIENCE_MS ?? 90_000);

/** The first of the named programs on PATH. */
export function program(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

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

async function start() {
  const server = spawn(haplab, ["serve", "--port", "0", "--site", join(root, "dist")], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const ended = once(server, "exit").then(() => assert.fail("haplab serve ended; run `make build` first"));
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  ended.catch(() => {});
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return { server, browser, url: line.match(/http:\S+/)[0] };
}

/** The site's address and the browser. Both start on first use, and end with the file. */
export function site() {
  started ??= start();
  return started;
}

after(async () => {
  const { server, browser } = (await started) ?? {};
  await browser?.close();
  server?.kill();
});

/**
 * A browser profile with nothing stored, closed when the test ends. The test then fails if a page threw an error,
 * broke the Content-Security-Policy, or asked for anything beyond this machine.
 */
export async function freshContext(t, options = {}) {
  const { browser } = await site();
  const context = await browser.newContext({
    viewport: { width: 1400, height: 900 },
    // Requests that a service worker answers cannot be held back or failed by a test.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(patience);
  const faults = [];
  context.on("weberror", (failure) => faults.push(failure.error().stack));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/(127\.0\.0\.1|localhost)[:/])/.test(request.url())) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}
