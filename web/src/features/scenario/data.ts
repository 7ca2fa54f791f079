// Reads the values of YAML text, for the edits that need more than its syntax.

import { type Alias, type Document, parseDocument, visit } from "yaml";
import { flow } from "./yaml";

/** As Kubernetes reads YAML: `yes` is true, and a date stays a text. */
function parse(text: string): Document {
  return parseDocument(text, {
    version: "1.1",
    uniqueKeys: false,
    customTags: (tags) =>
      tags.filter((tag) => typeof tag === "string" || !(tag.format === "TIME" || /timestamp/.test(tag.tag))),
  });
}

const bounds = { maxAliasCount: 10_000 };

/** The value of a text, or undefined if it has a mistake. */
export function dataOf(text: string): unknown {
  const document = parse(text);
  try {
    return document.errors.length > 0 ? undefined : document.toJS(bounds);
  } catch {
    return undefined;
  }
}

/**
 * Writes out the aliases whose anchors stand between two offsets, so that text can be taken away from them.
 * Only text after `to` changes.
 */
export function withoutAliases(text: string, from: number, to: number): string {
  if (!text.includes("&")) return text;
  const document = parse(text);
  const needsAnchor = (alias: Alias, [at = 0]: readonly number[]) => {
    const [anchor = -1] = alias.resolve(document)?.range ?? [];
    return anchor >= from && anchor < to && at >= to;
  };
  let [written, done] = ["", 0];
  try {
    visit(document, {
      Alias(_, alias) {
        if (!alias.range || !needsAnchor(alias, alias.range)) return;
        written += text.slice(done, alias.range[0]) + flow(alias.toJS(document, bounds));
        done = alias.range[1];
      },
    });
  } catch {
    // The aliases expand beyond any limit, which the engine says at its place.
    return text;
  }
  return written + text.slice(done);
}
