// The secrets of the work that is shared: finding them, and listing them in the dialog.

import { fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { paged } from "../../base/ui/paged";
import type { RedactItem, RedactReport } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { type Doc, inputs } from "../../state/doc";
import { filesOf, withTexts } from "../../state/files";

/** Searches the files of every input, whatever the mode makes of them. Gives null if the engine fails. */
export async function findSecrets(bench: Bench, doc: Doc): Promise<RedactReport | null> {
  const resources = inputs.filter((input) => input !== "config").flatMap((input) => filesOf(doc, input));
  const texts = { config: [...doc.config], resources, values: doc.values, bareTemplate: doc.bare };
  const result = await bench.engine.run({ op: "redact", ...texts }).catch(() => undefined);
  return result?.redacted ?? null;
}

export function withoutSecrets(doc: Doc, { files, values = {}, replaced = [] }: RedactReport): Doc {
  return { ...withTexts(doc, files), values, replaced: doc.replaced + replaced.length };
}

const warning = (...text: string[]) =>
  h("p", { class: "row warning share-warning" }, icon("warning"), h("span", {}, text));

const placeOf = ({ file, line }: RedactItem) => (file ? `${file}${line ? `:${line}` : ""}: ` : "");

/** `report` is undefined while the engine looks, and null if it could not. */
export function secretList(report: RedactReport | null | undefined, keep: boolean, onKeep: (keep: boolean) => void) {
  if (report === undefined) return h("p", { class: "muted" }, "Looking for secrets…");
  const heading = h("h3", { "aria-live": "polite" });
  const box = h("input", { type: "checkbox", checked: keep, onchange: () => onKeep(box.checked) });
  const choice = (label: string) => h("label", { class: "row" }, box, label);
  if (!report) return [warning("The engine could not look for secrets."), choice("Share my texts as they are")];

  const { replaced = [], warnings = [], unsearched } = report;
  const values = count(replaced.length, "secret value");
  const drawHeading = () => {
    heading.classList.toggle("warning", box.checked);
    fill(heading, box.checked ? `${values} left in what you share` : `${values} to be replaced with placeholders`);
  };
  box.addEventListener("change", drawHeading);
  drawHeading();
  const entry = (item: RedactItem) =>
    h("div", {}, h("span", { class: "mono muted" }, placeOf(item)), clip(item.what, 200));
  const list = (label: string, ...items: Parameters<typeof paged<RedactItem>>) =>
    h("div", { class: "share-secrets small", tabindex: 0, role: "group", "aria-label": label }, paged(...items));
  return [
    warnings.length > 0 && list("Warnings", warnings, (item) => warning(placeOf(item), clip(item.what, 200))),
    replaced.length > 0 && [heading, list("Secret values", replaced, entry), choice("Keep the real values")],
    h("p", { class: "muted" }, replaced.length + warnings.length === 0 && "No credential was recognised. ", unsearched),
  ];
}
