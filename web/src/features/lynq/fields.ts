// The comparison of template, live object and result.

import { button } from "../../base/ui/buttons";
import { type Child, fill, h, isRepeat, type Props } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { LynqEntry, LynqField } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";
import { yamlLines } from "../../kit/output/yaml-text";
import type { Mount } from "../../kit/panel";
import { type Row, rowsOf } from "./field-tree";
import { frame, placeholder } from "./frame";
import { type Moment, watchMoment } from "./moment";
import { togglePath } from "./toggle-path";
import { describeManager, sameValue, sentence, stateBadge, states, valueText, verdictBadges } from "./wording";

const defaultPolicies = ["WhenNeeded", "Stuck", "Delete", "apply"];

const differs = ({ state, live, result }: LynqField) =>
  (state !== "synced" && state !== "unmanaged") || !sameValue(live, result);

/** An entry with more fields than this shows at first only those that differ. */
const mostUnfolded = 6;

function valueCell(value: unknown, props: Props, extra?: Child): HTMLElement {
  const text = typeof value === "object" ? yamlLines(value).join("\n") : value !== undefined && valueText(value);
  const shown = text === false ? h("span", { class: "muted" }, "–") : h("span", { class: "mono" }, clip(text, 400));
  return h("div", { role: "cell", ...props, class: `lynq-cell ${props.class ?? ""}` }, shown, extra);
}

function valueCells(field: LynqField): Child {
  const { template, live, result, asLynq } = field;
  if (!differs(field) && asLynq === undefined && sameValue(template, result)) {
    return valueCell(
      result,
      { class: "alike", "aria-colspan": 3 },
      h("span", { class: "small muted" }, "in all three"),
    );
  }
  const overruled = (value: unknown) => value !== undefined && field.state !== "drifted" && !sameValue(value, result);
  return [
    valueCell(template, { class: overruled(template) ? "overruled" : "" }),
    valueCell(live, { class: overruled(live) ? "overruled" : "" }),
    valueCell(
      result,
      { class: result !== undefined && differs(field) ? "notable" : "" },
      asLynq !== undefined &&
        h("span", { class: "lynq-otherwise small warning" }, `Lynq's code sends ${clip(valueText(asLynq), 200)}`),
    ),
  ];
}

function stateCell({ state, owners = [] }: LynqField): HTMLElement {
  return h(
    "div",
    { role: "cell", class: "lynq-state" },
    stateBadge(state),
    owners.map((owner) => h("span", { class: "muted", title: describeManager(owner) }, clip(owner.name, 130))),
  );
}

function drawRow(bench: Bench, moment: Moment, entry: LynqEntry, { depth, segments, field }: Row): HTMLElement {
  const controls = segments.map(({ label, path: own }, index) => {
    const last = index === segments.length - 1;
    const text = clip(index === 0 || label.startsWith("[") ? label : `.${label}`, 200);
    const path = (last && field?.ignoredBy) || own;
    if (!path) return h("span", {}, text);
    const listed = entry.ignoreFields?.includes(path) ?? false;
    const control: HTMLElement = h(
      "button",
      {
        type: "button",
        class: last ? "lynq-key last" : "lynq-key",
        "data-key": `${entry.id} ${own}`,
        "aria-pressed": String(listed),
        title: listed ? `Take ${path} off ignoreFields` : `Add ${path} to ignoreFields`,
        onclick: () => {
          togglePath(bench, moment, entry, path);
          control.focus({ preventScroll: true });
        },
      },
      text,
    );
    return control;
  });
  const row = h(
    "div",
    {
      role: "row",
      class: field ? `lynq-row ${states[field.state].tone}` : "lynq-row heading",
      "data-state": field?.state,
      "data-path": field?.path,
      // The whole row of a field is its button, except while a value is being selected.
      onclick: (event) => {
        const plain = !isRepeat(event) && event.target instanceof Element && !event.target.closest("button");
        if (field && plain && getSelection()?.isCollapsed !== false) controls.at(-1)?.closest("button")?.click();
      },
    },
    h("div", { role: "rowheader", class: "lynq-name mono" }, controls, segments.at(-1)?.path && icon("pin")),
    field && [valueCells(field), stateCell(field)],
  );
  row.style.setProperty("--depth", String(Math.min(depth, 8)));
  return row;
}

function drawHead(bench: Bench, moment: Moment, entry: LynqEntry): HTMLElement {
  const place = moment.result.form?.entries.find(({ id }) => id === entry.id)?.place;
  const policies = Object.entries(entry.policies ?? {}).filter(([, value]) => !defaultPolicies.includes(value));
  return h(
    "div",
    { class: "lynq-entry-head" },
    h(
      "div",
      { class: "row wraps" },
      h("strong", {}, objectName(entry.object)),
      verdictBadges(entry),
      h("span", { class: "grow" }),
      policies.map(([name, value]) => h("code", { class: "chip muted" }, `${name}: ${value}`)),
      h("span", { class: "small muted" }, "entry ", placeLink(bench, place, clip(entry.id, 80))),
    ),
    entry.message && h("p", { class: "message small" }, sentence(entry.message)),
  );
}

/** `unfolded` holds the ids of the entries that show every field. */
function drawEntry(bench: Bench, moment: Moment, entry: LynqEntry, unfolded: Set<string>): HTMLElement {
  const fields = entry.fields ?? [];
  const differing = fields.filter(differs);
  const quiet = fields.length - differing.length;
  const folds = fields.length > mostUnfolded && differing.length > 0 && quiet > 0;
  const columns = ["Field · click to ignore", "Template", "Live", "Result", "State and owners"];
  const section = h("section", {});

  function toggleFold() {
    if (!unfolded.delete(entry.id)) unfolded.add(entry.id);
    draw();
  }

  function draw() {
    const folded = folds && !unfolded.has(entry.id);
    const label = `${folded ? "Show" : "Hide"} ${count(quiet, "unchanged field")}`;
    const heading = columns.map((name) => h("div", { role: "columnheader" }, name));
    fill(
      section,
      drawHead(bench, moment, entry),
      fields.length > 0 &&
        h(
          "div",
          { role: "table", "aria-label": `Fields of ${objectName(entry.object)}` },
          h("div", { role: "row", class: "lynq-row columns" }, heading),
          paged(rowsOf(folded ? differing : fields), (row) => drawRow(bench, moment, entry, row), 200),
        ),
      folds && h("div", { class: "entry" }, button(label, toggleFold, { class: "link small", "data-key": entry.id })),
    );
  }
  draw();
  return section;
}

export const fieldsPanel: Mount = (host, bench, signal) => {
  const unfolded = new Set<string>();
  const body = h("div", { "data-testid": "output" });
  // The bars scroll away with the table, as a small screen has no room for both.
  const scroller = { class: "scroll lynq-fields", role: "group", "aria-label": "Fields", tabindex: 0 };
  fill(host, h("div", scroller, frame(bench, signal), body));
  watchMoment(bench, signal, (moment) => {
    if (!moment) return fill(body, placeholder(bench));
    const { action, title, note, problem, entries } = moment.step;
    fill(
      body,
      (action !== "reconcile" || note) &&
        h("p", { class: "entry" }, clip(title, 300), note && h("span", { class: "muted" }, ` · ${clip(note, 1000)}`)),
      problem && h("p", { class: "notice warning" }, icon("warning"), sentence(problem)),
      entries.length === 0 && h("p", { class: "empty" }, "The form has no entries."),
      paged(entries, (entry) => drawEntry(bench, moment, entry, unfolded), 20),
    );
  });
};
