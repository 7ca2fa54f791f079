// What the embed script is told about the site that it was built with.

import { docOf, type Example } from "../../kit/examples";
import { type Doc, emptyDoc, inputs } from "../../state/doc";
import { holdsList, joined } from "../../state/files";
import { withSettings } from "../../state/settings";
import type { Files } from "../../state/state";
import type { Markup } from "./markup";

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

const gallery = once<Example[]>(built.examples, (response) => response.json());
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

/** Says that an embed names something that haplab does not have. Trying again would not help. */
export class Lacking extends Error {}

async function example(id: string, kind: string): Promise<Example> {
  const found = (await gallery()).find((each) => each.id === id || each.presets?.includes(id));
  if (!found) throw new Lacking(`haplab has no example for ${kind} "${id}", so this one cannot run here.`);
  return found;
}

/** An embed's document, with its output where that is known without the engine. */
export interface Start {
  readonly doc: Doc;
  readonly files?: Files | undefined;
  readonly standIn?: string | undefined;
}

export async function startOf({ settings, texts, files }: Markup): Promise<Start> {
  const id = settings.example ?? settings.scenario;
  const from = id ? await example(id, settings.example ? "the id" : "HAPTIC's preset") : undefined;
  let doc = from ? docOf(from) : emptyDoc;
  if (settings.resources && texts.resources === undefined) {
    doc = { ...doc, resources: docOf(await example(settings.resources, "HAPTIC's preset")).resources };
  }
  const unchanged = Object.keys(texts).length === 0 && !settings.resources;
  for (const input of inputs) {
    const own = texts[input];
    if (own) doc = { ...doc, [input]: holdsList(doc, input) ? own : joined(own) };
  }
  return {
    doc: withSettings(doc, settings),
    files: files ?? (unchanged ? from?.files : undefined),
    standIn: settings.scenario && from?.id !== id ? from?.title : undefined,
  };
}
