// Gathers an embed's document: from the page's blocks, the files that its site hosts, a preset, and the gallery.

import { docOf } from "../../kit/examples";
import { hostedPreset, hostedText, Lacking, presetUrl } from "../../kit/presets";
import { type Doc, emptyDoc, inputs, type SourceFile, type SourceFiles } from "../../state/doc";
import { holdsList, joined } from "../../state/files";
import { type Settings, withSettings } from "../../state/settings";
import type { Files } from "../../state/state";
import type { Markup } from "./markup";
import { gallery, playground, site } from "./site";

/** An embed's document, with its output where that is known without the engine. */
export interface Start {
  readonly doc: Doc;
  readonly files?: Files | undefined;
  /** The title of the example that stands in for a preset. */
  readonly standIn?: string | undefined;
}

async function example(id: string, kind: string): Promise<Start> {
  const found = (await gallery()).find((each) => each.id === id || each.presets?.includes(id));
  if (!found) throw new Lacking(`haplab has no example for ${kind} "${id}", so this one cannot run here.`);
  return { doc: docOf(found), files: found.files, standIn: found.id === id ? undefined : found.title };
}

/** Presets are beside the playground that the page names, or else beside the script. */
async function presetBase(id: string, settings: Settings): Promise<string | undefined> {
  for (const base of new Set([playground(settings.base), site.href])) {
    // A playground on another origin need not let this page read it.
    if ((await hostedText(presetUrl(base, id, "config"), "HEAD").catch(() => undefined)) !== undefined) return base;
  }
  return undefined;
}

async function preset(id: string, settings: Settings): Promise<Start> {
  const base = await presetBase(id, settings);
  const doc = base && (await hostedPreset(base, id));
  return doc ? { doc } : example(id, "HAPTIC's preset");
}

async function hostedFile(name: string): Promise<SourceFile> {
  const text = await hostedText(new URL(name, document.baseURI));
  if (text === undefined) throw new Lacking(`This site has no file ${name}, so the example cannot run.`);
  return { name: decodeURIComponent(name.replace(/^\w+:|[?#].*/g, "")), text };
}

const hostedFiles = (list = "") => Promise.all(list.match(/[^\s,]+/g)?.map(hostedFile) ?? []);

/** Whether the document takes more than the gallery to put together, and so should wait until it is wanted. */
export async function needsDownloads({ settings }: Markup): Promise<boolean> {
  const id = settings.preset ?? settings.scenario ?? settings.resources;
  return Boolean(settings["config-src"] || settings["resources-src"] || (id && (await presetBase(id, settings))));
}

export async function startOf({ settings, texts, files }: Markup): Promise<Start> {
  const id = settings.preset ?? settings.scenario;
  const [from, objects, libraries, common] = await Promise.all([
    settings.example ? example(settings.example, "the id") : id ? preset(id, settings) : undefined,
    settings.resources && !texts.resources ? preset(settings.resources, settings) : undefined,
    hostedFiles(settings["config-src"]),
    hostedFiles(settings["resources-src"]),
  ]);
  let doc = from?.doc ?? emptyDoc;
  doc = { ...doc, resources: (objects ?? from)?.doc.resources ?? doc.resources };
  const hosted: Partial<Record<string, SourceFiles>> = { config: libraries, resources: common };
  for (const input of inputs) {
    const own = texts[input];
    if (!holdsList(doc, input)) {
      doc = own ? { ...doc, [input]: joined(own) } : doc;
      continue;
    }
    // A block replaces an example's text, and builds on that of a `preset`.
    const under = settings.preset || !own ? (doc[input] as SourceFiles).filter(({ text }) => text) : [];
    const named = settings.preset ? under.map(({ name, text }) => ({ name: `${id}.${name}`, text })) : under;
    doc = { ...doc, [input]: [...named, ...(hosted[input] ?? []), ...(own ?? [])] };
  }
  const unchanged = Object.keys(texts).length + libraries.length + common.length === 0 && !objects;
  return {
    doc: withSettings(doc, settings),
    files: files ?? (unchanged ? from?.files : undefined),
    standIn: id && from?.standIn,
  };
}
