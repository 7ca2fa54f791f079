import { type Child, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { ExplainAbsence } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { fixButton, placeLink } from "../../kit/links";
import type { Doc } from "../../state/doc";

/** Keys as a template passes them. */
export function keyList(keys: readonly string[]): string {
  return keys.map((key) => JSON.stringify(clip(key, 200))).join(", ");
}

/** The engine's explanations are clauses, to follow a colon in its text report. */
export function sentence(clause: string): string {
  const text = clip(clause, 1000);
  return text
    .replace(/^(it|its|no|the|a|an|there|nothing|this)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/(?<![.?])$/, ".");
}

/** Why keys found nothing, the nearest that would find something, and what would mend it. */
export function absence(bench: Bench, doc: Doc, { message, nearest = [], object, fixes = [] }: ExplainAbsence): Child {
  return [
    h("p", {}, sentence(message), object && [" ", placeLink(bench, object, undefined, doc)]),
    nearest.length > 0 &&
      h(
        "div",
        { class: "row wraps" },
        h("span", { class: "muted small" }, "Nearest keys"),
        nearest.map((keys) => h("code", { class: "chip" }, keyList(keys))),
      ),
    fixes.length > 0 &&
      h(
        "div",
        { class: "row wraps" },
        fixes.map((fix) => fixButton(bench, fix, doc)),
      ),
  ];
}
