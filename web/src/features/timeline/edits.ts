// Finds which objects differ between the texts of the resources.

import type { SyntaxNode } from "@lezer/common";
import type { ObjectRef } from "../../engine/protocol";
import { withoutAliases } from "../scenario/data";
import { contentOf, fieldOf, rootOf, scalarOf, textOf } from "../scenario/syntax";

/** An object, with its YAML as the user wrote it. Text that is no whole object has no `ref`. */
export interface Piece {
  readonly text: string;
  readonly ref?: ObjectRef;
}

/** An object that the user has changed. */
export interface Edit {
  readonly ref: ObjectRef;
  /** Its YAML when the recording began, at the last step, and now. Each is undefined where it did not exist. */
  readonly texts: readonly (string | undefined)[];
}

export interface Edits {
  readonly changed: readonly Edit[];
  /** The first new text that no step can hold. */
  readonly stray?: string | undefined;
}

/** The items of a typed list may leave their type to the list. A step has to name it. */
function withType(text: string, missing: readonly (readonly [string, string])[]): string {
  const entries = missing.map(([key, value]) => `${key}: ${value}`);
  if (!text.startsWith("{")) return [...entries, text].join("\n");
  return `{${entries.map((entry) => `${entry}, `).join("")}${text.slice(1)}`;
}

function pieceOf(source: string, node: SyntaxNode | undefined, text: string, inherited: Record<string, string>): Piece {
  const scalar = (...path: string[]) => scalarOf(source, fieldOf(source, node, ...path));
  const missing = Object.entries(inherited).filter(([key]) => !scalar(key));
  const type = { apiVersion: scalar("apiVersion"), kind: scalar("kind"), ...Object.fromEntries(missing) };
  const ref = { ...type, namespace: scalar("metadata", "namespace") || undefined, name: scalar("metadata", "name") };
  return ref.apiVersion && ref.kind && ref.name ? { text: withType(text, missing), ref } : { text };
}

function piecesOf(written: string): Piece[] {
  // An item that becomes a step leaves the anchors of the other items behind.
  const document = withoutAliases(written);
  const root = rootOf(document);
  if (!root) return [];
  const scalar = (key: string) => scalarOf(document, fieldOf(document, root, key));
  const kind = scalar("kind");
  const list = kind.endsWith("List") ? fieldOf(document, root, "items") : root;
  if (!list?.name.endsWith("Sequence")) return [pieceOf(document, root, document, {})];
  const inherited: Record<string, string> = /.List$/.test(kind)
    ? { apiVersion: scalar("apiVersion"), kind: kind.slice(0, -4) }
    : {};
  return list.getChildren("Item").flatMap((item) => {
    const node = contentOf(item);
    return node ? [pieceOf(document, node, textOf(document, node), inherited)] : [];
  });
}

const documentsOf = (text: string) =>
  text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .split(/^(?:---|\.\.\.)(?=\s|$) */m)
    .map((document) => document.replace(/^\s*\n/, "").trimEnd());

/** An object stays the same one under another version of its group. */
const identity = ({ apiVersion = "", kind, namespace, name }: ObjectRef) =>
  [apiVersion.replace(/[^/]*$/, ""), kind, namespace, name].join(" ");

/** Compares texts. It remembers the documents of its last call, so that an edit parses only the one that changed. */
export function editFinder(): (starting: string, recorded: string, current: string) => Edits {
  let known = new Map<string, Piece[]>();
  return (...sources) => {
    const parsed = new Map<string, Piece[]>();
    const read = (text: string) =>
      documentsOf(text).flatMap((document) => {
        const pieces = parsed.get(document) ?? known.get(document) ?? piecesOf(document);
        parsed.set(document, pieces);
        return pieces;
      });
    const versions = sources.map(read);
    known = parsed;
    // Of two with one identity the later one counts, as in a store.
    const objects = new Map<string, { ref: ObjectRef; texts: (string | undefined)[] }>();
    for (const [version, pieces] of versions.entries()) {
      for (const { ref, text } of pieces) {
        if (!ref) continue;
        const texts = objects.get(identity(ref))?.texts ?? [undefined, undefined, undefined];
        objects.set(identity(ref), { ref, texts: texts.with(version, text) });
      }
    }
    const oldTexts = new Set(versions[1]?.map(({ text }) => text));
    return {
      changed: [...objects.values()].filter(({ texts }) => texts.some((text) => text !== texts[0])),
      stray: versions[2]?.find(({ ref, text }) => !ref && !oldTexts.has(text))?.text,
    };
  };
}
