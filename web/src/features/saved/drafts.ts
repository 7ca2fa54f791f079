// The stored form of saved work, which docs/playground.md describes. Every later release must go on reading it.

import { type Doc, isRecord, readDoc, readFirstFormat } from "../../state/doc";
import { deleteTexts, keysBefore, readText } from "./large-texts";

export const draftFormat = 2;
const prefix = "haplab.draft.";

export interface Draft {
  readonly id: string;
  readonly format: number;
  readonly title: string;
  readonly savedAt: Date;
  /** The document as it is stored: a `Reference` stands for each text that is kept apart. */
  readonly stored: Record<string, unknown>;
}

/** Its number tells it from a map of the user's, which holds only texts. */
interface Reference {
  large: string;
  length: number;
}

/** The keys under which texts are kept apart, by text. A key's text never changes, so drafts can share it. */
export type TextKeys = ReadonlyMap<string, string>;

export const draftKey = (id: string) => prefix + id;

/** Ids sort by the time at which they were made. */
export function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;
}

/** Newest first. A record that is damaged or of a later format is passed over, and left as it is. */
export function listDrafts(): Draft[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => readDraft(key.slice(prefix.length)) ?? [])
    .sort((a, b) => b.savedAt.getTime() - a.savedAt.getTime());
}

export function readDraft(id: string): Draft | undefined {
  const text = localStorage.getItem(draftKey(id));
  let record: unknown;
  try {
    record = JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
  if (!isRecord(record) || !isRecord(record.doc)) return undefined;
  const { format, doc: stored } = record;
  if (format !== 1 && format !== draftFormat) return undefined;
  // Format 1 lists the fields that are kept apart.
  for (const field of Array.isArray(record.large) ? record.large : []) {
    stored[String(field)] = { large: `${id}/${field}`, length: 0 } satisfies Reference;
  }
  const title = typeof record.title === "string" ? record.title : "Untitled";
  return { id, format, title, savedAt: new Date(Date.parse(String(record.savedAt)) || 0), stored };
}

function isReference(value: unknown): value is Reference {
  return isRecord(value) && typeof value.large === "string" && typeof value.length === "number";
}

/** The references in a stored value, each with the name of the file or field that it stands for. */
export function referencesIn(value: unknown, name = ""): { key: string; name: string }[] {
  if (isReference(value)) return [{ key: value.large, name }];
  if (typeof value !== "object" || value === null) return [];
  const file = "name" in value ? String(value.name) : "";
  return Object.entries(value).flatMap(([field, inner]) => referencesIn(inner, file || name || field));
}

/** Gives the whole document, and names the large texts that the browser no longer has. */
export async function loadDraft({ format, stored }: Draft): Promise<{ doc: Doc; keys: TextKeys; lost: string[] }> {
  const texts = new Map<string, string>();
  const lost: string[] = [];
  const read = async ({ key, name }: { key: string; name: string }) => {
    const text = await readText(key).catch(() => undefined);
    if (text === undefined) lost.push(name);
    else texts.set(key, text);
  };
  await Promise.all(referencesIn(stored).map(read));
  const whole = JSON.parse(JSON.stringify(stored), (_, value) =>
    isReference(value) ? (texts.get(value.large) ?? "") : value,
  );
  const doc = format === 1 ? readFirstFormat(whole) : readDoc(whole);
  return { doc, keys: new Map([...texts].map(([key, text]) => [text, key])), lost };
}

/** Writes a draft at once, with a reference for each text that `keys` has. Throws if the storage is full or blocked. */
export function writeRecord(id: string, title: string, doc: Doc, keys: TextKeys): void {
  const refer = (_: string, value: unknown) => {
    const large = typeof value === "string" && keys.get(value);
    return large ? ({ large, length: value.length } satisfies Reference) : value;
  };
  const record = {
    format: draftFormat,
    title,
    savedAt: new Date().toISOString(),
    doc: JSON.parse(JSON.stringify(doc, refer)),
  };
  localStorage.setItem(draftKey(id), JSON.stringify(record));
}

/** Deletes those of these texts that no draft refers to. */
export async function releaseTexts(keys: readonly string[]): Promise<void> {
  if (keys.length === 0) return;
  const used = new Set(listDrafts().flatMap(({ stored }) => referencesIn(stored).map(({ key }) => key)));
  // One that stays behind takes room, and loses nothing.
  await deleteTexts(keys.filter((key) => !used.has(key))).catch(() => undefined);
}

/** A page that closes while it stores a text leaves it without a record. After this long, none will come. */
const abandonedMs = 24 * 60 * 60 * 1000;

export async function deleteDraft({ id, stored }: Draft): Promise<void> {
  const keys = referencesIn(readDraft(id)?.stored ?? stored).map(({ key }) => key);
  localStorage.removeItem(draftKey(id));
  // A record that cannot be read here may need any text.
  const allKnown = listDrafts().length === Object.keys(localStorage).filter((key) => key.startsWith(prefix)).length;
  const old = allKnown ? await keysBefore((Date.now() - abandonedMs).toString(36)).catch(() => []) : [];
  await releaseTexts([...keys, ...old]);
}
