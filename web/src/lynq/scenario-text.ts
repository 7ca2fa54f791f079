// Adds and removes steps in the scenario's text, and leaves the rest of it as the user wrote it.

import { yamlLanguage } from "@codemirror/lang-yaml";
import type { SyntaxNode } from "@lezer/common";
import { offsetOf } from "../editor/positions";
import type { Place } from "../engine/protocol";
import { type Doc, isRecord } from "../state/doc";
import { edit, notify } from "../state/state";
import type { Bench } from "../workbench/bench";

/** Data as one line of YAML, which is valid in a block list and in brackets alike. */
function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (!isRecord(value)) {
    const bare = typeof value === "string" && /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i.test(value);
    return bare ? value : JSON.stringify(value);
  }
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${entries.map(([key, field]) => `${flow(key)}: ${flow(field)}`).join(", ")}}`;
}

/** The scenario's top mapping, its `steps` entry and that entry's list, as far as they exist. */
function locate(text: string): { root?: SyntaxNode; pair?: SyntaxNode; list?: SyntaxNode } {
  const documents = yamlLanguage.parser.parse(text).topNode.getChildren("Document");
  const [root] = documents.flatMap((each) => each.getChild("BlockMapping") ?? each.getChild("FlowMapping") ?? []);
  const pair = root?.getChildren("Pair").find(({ from, to }) => /^["']?steps["']?\s*:/.test(text.slice(from, to)));
  return { root, pair, list: pair?.getChild("BlockSequence") ?? pair?.getChild("FlowSequence") ?? undefined };
}

const lineStart = (text: string, at: number) => text.lastIndexOf("\n", at - 1) + 1;
const margin = (text: string, at: number) => " ".repeat(at - lineStart(text, at));
const splice = (text: string, from: number, to: number, insert = "") => text.slice(0, from) + insert + text.slice(to);

/** The end of the line that holds a node's last character. */
function lineEnd(text: string, node: SyntaxNode): number {
  return `${text}\n`.indexOf("\n", text.slice(0, node.to).trimEnd().length);
}

function withStep(text: string, step: string): string {
  const { root, pair, list } = locate(text);
  const insert = (at: number, addition: string) => splice(text, at, at, addition);
  if (list?.name === "BlockSequence") return insert(lineEnd(text, list), `\n${margin(text, list.from)}- ${step}`);
  if (list) {
    const last = list.getChildren("Item").at(-1);
    return last ? insert(last.to, `, ${step}`) : insert(list.from + 1, step);
  }
  if (pair) return splice(text, pair.from, text.slice(0, pair.to).trimEnd().length, `steps: [${step}]`);
  if (root?.name === "FlowMapping") return insert(root.from + 1, `steps: [${step}], `);
  if (!root) return `${text.trimEnd()}\nsteps:\n  - ${step}\n`.trimStart();
  const indent = margin(text, root.from);
  return insert(lineEnd(text, root), `\n${indent}steps:\n${indent}  - ${step}`);
}

function withoutStep(text: string, offset: number): string | undefined {
  const { list } = locate(text);
  const items = list?.getChildren("Item") ?? [];
  const index = items.findIndex(({ from, to }) => from <= offset && offset < to);
  const item = items[index];
  if (!item) return undefined;
  if (list?.name === "FlowSequence") {
    const [before, after] = [items[index - 1], items[index + 1]];
    return after ? splice(text, item.from, after.from) : splice(text, before?.to ?? item.from, list.to - 1);
  }
  return splice(text, lineStart(text, text.lastIndexOf("-", item.from)) - 1, lineEnd(text, item));
}

export function addStep(bench: Bench, step: Record<string, unknown>): void {
  const text = bench.editors.scenario.view.state.doc.toString();
  bench.store.dispatch(edit({ scenario: withStep(text, flow(step)) }));
}

/** `doc` is the document that `place` refers to. */
export function removeStep(bench: Bench, doc: Doc, place: Place): void {
  const editor = bench.editors.scenario;
  const text = editor.view.state.doc;
  const scenario = editor.shows(doc.scenario) && withoutStep(text.toString(), offsetOf(text, place.line, place.column));
  if (scenario) bench.store.dispatch(edit({ scenario }));
  else bench.store.dispatch(notify({ key: "fix", tone: "info", text: "That step was not found: remove it by hand." }));
}
