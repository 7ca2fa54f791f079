// The verdict on a change, as the bar, the Diff tab and the timeline show it.

import { type Child, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import type { ReloadDecision, ReloadReasonPlace } from "../../engine/protocol";

/** Opens the place that a reason is about. */
export type Follow = (place: ReloadReasonPlace) => void;

export function verdictBadge({ verdict, unchanged }: ReloadDecision): HTMLElement {
  const [label, tone, title] =
    verdict === "reload"
      ? ["Reload", "warning", "HAProxy reloads"]
      : verdict === "runtime"
        ? ["No reload", "ok", "HAProxy takes the change through its runtime API"]
        : unchanged
          ? ["No change", "", "No file changes"]
          : ["No reload", "ok", "Files are written, and the running HAProxy is not told"];
  return h("span", { class: `badge ${tone}`, title }, label);
}

/** "kind × count" for each kind of operation, in order of first appearance. */
export function opCounts({ ops }: ReloadDecision): string {
  const counts = new Map<string, number>();
  for (const { kind } of ops) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].map(([kind, times]) => `${kind} × ${times.toLocaleString("en")}`).join(", ");
}

function drawReason(reason: string, place: ReloadReasonPlace = {}, follow?: Follow): HTMLElement {
  const label = place.file && clip(`${place.file}${place.line ? `:${place.line}` : ""}`, 120);
  const link = follow
    ? h("button", { type: "button", class: "link mono", onclick: () => follow(place) }, label)
    : h("code", { class: "muted" }, label);
  return h(
    "div",
    { class: "entry" },
    place.note && [h("span", { class: "badge" }, "note"), " "],
    reason,
    " ",
    label && link,
  );
}

/** The reasons and the operations, each under its heading. */
export function drawDecision(decision: ReloadDecision, follow?: Follow): Child {
  const { reasons, reasonPlaces, omittedReasons = 0, ops } = decision;
  const title = (text: string) => h("h3", { class: "section-title" }, text);
  if (reasons.length + ops.length === 0) {
    const text = decision.unchanged ? "No file changes." : "Files are written, and the running HAProxy is not told.";
    return h("p", { class: "entry muted" }, text);
  }
  return [
    reasons.length > 0 && title(count(reasons.length + omittedReasons, "reason")),
    reasons.map((reason, index) => drawReason(reason, reasonPlaces[index], follow)),
    omittedReasons > 0 &&
      h("p", { class: "more muted" }, `${count(omittedReasons, "more is", "more are")} not listed.`),
    ops.length > 0 && title(count(ops.length, "runtime operation")),
    paged(
      ops,
      ({ text, value }) => h("div", { class: "entry mono" }, clip(`${text} ${value ?? ""}`.trimEnd(), 400)),
      20,
    ),
  ];
}
