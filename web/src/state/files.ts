// The files of a document. An input holds a list of named files, or one text under its default name, or nothing.

import type { Place } from "../engine/protocol";
import { type Doc, fileNames, type Input, inputs, type SourceFile, type SourceFiles } from "./doc";

export function filesOf(doc: Doc, input: Input): SourceFiles {
  const held: SourceFiles | string | undefined = doc[input];
  return typeof held === "string" ? [{ name: fileNames[input], text: held }] : (held ?? []);
}

export const holdsList = (doc: Doc, input: Input) => Array.isArray(doc[input]);

export const allFiles = (doc: Doc): SourceFiles => inputs.flatMap((input) => filesOf(doc, input));

export const fileNamed = (doc: Doc, name: string | undefined) => allFiles(doc).find((file) => file.name === name);

/** The editor that holds a place, if one does. */
export function inputOf(doc: Doc, place: Place): Input | undefined {
  return inputs.find((input) => filesOf(doc, input).some(({ name }) => name === place.file));
}

/** Whether a place is in what a document's chart renders, or in one of its templates. */
export function isInChart(doc: Doc, { file = "" }: Place): boolean {
  return doc.chart !== undefined && (file.startsWith("chart/") || file.startsWith(`${doc.chart.name}/`));
}

/** The document with other texts in the files of these names. An input that has none of them stays the same value. */
export function withTexts(doc: Doc, changed: SourceFiles): Doc {
  const texts = new Map(changed.map(({ name, text }) => [name, text]));
  const renewed = (file: SourceFile) => ({ name: file.name, text: texts.get(file.name) ?? file.text });
  let next = doc;
  for (const input of inputs) {
    const files = filesOf(doc, input);
    if (!files.some(({ name }) => texts.has(name))) continue;
    next = { ...next, [input]: holdsList(doc, input) ? files.map(renewed) : texts.get(fileNames[input]) };
  }
  return next;
}

export const lengthOf = (files: SourceFiles) => files.reduce((sum, { text }) => sum + text.length, 0);

/** The files as one stream of documents, for what needs neither their names nor their lines. */
export const joined = (files: SourceFiles) => files.map(({ text }) => text).join("\n---\n");

/** Whether an input holds just what format 1 could: one file that the user has not named. */
export const isPlain = (doc: Doc, input: Input) =>
  filesOf(doc, input).every(({ name }, i) => i === 0 && name === fileNames[input]);

/** What the page calls a file. */
export function labelOf(doc: Doc, name: string): string {
  return doc.bare && name === fileNames.config ? "template" : name;
}
