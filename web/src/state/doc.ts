// What the user made. Drafts, links and comparisons all go by the table of fields here, so a new field is one entry of it.

import type { ChartReference } from "./chart";

export interface SourceFile {
  /** A relative path, which no other file of the document has. A library without metadata is known by it. */
  readonly name: string;
  readonly text: string;
}

export type SourceFiles = readonly SourceFile[];

/** The fields that have an editor, and what each calls its file until the user names one. */
export const fileNames = {
  config: "config.yaml",
  resources: "resources.yaml",
  scenario: "scenario.yaml",
  schemaFiles: "schemas.yaml",
  requests: "requests.yaml",
} as const;

export type Input = keyof typeof fileNames;
export const inputs = Object.keys(fileNames) as readonly Input[];

export const haproxyVersions: readonly string[] = ["3.4", "3.3", "3.2", "3.1", "3.0", "2.6"];

export const mainFile = "haproxy.cfg";

interface Field {
  /** Reads untrusted data into plain JSON. What is missing or of the wrong type gives the default. */
  read(value: unknown): unknown;
  /** It changes no result, so a change to it renders nothing. */
  aside?: true;
  /** It is kept in drafts, and left out of links. */
  local?: true;
}

const fields = {
  /** Configs, libraries and values in merge order. When `bare` is set, the last is the template itself. */
  config: { read: (value) => readFiles(value, fileNames.config) },
  resources: { read: (value) => readFiles(value, fileNames.resources) },
  scenario: { read: readText },
  haproxyVersion: { read: (value) => haproxyVersions.find((version) => version === value) ?? "3.4" },
  /** The default version counts even where the config names another. Any other version always does. */
  versionChosen: { read: (value) => value === true },
  /** The Helm chart that the configs are values for, and its .tgz in base64, which is empty until it is found. */
  chart: { read: readChart },
  chartArchive: { read: readText, local: true },
  schemas: { read: (value) => value !== false },
  /** A project's own schemas, which are read after the bundled ones. */
  schemaFiles: {
    read: (value) => (Array.isArray(value) && value.length > 0 ? readFiles(value, fileNames.schemaFiles) : []),
  },
  /** Watch keys whose schema is treated as missing. */
  unavailable: { read: readTexts },
  /** Given to namespaced objects that have none. */
  namespace: { read: readText },
  /** Gives templates every object as a map, while the schemas still check the objects. */
  untyped: { read: (value) => value === true },
  /** Passes the resources through what a cluster would do to them. */
  complete: { read: (value) => value === true },
  bare: { read: (value) => value === true },
  /** The row that a LynqForm is filled from. */
  values: { read: readTextMap },
  /** A requests file. Without one, its editor stays out of the way. */
  requests: { read: (value) => readText(value) || undefined },
  /** What stands in the address bar of the Requests tab. It may hold a credential, so a link takes only saved requests. */
  address: { read: readText, aside: true, local: true },
  /** The id of the open output tab. */
  tab: { read: (value) => readText(value) || mainFile, aside: true },
  /** How many secret values were replaced with placeholders when the work was shared. */
  replaced: { read: (value) => (Number.isSafeInteger(value) ? Math.max(Number(value), 0) : 0), aside: true },
  /** While edits are recorded as steps: the resources that the timeline starts from, and those at the last step. */
  startingResources: { read: readRecorded, local: true },
  recordedResources: { read: readRecorded, local: true },
  /** The document whose output is pinned. */
  pin: { read: (value): object | undefined => (isRecord(value) ? value : undefined), aside: true, local: true },
} satisfies Record<string, Field>;

export type Doc = { readonly [Name in keyof typeof fields]: ReturnType<(typeof fields)[Name]["read"]> };

const namesWhere = (test: (field: Field) => unknown) =>
  (Object.keys(fields) as (keyof Doc)[]).filter((name) => test(fields[name]));

