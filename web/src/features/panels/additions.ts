// What "Complete as a cluster would" added to the objects, and the buttons that copy it into the editor.

import { button } from "../../base/ui/buttons";
import { type Child, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import type { CompleteAdditions, ExplainReport } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { fixButton } from "../../kit/links";
import type { Doc } from "../../state/doc";

/** Adds documents at the end of the last file of resources, as one step to undo. */
function append(bench: Bench, doc: Doc, documents: readonly string[]): void {
  const last = doc.resources.at(-1);
  if (!last) return;
  const lines = last.text.split("\n");
  const end = { file: last.name, line: lines.length, column: [...(lines.at(-1) ?? "")].length + 1 };
  const text = (end.column > 1 ? "\n" : "") + documents.map((each) => `---\n${each}`).join("");
  bench.applyFix({ title: "Copy into the editor", edits: [{ ...end, text }] }, doc);
}

export function additions(bench: Bench, doc: Doc, { madeFor, text, fields = [], fix }: CompleteAdditions): HTMLElement {
  const lines = fields.map(({ path, value }) => (value ? `+ ${path}: ${value}` : `- ${path}`));
  const copy = text
    ? button("Copy into the editor", () => append(bench, doc, [text]), { icon: "fix", class: "button fix" })
    : fix && fixButton(bench, fix, doc);
  return h(
    "details",
    { class: "additions" },
    h(
      "summary",
      { class: "small muted centred" },
      icon("chevron"),
      madeFor ? `Made up for ${madeFor}` : `${count(fields.length, "field")} completed`,
    ),
    h("pre", { class: "mono small" }, text ?? lines.join("\n")),
    copy,
  );
}

/** Says how many objects were made up, and offers to copy them all. */
export function madeUpSummary(bench: Bench, doc: Doc, { total, madeUp }: ExplainReport): Child {
  if (!madeUp) return undefined;
  const copyAll = async () => {
    const page = { offset: total - madeUp, limit: madeUp };
    const report = (await bench.ask("made up", { op: "inspect", want: { explain: true }, page }, doc))?.explain;
    if (report)
      append(
        bench,
        doc,
        report.objects.flatMap(({ added }) => added?.text ?? []),
      );
  };
  return h(
    "div",
    { class: "entry row wraps centred" },
    `Completion made up ${count(madeUp, "object")}.`,
    button("Copy made-up objects into the editor", copyAll),
  );
}
