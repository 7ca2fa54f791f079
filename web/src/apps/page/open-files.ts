// Puts files from the user's computer into the editors that they belong in.

import { h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { type Doc, type Input, inputs, readDoc, withoutRecording } from "../../state/doc";
import { holdsList, joined } from "../../state/files";
import { type Notice, notify } from "../../state/state";
import type { Playground } from "./playground";

const largestInput = 64 << 20;

interface Opened {
  name: string;
  text: string;
  role: Input | "template";
}

const specKeys =
  "haproxyConfig|templateSnippets|watchedResources|validationTests|templatingSettings|maps|files|sslCertificates|k8sResources|dataplane|controller";

/** Tells by the keys near the left edge, since a CRD mentions the same words deep in its schema. */
function roleOf(name: string, text: string): Opened["role"] {
  const indent = /^kind: \w*List\b|^\s*\{/m.test(text.slice(0, 200)) || /^items:/m.test(text) ? "[ \\t-]{0,12}" : "";
  const isCrd = /\bkind"?: *"?CustomResourceDefinition\b/.test(text);
  const configKind = new RegExp(
    `^${isCrd ? "" : indent}"?kind"?: *["']?(?:HAProxyTemplate(?:Config|Library)|LynqForm)\\b`,
    "m",
  );
  if (configKind.test(text) || (!isCrd && /^\s*\{[^\n]*"kind": ?"HAProxyTemplateConfig"/.test(text))) return "config";
  if (/^(?:- )?(?:apiVersion|kind):/m.test(text)) return "resources";
  if (new RegExp(`^(?: {2}| {4}|\\t|\\{)?"?(?:${specKeys})"?:`, "m").test(text)) return "config";
  if (/^(?:steps|http|until):/m.test(text)) return "scenario";
  return /\.(?:ya?ml|json)$/i.test(name) || !/\{[{%#]|^(?:global|defaults|frontend|backend)\b/m.test(text)
    ? "resources"
    : "template";
}

/** Reads UTF-8, or the UTF-16 that a redirect in PowerShell writes. */
async function readFile(file: File): Promise<Opened> {
  if (file.size > largestInput) throw new Error("it is larger than the limit of 64 MiB");
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new Error("it could not be read");
  const bytes = new Uint8Array(buffer);
  const [first, second] = bytes;
  const little = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const big = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  const text = new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8").decode(bytes);
  if (text.includes("\0")) throw new Error("it is not text");
  return { name: file.name, text, role: roleOf(file.name, text) };
}

/** An editor that gets no file keeps its text. What the others held stays in its draft. */
export async function openFiles(playground: Playground, files: File[]): Promise<void> {
  const refusals: string[] = [];
  const opened: Opened[] = [];
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    await readFile(file).then(
      (each) => opened.push(each),
      (error: Error) => refusals.push(`${clip(file.name, 80)} was not opened: ${error.message}.`),
    );
  }

  let doc: Doc = withoutRecording(playground.bench.currentDoc());
  const placed: string[] = [];
  for (const input of inputs) {
    const own = opened.filter(({ role }) => role === input);
    if (own.length === 0) continue;
    const held = holdsList(doc, input) ? own : joined(own);
    doc = readDoc({ ...doc, [input]: held, bare: doc.bare && input !== "config" });
    placed.push(`${input}: ${clip(own.map(({ name }) => name).join(", "), 200)}`);
  }
  for (const { name, text } of opened.filter(({ role }) => role === "template")) {
    if (placed.length > 0) refusals.push(`${clip(name, 80)} was not opened: a bare template must be opened by itself.`);
    else {
      doc = readDoc({ ...doc, config: [{ name, text }], bare: true });
      placed.push(`template: ${clip(name, 200)}`);
    }
  }

  const refused: Notice[] =
    refusals.length > 0 ? [{ key: "refused", tone: "warning", text: clip(refusals.join(" "), 600) }] : [];
  if (placed.length === 0) {
    for (const notice of refused) playground.bench.store.dispatch(notify(notice));
    return;
  }
  const title = (opened.find(({ role }) => role === "config") ?? opened[0])?.name ?? "Untitled";
  const told: Notice = { key: "opened", tone: "info", text: `Opened as ${placed.join("; ")}.` };
  playground.open({ doc, title, notices: [told, ...refused] }, true);
}

export function chooseFiles(playground: Playground): void {
  const picker = h("input", {
    type: "file",
    multiple: true,
    onchange: () => openFiles(playground, [...(picker.files ?? [])]),
  });
  picker.click();
}