export const workFields = namesWhere((field) => !field.aside);
export const sharedFields = namesWhere((field) => !field.local);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function readText(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function readTexts(value: unknown): readonly string[] {
  return Array.isArray(value) ? value.filter((each) => typeof each === "string") : [];
}

function readTextMap(value: unknown): Readonly<Record<string, string>> {
  const entries = Object.entries(isRecord(value) ? value : {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** Gives at least one file. A plain text is one file with the default name. */
function readFiles(value: unknown, fallback: string): SourceFiles {
  const files = (Array.isArray(value) ? value.filter(isRecord) : []).map(({ name, text }) => ({
    name: relativeName(readText(name)) || fallback,
    text: readText(text),
  }));
  return files.length > 0 ? files : [{ name: fallback, text: readText(value) }];
}

function readChart(value: unknown): ChartReference | undefined {
  if (!isRecord(value)) return undefined;
  return {
    name: readText(value.name),
    version: readText(value.version),
    digest: readText(value.digest),
    release: readText(value.release),
    apiVersions: readTexts(value.apiVersions),
    kubeVersion: readText(value.kubeVersion),
    overlays: readTexts(value.overlays),
  };
}

function readRecorded(value: unknown): SourceFiles | undefined {
  return value == null ? undefined : readFiles(value, fileNames.resources);
}

/** A name without the parts that would lead out of a folder. */
export function relativeName(name: string): string {
  const parts = name.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
  return parts.join("/");
}

/** Reads a document from untrusted data. */
export function readDoc(data: unknown): Doc {
  const given = isRecord(data) ? data : {};
  const doc: Record<string, unknown> = {};
  for (const [name, { read }] of Object.entries<Field>(fields)) doc[name] = read(given[name]);
  // Places go by name alone. A name that is taken gets a folder, since its last part may name a library.
  const taken = new Set<string>(inputs.filter((input) => !Array.isArray(doc[input])).map((input) => fileNames[input]));
  for (const input of inputs.filter((each) => Array.isArray(doc[each]))) {
    doc[input] = (doc[input] as SourceFiles).map(({ name, text }) => {
      let free = name;
      for (let folder = taken.size; taken.has(free); folder++) free = `${folder}/${name}`;
      taken.add(free);
      return { name: free, text };
    });
  }
  return doc as Doc;
}

export const emptyDoc: Doc = readDoc({});

/** The HAProxy version that the user chose, which wins over one that the config names. */
export function chosenVersion({ haproxyVersion, versionChosen }: Doc): string | undefined {
  return versionChosen || haproxyVersion !== emptyDoc.haproxyVersion ? haproxyVersion : undefined;
}

/** Whether the work could name an HAProxy version. Only then does it need telling that the default was chosen. */
export function mayNameVersion({ chart, config }: Doc): boolean {
  return chart !== undefined || config.some(({ text }) => text.includes("haproxyVersion"));
}

/** Reads a draft or link of format 1. Unless it says otherwise, its version counts whatever the config names. */
export function readFirstFormat(data: Record<string, unknown>): Doc {
  const doc = readDoc(data);
  const fixed = data.versionChosen === undefined && data.haproxyVersion === emptyDoc.haproxyVersion;
  return fixed ? { ...doc, versionChosen: mayNameVersion(doc) } : doc;
}

/** The document as it will be when its recording ends. That is what a timeline plays, and what a link carries. */
export function withoutRecording(doc: Doc): Doc {
  const resources = doc.startingResources ?? doc.resources;
  return { ...doc, resources, startingResources: undefined, recordedResources: undefined };
}

/** Whether two plain JSON values are equal. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const [left, right] = [Object.entries(a), Object.entries(b)];
  return left.length === right.length && left.every((entry, i) => sameEntry(entry, right[i]));
}

const sameEntry = ([key, value]: [string, unknown], other?: [string, unknown]) =>
  key === other?.[0] && sameValue(value, other[1]);

/** Whether two documents hold the same work. Looking at another tab is no work. */
export function sameWork(a: Doc, b: Doc): boolean {
  return workFields.every((name) => sameValue(a[name], b[name]));
}
