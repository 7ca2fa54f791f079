// Draws a migration report.

import { type Child, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { MigrationFinding, MigrationObject, MigrationResult, MigrationSource } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";

type Status = MigrationFinding["status"];

const looks: Record<Status, { tone: string; meaning: string }> = {
  supported: { tone: "ok", meaning: "Behaves as before" },
  different: { tone: "warning", meaning: "Has an effect, but not quite the same one" },
  dropped: { tone: "error", meaning: "Is accepted and does nothing" },
  fails: { tone: "error", meaning: "Makes the render fail" },
  unknown: { tone: "", meaning: "Is not in the table" },
};

export const keyOf = (finding: MigrationFinding) => finding.annotation ?? finding.key ?? "";

function badge(status: Status, n?: number): Child {
  const { tone, meaning } = looks[status];
  return h("span", { class: `badge ${tone}`, title: meaning }, n ? `${n.toLocaleString("en")} ${status}` : status);
}

function badges(counts: MigrationResult["counts"]): Child {
  return (Object.keys(looks) as Status[]).map((status) => Boolean(counts[status]) && badge(status, counts[status]));
}

/** A note's only markup is code spans and links to the web. */
function noteParts(note: string): Child {
  return note.split(/(`[^`]+`|\[[^[\]]+\]\(https?:\/\/[^()\s]+\))/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return h("code", {}, part.slice(1, -1));
    const [words = "", href] = part.slice(1, -1).split("](");
    return h("a", { href, target: "_blank", rel: "noopener noreferrer" }, noteParts(words));
  });
}

/** `visit` is called with the finding whose key was clicked. */
export function drawReport(bench: Bench, report: MigrationResult, visit: (finding: MigrationFinding) => void): Child {
  function keyButton(finding: MigrationFinding, kind: "link" | "chip"): Child {
    const key = keyOf(finding);
    const props = {
      type: "button",
      class: kind === "chip" ? "link mono chip" : "link mono",
      title: clip(kind === "chip" && finding.note ? `${key}: ${finding.note}` : key, 500),
      "data-key": `${finding.place.file}:${finding.place.line}:${key}`,
      onclick: () => visit(finding),
    };
    // The heading of the source stands for the prefix.
    return h("button", props, clip(finding.annotation?.replace(/^[^/]*\/(?=.)/, "") ?? key, 120));
  }

  function findingRow(finding: MigrationFinding): Child {
    const { key, value, status, note, setting, problem } = finding;
    const shownValue = key !== undefined && h("code", { class: "muted" }, clip(value, 80));
    return h(
      "div",
      { class: "finding", "data-testid": "finding" },
      badge(status),
      h("div", { class: "row wraps" }, keyButton(finding, "link"), shownValue),
      note && h("p", {}, noteParts(note)),
      setting && h("p", {}, h("span", { class: "muted" }, "In HAPTIC: "), noteParts(setting)),
      problem && h("p", { class: "refused" }, problem),
    );
  }

  function objectEntry(object: MigrationObject): Child {
    const { findings } = object;
    // HAPTIC does not read the ConfigMap, so even a supported key of it has to be carried over.
    const isSettled = (each: MigrationFinding) => each.status === "supported" && each.annotation && !each.problem;
    const settled = findings?.filter(isSettled) ?? [];
    const open = findings?.filter((each) => !isSettled(each)) ?? [];
    const chips = paged(settled, (each) => keyButton(each, "chip"));
    return h(
      "div",
      { class: "entry stack" },
      h(
        "div",
        { class: "row wraps" },
        h("strong", {}, placeLink(bench, object.place, objectName(object))),
        object.class && h("span", { class: "muted small" }, `class ${clip(object.class, 80)}`),
        findings?.length === 0 && !object.problem && h("span", { class: "muted small" }, "No key to classify"),
      ),
      object.problem && h("p", { class: "refused" }, object.problem),
      paged(open, findingRow),
      settled.length > 0 &&
        h("div", { class: "finding" }, badge("supported", settled.length), h("div", { class: "row wraps" }, chips)),
    );
  }

  function sourceSection({ source, counts, advice, ingresses, configMaps }: MigrationSource): Child {
    return h(
      "section",
      {},
      h("h2", { class: "section-title" }, source, report.sources.length > 1 && badges(counts)),
      advice && ingresses.length > 0 && h("p", { class: "entry muted small" }, noteParts(advice)),
      paged(ingresses, objectEntry, 50),
      paged(configMaps, objectEntry, 50),
    );
  }

  function remainder(title: string, objects: MigrationObject[] = []): Child {
    return (
      objects.length > 0 &&
      h("section", {}, h("h2", { class: "section-title" }, title), paged(objects, objectEntry, 20))
    );
  }

  return [
    summary(bench, report),
    report.sources.map(sourceSection),
    remainder("Ingresses of none of these controllers", report.unattributed),
    remainder("Not classified: annotations on other objects than Ingresses", report.unclassified),
  ];
}

function summary(bench: Bench, report: MigrationResult): Child {
  const totals = [
    count(report.totalIngresses, "Ingress", "Ingresses"),
    count(report.checkedAnnotations, "annotation"),
    report.totalConfigMaps > 0 && count(report.checkedConfigMapKeys, "ConfigMap key"),
  ];
  // What else is said of the resources is in the list of problems already.
  const problems = report.diagnostics.filter((each) => each.severity === "error" || each.class === "config");
  const isEmpty = report.sources.length === 0 && problems.length === 0;
  return h(
    "div",
    { class: "entry stack", "data-testid": "summary" },
    h("div", { class: "row wraps" }, h("strong", {}, totals.filter(Boolean).join(", ")), badges(report.counts)),
    h(
      "p",
      {},
      report.verdict,
      isEmpty && " Paste the Ingresses and the ConfigMap of your controller into the resources.",
    ),
    paged(problems, (each) => h("p", { class: "refused" }, clip(each.message, 400), " ", placeLink(bench, each)), 3),
    h("p", { class: "muted small" }, clip(report.table.sentence, 400)),
  );
}
