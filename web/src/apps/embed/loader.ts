// embed.js: frames every example of a page, also those that client-side navigation brings later.
// The editors and the engine are downloaded only when an example is run.

import { frame } from "./frame";
import { embeds } from "./markup";
import { watchThemes } from "./theme";

const framed = new Map<HTMLElement, AbortController>();

function scan(): void {
  for (const [host, life] of framed) {
    if (host.isConnected) continue;
    life.abort();
    framed.delete(host);
  }
  for (const host of document.querySelectorAll<HTMLElement>(embeds)) {
    if (framed.has(host)) continue;
    const life = new AbortController();
    framed.set(host, life);
    try {
      frame(host, life.signal);
    } catch (error) {
      // An element that cannot have a shadow root stays as it is, and the others still work.
      console.warn("haplab:", error, host);
    }
  }
}

function start(): void {
  watchThemes();
  scan();
  new MutationObserver(scan).observe(document.documentElement, { childList: true, subtree: true });
}

// A page may run the script again as it navigates.
const started = Symbol.for("haplab.embed");
if (!(started in globalThis)) {
  Object.defineProperty(globalThis, started, {});
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
}
