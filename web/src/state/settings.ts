// An embed's attributes, named without "data-", and the part of a document that they stand for.

import { chosenVersion, type Doc, emptyDoc, readDoc } from "./doc";

export type Settings = Readonly<Record<string, string | undefined>>;

/** The attributes that say where a document differs from the default. */
export function settingsOf(doc: Doc): Record<string, string> {
  const all = {
    version: chosenVersion(doc) ?? false,
    chart: doc.chart !== undefined && JSON.stringify(doc.chart),
    schemas: !doc.schemas && "off",
    unavailable: doc.unavailable.length > 0 && doc.unavailable.join(),
    namespace: doc.namespace !== "" && doc.namespace,
    complete: doc.complete && "",
    untyped: doc.untyped && "",
    bare: doc.bare && "",
    values: Object.keys(doc.values).length > 0 && JSON.stringify(doc.values),
    tab: doc.tab !== emptyDoc.tab && doc.tab,
  };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== false));
}

export function withSettings(doc: Doc, settings: Settings): Doc {
  return readDoc({
    ...doc,
    haproxyVersion: settings.version ?? doc.haproxyVersion,
    versionChosen: doc.versionChosen || settings.version === emptyDoc.haproxyVersion,
    chart: settings.chart ? JSON.parse(settings.chart) : doc.chart,
    schemas: settings.schemas === undefined ? doc.schemas : settings.schemas !== "off",
    unavailable: settings.unavailable?.split(",") ?? doc.unavailable,
    namespace: settings.namespace ?? doc.namespace,
    untyped: doc.untyped || settings.untyped !== undefined,
    complete: doc.complete || settings.complete !== undefined,
    bare: doc.bare || settings.bare !== undefined || settings.scriggo !== undefined,
    values: settings.values ? JSON.parse(settings.values) : doc.values,
    tab: settings.tab || doc.tab,
  });
}
