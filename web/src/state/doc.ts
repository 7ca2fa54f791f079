/** What the user made: all that a draft, a link or an embed has to carry. */
export interface Doc {
  /** The config, or the template itself when `bare` is set. */
  readonly config: string;
  readonly resources: string;
  readonly scenario: string;
  readonly haproxyVersion: string;
  readonly schemas: boolean;
  /** Watch keys whose schema is treated as missing. */
  readonly unavailable: readonly string[];
  /** Given to namespaced objects that have none. */
  readonly namespace: string;
  readonly bare: boolean;
  /** The row that a LynqForm is filled from. */
  readonly values: Readonly<Record<string, string>>;
  /** The id of the open output tab. */
  readonly tab: string;
  /** While edits are recorded as steps: the resources that the timeline starts from, and those at the last step. */
  readonly startingResources?: string | undefined;
  readonly recordedResources?: string | undefined;
}

/** The texts that have an editor. */
export const inputs = ["config", "resources", "scenario"] as const;
export type Input = (typeof inputs)[number];

/** Every text that a draft keeps. */
export const texts = [...inputs, "startingResources", "recordedResources"] as const;
export type TextName = (typeof texts)[number];

export const haproxyVersions: readonly string[] = ["3.4", "3.3", "3.2", "3.1", "3.0", "2.6"];

export const mainFile = "haproxy.cfg";

export const emptyDoc: Doc = {
  config: "",
  resources: "",
  scenario: "",
  haproxyVersion: "3.4",
  schemas: true,
  unavailable: [],
  namespace: "",
  bare: false,
  values: {},
  tab: mainFile,
};

/** Reads a document from untrusted data. A field that is missing or of the wrong type gets its default. */
export function readDoc(data: unknown): Doc {
  const fields = isRecord(data) ? data : {};
  const text = (value: unknown, fallback = "") => (typeof value === "string" ? value : fallback);
  const version = text(fields.haproxyVersion);
  const values = Object.entries(isRecord(fields.values) ? fields.values : {});
  return {
    config: text(fields.config),
    resources: text(fields.resources),
    scenario: text(fields.scenario),
    haproxyVersion: haproxyVersions.includes(version) ? version : emptyDoc.haproxyVersion,
    schemas: fields.schemas !== false,
    unavailable: Array.isArray(fields.unavailable) ? fields.unavailable.filter((key) => typeof key === "string") : [],
    namespace: text(fields.namespace),
    bare: fields.bare === true,
    values: Object.fromEntries(values.filter((entry): entry is [string, string] => typeof entry[1] === "string")),
    tab: text(fields.tab) || mainFile,
    ...(typeof fields.startingResources === "string" && {
      startingResources: fields.startingResources,
      recordedResources: text(fields.recordedResources, fields.startingResources),
    }),
  };
}

/** The document as it will be when its recording ends. That is what a timeline plays, and what a link carries. */
export function withoutRecording({ startingResources, recordedResources: _, ...doc }: Doc): Doc {
  return { ...doc, resources: startingResources ?? doc.resources };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether two documents hold the same work. Looking at another tab is no work. */
export function sameWork(a: Doc, b: Doc): boolean {
  const settings = (doc: Doc) =>
    JSON.stringify([doc.haproxyVersion, doc.schemas, doc.unavailable, doc.namespace, doc.bare, doc.values]);
  return texts.every((name) => a[name] === b[name]) && settings(a) === settings(b);
}
