import { migrationMarkers, migrationTableKeys } from "../../base/words";
import type { SourceFile } from "../../state/doc";
import type { State } from "../../state/state";

/** A marker starts a key or a value. So the address of HAProxy's home page is none. */
const markers = new RegExp(`(?<![\\w./-])(?:${migrationMarkers.join("|").replaceAll(".", "\\.")})`);

const marked = new WeakMap<SourceFile, boolean>();

function isMarked(file: SourceFile): boolean {
  const found = marked.get(file) ?? markers.test(file.text);
  marked.set(file, found);
  return found;
}

/** Whether the Migration tab was asked for, or may have something to classify. Its module is not needed to tell. */
export function offersMigration({ doc }: State): boolean {
  return doc.tab === "migration" || doc.resources.some(isMarked) || configsWithTable(doc.config).length > 0;
}

export function configsWithTable(config: readonly SourceFile[]): SourceFile[] {
  return config.filter(({ text }) => migrationTableKeys.some((key) => text.includes(key)));
}
