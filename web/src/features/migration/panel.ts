// The Migration tab: what HAPTIC makes of another controller's keys. It asks for no render, so it works when that fails.

import { iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import type { MigrationFinding, MigrationResult } from "../../engine/protocol";
import type { Mount } from "../../kit/panel";
import { listPane } from "../panels/list-pane";
import { configsWithTable } from "./offer";
import { drawReport, keyOf } from "./report";

function occurrences(report: MigrationResult, key: string): MigrationFinding[] {
  const objects = report.sources.flatMap(({ ingresses, configMaps }) => [...ingresses, ...configMaps]);
  return objects.flatMap(({ findings = [] }) => findings.filter((each) => keyOf(each) === key));
}

export const migrationPanel: Mount = (host, bench, signal) => {
  const { store } = bench;
  const stale = h("span", { class: "badge warning", hidden: true }, "Stale: from an earlier text");
  const stepper = h("span", { class: "row", "data-testid": "occurrences" });
  const body = listPane(host, "Migration", "What HAPTIC makes of another controller's keys", stale, stepper);
  body.classList.add("migration");
  fill(body, h("p", { class: "empty" }, "Looking at the annotations…"));
  let report: MigrationResult | undefined;
  let asked = 0;

  function visit(finding: MigrationFinding, focus = true) {
    bench.reveal(finding.place, focus);
    const all = report ? occurrences(report, keyOf(finding)) : [];
    const index = all.indexOf(finding);
    // The focus stays on an arrow, for the next step.
    const step = (by: number) => () => visit(all.at((index + by) % all.length) ?? finding, false);
    fill(
      stepper,
      all.length > 1 && [
        h("span", { class: "muted small" }, `${index + 1} of ${all.length.toLocaleString("en")}`),
        iconButton("up", "Previous occurrence of the key", step(-1), { "data-key": "previous", "data-repeats": true }),
        iconButton("down", "Next occurrence of the key", step(1), { "data-key": "next", "data-repeats": true }),
      ],
    );
  }

  async function classify() {
    const turn = ++asked;
    const { doc } = store.state;
    const question = { op: "migrate", config: configsWithTable(doc.config), bundledSchemas: false } as const;
    const answer = await bench.ask("migration", question, doc);
    if (signal.aborted || turn !== asked) return;
    stale.hidden = Boolean(answer) || !report;
    if (!answer && report) return;
    fill(stepper);
    // A chart that cannot be opened gives its errors alone.
    report = answer?.table && answer;
    const reason = answer?.diagnostics[0]?.message ?? "the run was stopped, or could not start.";
    fill(body, report ? drawReport(bench, report, visit) : h("p", { class: "empty" }, `There is no report: ${reason}`));
  }

  store.watch(
    signal,
    ({ doc, run }) => [
      doc.resources,
      doc.namespace,
      doc.chartArchive,
      configsWithTable(doc.config).length > 0 && doc.config,
      run === "halted",
    ],
    classify,
  );
};
