// Finds its way in YAML text with the editor's parser, so that the page can edit a text without writing it afresh.

import { yamlLanguage } from "@codemirror/lang-yaml";
import type { SyntaxNode } from "@lezer/common";

type Node = SyntaxNode | null | undefined;

export const parse = (text: string): SyntaxNode => yamlLanguage.parser.parse(text).topNode;

/** The mapping, list or scalar that a document, an entry or an item holds, beneath any anchor or tag. */
export function contentOf(node: Node): SyntaxNode | undefined {
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (child.name === "Anchored" || child.name === "Tagged") return contentOf(child);
    if (/(Mapping|Sequence|Literal|Alias)$/.test(child.name)) return child;
  }
  return undefined;
}

/** The content of the first document that has any. */
export function rootOf(text: string): SyntaxNode | undefined {
  return parse(text).getChildren("Document").map(contentOf).find(Boolean);
}

export const isMapping = (node: Node) => Boolean(node?.name.endsWith("Mapping"));

/** A scalar on one line, without its quotes. Anything else is empty. */
export function scalarOf(text: string, node: Node): string {
  if (node?.name === "QuotedLiteral") return text.slice(node.from + 1, node.to - 1);
  return node?.name === "Literal" ? text.slice(node.from, node.to).trim() : "";
}

export function pairOf(text: string, mapping: Node, key: string): SyntaxNode | undefined {
  return mapping?.getChildren("Pair").find((pair) => scalarOf(text, contentOf(pair.getChild("Key"))) === key);
}

export function fieldOf(text: string, mapping: Node, ...path: string[]): SyntaxNode | undefined {
  return path.reduce((node, key) => contentOf(pairOf(text, node, key)), mapping ?? undefined);
}

/** Whether a text is one mapping, with no mistake that this parser sees. */
export function isOneMapping(text: string): boolean {
  const top = parse(text);
  let sound = top.getChildren("Document").length === 1 && !/^(---|\.\.\.)/m.test(text);
  top.cursor().iterate(({ type }) => {
    sound &&= !type.isError;
  });
  return sound && isMapping(contentOf(top.getChild("Document")));
}

export const lineStart = (text: string, at: number) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

export const indented = (text: string, margin: string) => text.replace(/^(?=.)/gm, margin);
