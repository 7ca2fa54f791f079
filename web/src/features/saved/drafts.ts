// The stored form of saved work, which docs/playground.md describes. Every later release must go on reading it.

import { type Doc, isRecord, readDoc, type TextName, texts } from "../../state/doc";
import { deleteTexts, readText, writeText } from "./large-texts";

const format = 1;
const prefix = "haplab.draft.";
const largestInlineText = 100_000;

export interface Draft {
  readonly id: string;
  readonly title: string;
  readonly savedAt: Date;
  /** The texts that `large` lists are empty here, until `loadDraft` reads them. */
  readonly doc: Doc;
  readonly large: readonly TextName[];
}

export function newDraftId(): string {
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
  const stored = localStorage.getItem(prefix + id);
  let record: unknown;
  try {
    record = JSON.parse(stored ?? "");
  } catch {
    return undefined;
  }
  if (!isRecord(record) || record.format !== format || !isRecord(record.doc)) return undefined;
  const large = Array.isArray(record.large) ? record.large : [];
  return {
    id,
    title: typeof record.title === "string" ? record.title : "Untitled",
    savedAt: new Date(Date.parse(String(record.savedAt)) || 0),
    doc: readDoc(record.doc),
    large: texts.filter((input) => large.includes(input)),
  };
}

/** Gives the whole document, and names the large texts that the browser no longer has. */
export async function loadDraft(draft: Draft): Promise<{ doc: Doc; lost: TextName[] }> {
  let { doc } = draft;
  const lost: TextName[] = [];
  for (const input of draft.large) {
    const text = await readText(`${draft.id}/${input}`).catch(() => undefined);
    if (text === undefined) lost.push(input);
    else doc = { ...doc, [input]: text };
  }
  return { doc, lost };
}

/** The texts of a document that are stored apart from its record. */
export function largeInputs(doc: Doc): TextName[] {
  return texts.filter((input) => (doc[input] ?? "").length > largestInlineText);
}

/** Writes all but the large texts, at once. Throws if the storage is full or blocked. */
export function writeRecord(id: string, title: string, doc: Doc): void {
  const large = largeInputs(doc);
  const small = { ...doc, ...Object.fromEntries(large.map((input) => [input, ""])) };
  const record = { format, title, savedAt: new Date().toISOString(), doc: small, large };
  localStorage.setItem(prefix + id, JSON.stringify(record));
}

export function writeLargeText(id: string, input: TextName, text: string): Promise<void> {
  return writeText(`${id}/${input}`, text);
}

export async function deleteDraft(id: string): Promise<void> {
  localStorage.removeItem(prefix + id);
  await deleteTexts(`${id}/`).catch(() => undefined);
}
