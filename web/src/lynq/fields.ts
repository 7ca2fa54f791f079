// The comparison of template, live object and result.

import type { LynqEntry, LynqField, LynqState } from "../engine/protocol";
import type { Mount } from "../panels/panel";
import { button } from "../ui/buttons";
import { type Child, fill, h } from "../ui/dom";
import { clip } from "../ui/format";
import { icon } from "../ui/icons";
import { objectName } from "../ui/object-name";
import { paged } from "../ui/paged";
import type { Bench } from "../workbench/bench";
import { placeLink } from "../workbench/links";
import { type Row, rowsOf } from "./field-tree";
import { frame, placeholder } from "./frame";
import { type Moment, momentOf, watchMoment } from "./moment";
import { togglePath } from "./toggle-path";
import { describeManager, sameValue, sentence, stateBadge, states, valueText, verdictBadges } from "./wording";

const defaultPolicies = ["WhenNeeded", "Stuck", "Delete", "apply"];

const differs = ({ state, live, result }: LynqField) =>
  (state !== "synced" && state !== "unmanaged") || !sameValue(live, result);

function valueCell(value: unknown, classes: string, extra?: Child): HTMLElement {
  const text = value === undefined ? h("span", { class: "muted" }, "–") : clip(valueText(value), 400);
  return h("div", { role: "cell", class: `lynq-cell mono ${classes}` }, h("span", {}, text), extra);
}

function fieldCells(field: LynqField): Child {
  const { template, live, result, asLynq, owners = [] } = field;
  const overruled = (value: unknown) => (value === undefined || sameValue(value, result) ? "" : "overruled");
  return [
    valueCell(template, overruled(template)),
    valueCell(live, overruled(live)),
    valueCell(
      result,
      result !== undefined && differs(field) ? "notable" : "",
      asLynq !== undefined &&
        h("span", { class: "lynq-otherwise warning" }, `Lynq's code: ${clip(valueText(asLynq), 200)}`),
    ),
    h(
      "div",
      { role: "cell", class: "lynq-state" },
      stateBadge(field.state),
      owners.map((owner) =>
        h("span", { class: "muted ellipsis", title: describeManager(owner) }, clip(owner.name, 130)),
      ),
    ),
  ];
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
      onclick: ({ target }) => {
        const plain = target instanceof Element && !target.closest("button");
        if (field && plain && getSelection()?.isCollapsed !== false) controls.at(-1)?.closest("button")?.click();
      },
    },
    h("div", { role: "rowheader", class: "lynq-name mono" }, controls, segments.at(-1)?.path && icon("pin")),
    field && fieldCells(field),
  );
  row.style.setProperty("--depth", String(Math.min(depth, 8)));
  return row;
}

function drawEntry(bench: Bench, moment: Moment, entry: LynqEntry, onlyDifferences: boolean): HTMLElement {
  const fields = entry.fields ?? [];
  const rows = rowsOf(onlyDifferences ? fields.filter(differs) : fields);
  const place = moment.result.form?.entries.find(({ id }) => id === entry.id)?.place;
  const policies = Object.entries(entry.policies ?? {}).filter(([, value]) => !defaultPolicies.includes(value));
  const tally = (Object.keys(states) as LynqState[]).map((state) => {
    const found = fields.filter((field) => field.state === state).length;
    return found > 0 && stateBadge(state, found);
  });
  const columns = ["Field", "Template", "Live", "Result", "State and owners"];
  return h(
    "section",
    { class: "lynq-entry" },
    h(
      "div",
      { class: "lynq-entry-head" },
      h(
        "div",
        { class: "row wraps" },
        h("strong", {}, objectName(entry.object)),
        verdictBadges(entry),
        h("span", { class: "grow" }),
        tally,
      ),
      h(
        "div",
        { class: "row wraps small muted" },
        h("span", {}, "entry ", placeLink(bench, place, clip(entry.id, 80))),
        policies.map(([name, value]) => h("code", { class: "chip" }, `${name}: ${value}`)),
      ),
      entry.message && h("p", { class: "message small" }, sentence(entry.message)),
    ),
    rows.length > 0 &&
      h(
        "div",
        { role: "table", "aria-label": `Fields of ${objectName(entry.object)}` },
        h(
          "div",
          { role: "row", class: "lynq-row columns" },
          columns.map((name) => h("div", { role: "columnheader" }, name)),
        ),
        paged(rows, (row) => drawRow(bench, moment, entry, row), 200),
      ),
  );
}

export const fieldsPanel: Mount = (host, bench, signal) => {
  let onlyDifferences = false;
  const body = h("div", {
    class: "scroll lynq-fields",
    role: "group",
    "aria-label": "Fields",
    "data-testid": "output",
    tabindex: 0,
  });
  const title = h("span", { class: "small ellipsis grow" });
  const filter = button(
    "Only differences",
    () => {
      onlyDifferences = !onlyDifferences;
      draw(momentOf(bench));
    },
    { class: "button quiet small" },
  );

  function draw(moment: Moment | undefined) {
    filter.setAttribute("aria-pressed", String(onlyDifferences));
    fill(
      title,
      moment && [
        clip(moment.step.title, 300),
        h("span", { class: "muted" }, " · Click a field to ignore it, or to stop"),
      ],
    );
    if (!moment) return fill(body, placeholder(bench));
    const { problem, entries } = moment.step;
    fill(
      body,
      problem && h("p", { class: "notice warning" }, icon("warning"), sentence(problem)),
      entries.length === 0 && h("p", { class: "empty" }, "The form has no entries."),
      paged(entries, (entry) => drawEntry(bench, moment, entry, onlyDifferences), 20),
    );
  }

  fill(host, frame(bench, signal), h("div", { class: "toolbar" }, title, filter), body);
  watchMoment(bench, signal, draw);
};
