// What the embed script is told about the site that it was built with.

import type { Example } from "../../kit/examples";

/** The paths are relative to the site. */
declare const HAPLAB_EMBED: { live: string; liveStyle: string; examples: string; frameStyle: string };

const built = HAPLAB_EMBED;

// A module script has no currentScript.
const script = document.currentScript ?? document.querySelector('script[src$="embed.js"]');

export const site = new URL(".", (script as HTMLScriptElement | null)?.src ?? location.href);

export const frameStyle = built.frameStyle;

export function styleSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

/** Fetches a file of the site once. A failure is forgotten, so that asking again retries. */
function once<T>(path: string, read: (response: Response) => Promise<T>): () => Promise<T> {
  let known: Promise<T> | undefined;
  return () => {
    known ??= fetch(new URL(path, site))
      .then((response) => (response.ok ? read(response) : Promise.reject(new Error(`status ${response.status}`))))
      .catch((error) => {
        known = undefined;
        throw error;
      });
    return known;
  };
}

export const gallery = once<Example[]>(built.examples, (response) => response.json());
const liveStyle = once(built.liveStyle, async (response) => styleSheet(await response.text()));

let failures = 0;

/** Downloads the editors. A browser remembers a failed import by its URL, so a retry uses another. */
export async function loadLive(): Promise<[typeof import("./live"), CSSStyleSheet]> {
  try {
    return await Promise.all([import(new URL(built.live + (failures ? `?${failures}` : ""), site).href), liveStyle()]);
  } catch (error) {
    failures++;
    throw error;
  }
}

/** The address of the playground, which a page may set as it does for HAPTIC's. */
export function playground(given = (globalThis as { HAPTIC_PG_BASE?: string }).HAPTIC_PG_BASE): string {
  const url = given && URL.canParse(given, location.href) ? new URL(given, location.href) : site;
  return /^https?:$/.test(url.protocol) ? url.origin + url.pathname : site.href;
}
