// Adds to the scenario's text, and leaves the rest as the user wrote it.

import type { SyntaxNode } from "@lezer/common";
import type { Bench } from "../../kit/bench";
import { contentOf, indented, isMapping, lineStart, pairOf, rootOf } from "./syntax";
import { yamlOf } from "./yaml";

/** The scenario's top mapping, one of its entries and that entry's list, as far as they exist. */
export function locate(text: string, key: string): { root?: SyntaxNode; pair?: SyntaxNode; list?: SyntaxNode } {
  const root = rootOf(text);
  if (!isMapping(root)) return {};
  const pair = pairOf(text, root, key);
  const value = contentOf(pair);
  return { root, pair, list: value?.name.endsWith("Sequence") ? value : undefined };
}

const margin = (text: string, at: number) => " ".repeat(at - lineStart(text, at));
export const splice = (text: string, from: number, to: number, insert = "") =>
  text.slice(0, from) + insert + text.slice(to);
const endOf = (text: string, node: SyntaxNode) => text.slice(0, node.to).trimEnd().length;

/** The end of the line that holds a node's last character. */
export const lineEnd = (text: string, node: SyntaxNode) => `${text}\n`.indexOf("\n", endOf(text, node));

const bullet = (item: string) => `- ${indented(item, "  ").trimStart()}`;

/** The parts of a collection in brackets, each on a line of its own, with the comments between them. */
function unbracketed(text: string, collection: SyntaxNode): string {
  const lines: string[] = [];
  for (let part = collection.firstChild; part; part = part.nextSibling) {
    const own = text.slice(part.from, part.to).trim();
    const key = part.name === "Pair" && part.getChild("Key");
    if (part.name === "Comment") lines.push(own);
    else if (part.name === "Item") lines.push(bullet(own));
    else if (key) {
      const value = text.slice(key.to, part.to).replace(/^\s*:/, "");
      lines.push(`${text.slice(key.from, key.to)}: ${indented(value, "  ").trim()}`);
    }
  }
  return lines.join("\n");
}

/** Adds an entry, given as YAML, to the top mapping. */
function withEntry(text: string, root: SyntaxNode | undefined, entry: string): string {
  if (!root) return `${text.trimEnd()}\n${entry}\n`.trimStart();
  if (root.name === "FlowMapping") return splice(text, root.from + 1, root.from + 1, `${entry}, `);
  const at = lineEnd(text, root);
  return splice(text, at, at, `\n${indented(entry, margin(text, root.from))}`);
}

/** Adds items to the end of a list. One of several lines cannot stand in brackets, so those give way to a block. */
export function withItems(text: string, key: "steps" | "http", records: readonly Record<string, unknown>[]): string {
  const written = records.map(yamlOf);
  const [inline, bullets] = [written.join(", "), written.map(bullet).join("\n")];
  const { root, pair, list } = locate(text, key);
  const insert = (at: number, addition: string) => splice(text, at, at, addition);
  if (list?.name === "BlockSequence") {
    return insert(lineEnd(text, list), `\n${indented(bullets, margin(text, list.from))}`);
  }
  const bracketed = root?.name === "FlowMapping";
  if (inline.includes("\n") && bracketed) {
    return withItems(splice(text, root.from, root.to, `\n${unbracketed(text, root)}\n`).trimStart(), key, records);
  }
  if (list && !inline.includes("\n")) {
    const last = list.getChildren("Item").at(-1);
    return last ? insert(last.to, `, ${inline}`) : insert(list.from + 1, inline);
  }
  const items = [list && unbracketed(text, list), bullets].filter(Boolean).join("\n");
  const entry = bracketed ? `${key}: [${inline}]` : `${key}:\n${indented(items, "  ")}`;
  if (!pair) return withEntry(text, root, entry);
  // What stands there and is no list is a mistake of the user's, which the engine points out. It is not overwritten.
  const value = contentOf(pair);
  if (value && !list && !/^(null|~)$/.test(text.slice(value.from, value.to))) return withEntry(text, root, entry);
  const remark = value ? "" : text.slice(pair.from, endOf(text, pair)).replace(/^[^#]*/, "");
  const placed = indented([remark, entry].filter(Boolean).join("\n"), margin(text, pair.from)).trimStart();
  return splice(text, pair.from, value?.to ?? endOf(text, pair), placed);
}

/** Sets a scalar of the top mapping. */
export function withSetting(text: string, key: string, value: string): string {
  const { root, pair } = locate(text, key);
  if (!pair) return withEntry(text, root, `${key}: ${value}`);
  return splice(text, pair.from, contentOf(pair)?.to ?? pair.getChild(":")?.to ?? pair.to, `${key}: ${value}`);
}

/** The scenario as the editor has it, with the line ends that the functions here expect. */
export const scenarioText = (bench: Bench) => bench.editors.scenario.view.state.doc.toString();
