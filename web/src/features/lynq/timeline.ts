// Every step at a glance: what Lynq did, what changed in the cluster, and the notes.

import { iconButton } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { LynqEntry, LynqField, LynqStep } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { fixButton, placeLink } from "../../kit/links";
import type { Mount } from "../../kit/panel";
import { removeStep } from "../scenario/remove";
import { frame, placeholder } from "./frame";
import { chooseStep, type Moment, watchMoment } from "./moment";
import { clock, fieldName, sameValue, sentence, stateBadge, stepTone, valueText, verdictBadges } from "./wording";

const mostChanges = 6;

function changesOf({ outcome, fields = [] }: LynqEntry): LynqField[] {
  if (outcome === "deleted") return [];
  if (outcome === "created") return fields.filter((field) => field.ignoredBy);
  const acted = outcome === "applied" || outcome === "conflict";
  const notable = ({ state, template, result }: LynqField) => state !== "unmanaged" && !sameValue(template, result);
  return fields.filter((field) => !sameValue(field.live, field.result) || (acted && notable(field)));
}

function drawChange(field: LynqField): HTMLElement {
  const text = (value: unknown) => (value === undefined ? "nothing" : clip(valueText(value), 80));
  const moved = !sameValue(field.live, field.result) && field.live !== undefined;
  return h(
    "div",
    { class: "row wraps small" },
    stateBadge(field.state),
    h("code", {}, clip(fieldName(field.labels).replace("spec.template.spec.", ""), 200)),
    h(
      "code",
      {},
      moved && h("span", { class: "muted" }, `${text(field.live)} → `),
      h("strong", {}, text(field.result)),
    ),
    h("span", { class: "muted" }, clip((field.owners ?? []).map(({ name }) => name).join(", "), 200)),
  );
}

function drawEntry(bench: Bench, moment: Moment, entry: LynqEntry): Child {
  const changes = changesOf(entry);
  if (entry.outcome === "idle" && changes.length === 0 && !entry.message) return false;
  return h(
    "div",
    { class: "stack lynq-happening" },
    h("div", { class: "row wraps small" }, objectName(entry.object), verdictBadges(entry)),
    entry.message && h("p", { class: "message small muted" }, sentence(entry.message)),
    changes.slice(0, mostChanges).map(drawChange),
    changes.length > mostChanges &&
      h("span", { class: "small muted" }, count(changes.length - mostChanges, "more field")),
    entry.notes
      ?.filter((note) => note.guide)
      .map((note) =>
        h(
          "details",
          { class: "small" },
          h("summary", { class: "muted" }, icon("chevron"), "Lynq's guide and code differ here"),
          h(
            "div",
            { class: "stack" },
            h("p", { class: "message" }, `${clip(note.message, 1000)}.`),
            note.fixes &&
              h(
                "div",
                { class: "row wraps" },
                note.fixes.map((fix) => fixButton(bench, fix, moment.doc)),
              ),
          ),
        ),
      ),
  );
}

function drawStep(bench: Bench, moment: Moment, step: LynqStep, index: number): HTMLElement {
  const { place } = step;
  return h(
    "div",
    { class: `lynq-moment ${stepTone(step)} ${index === moment.index ? "current" : ""}` },
    h("time", { class: "mono muted" }, clock(step.atMs)),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row" },
        h(
          "button",
          {
            type: "button",
            class: "link lynq-title",
            "data-key": `moment ${index}`,
            onclick: () => chooseStep(bench, index),
          },
          clip(step.title, 300),
        ),
        step.conditions && h("span", { class: "small muted" }, `node ${step.conditions.join(", ")}`),
        h("span", { class: "grow" }),
        place
          ? placeLink(bench, place, `line ${place.line}`)
          : index > 0 && h("span", { class: "small muted" }, "automatic"),
        place && iconButton("trash", `Remove step ${index + 1}`, () => removeStep(bench, moment.doc, place)),
      ),
      step.note && h("p", { class: "message small muted" }, clip(step.note, 1000)),
      step.problem &&
        h("p", { class: "outcome warning small" }, icon("warning"), h("span", {}, sentence(step.problem))),
      step.entries.slice(0, 50).map((entry) => drawEntry(bench, moment, entry)),
    ),
  );
}

export const timelinePanel: Mount = (host, bench, signal) => {
  const body = h("div", {
    class: "scroll",
    role: "group",
    "aria-label": "Timeline",
    "data-testid": "panel",
    tabindex: 0,
  });
  fill(host, frame(bench, signal), body);
  watchMoment(bench, signal, (moment) => {
    if (!moment) return fill(body, placeholder(bench));
    fill(
      body,
      paged(moment.steps, (step, index) => drawStep(bench, moment, step, index), 50),
      moment.steps.length === 1 &&
        h("p", { class: "empty" }, "Add a step to see what Lynq does after someone else's change, or the form's."),
    );
  });
};
