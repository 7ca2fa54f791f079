// How the tests start Chromium, and what none of their pages may do.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** How long any one condition may take. It is generous, because only a failing test waits for it. */
export const patience = Number(process.env.HAPLAB_PATIENCE_MS ?? 90_000);

/** The first of the named programs on PATH. */
export function program(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export const launchOptions = () => ({
  executablePath:
    process.env.CHROMIUM ?? program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu", "--disable-quic"],
});

export const contextOptions = {
  viewport: { width: 1400, height: 900 },
  // Requests that a service worker answers cannot be held back or failed by a test.
  serviceWorkers: "block",
  permissions: ["clipboard-read", "clipboard-write"],
};

/**
 * Calls `end` after the test, which then fails if a page threw an error, broke the Content-Security-Policy, or asked
 * for anything beyond this machine.
 */
export function watchForFaults(t, context, end) {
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
    await end();
    assert.deepEqual(faults, []);
  });
}
