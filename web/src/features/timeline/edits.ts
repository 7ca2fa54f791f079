// Finds which objects differ between two texts of the resources.

import type { SyntaxNode } from "@lezer/common";
import type { ObjectRef } from "../../engine/protocol";
import { contentOf, fieldOf, rootOf, scalarOf, textOf } from "../scenario/syntax";

/** An object, with its YAML as the user wrote it. Text that is no whole object has no `ref`. */
export interface Piece {
  readonly text: string;
  readonly ref?: ObjectRef;
}

export interface Edits {
  readonly written: readonly Required<Piece>[];
  readonly deleted: readonly ObjectRef[];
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

function piecesOf(document: string): Piece[] {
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
export function editFinder(): (before: string, after: string) => Edits {
  let known = new Map<string, Piece[]>();
  return (before, after) => {
    const parsed = new Map<string, Piece[]>();
    const read = (text: string) =>
      documentsOf(text).flatMap((document) => {
        const pieces = parsed.get(document) ?? known.get(document) ?? piecesOf(document);
        parsed.set(document, pieces);
        return pieces;
      });
    const [old, next] = [read(before), read(after)];
    known = parsed;
    // Of two with one identity the later one counts, as in a store.
    const objects = (pieces: Piece[]) =>
      new Map(pieces.flatMap(({ ref, text }) => (ref ? [[identity(ref), { ref, text }] as const] : [])));
    const [had, has] = [objects(old), objects(next)];
    const oldTexts = new Set(old.map(({ text }) => text));
    return {
      written: [...has].filter(([id, { text }]) => had.get(id)?.text !== text).map(([, piece]) => piece),
      deleted: [...had].filter(([id]) => !has.has(id)).map(([, { ref }]) => ref),
      stray: next.find(({ ref, text }) => !ref && !oldTexts.has(text))?.text,
    };
  };
}
