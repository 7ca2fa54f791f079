// The editor of the database row that the form is filled from.

import { button, iconButton } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { edit } from "../../state/state";
import { resultOf } from "./moment";

const activeWords = ["1", "true", "TRUE", "True", "yes", "YES", "Yes"];
const mostValues = 200;

/** Sets a value of the row, or with undefined takes it away. */
function setValue({ store }: Bench, name: string, value: string | undefined): void {
  const values = new Map(Object.entries(store.state.doc.values));
  if (value === undefined) values.delete(name);
  else values.set(name, value);
  store.dispatch(edit({ values: Object.fromEntries(values) }));
}

function askForValue(bench: Bench): void {
  const name = h("input", { class: "field mono", required: true, autofocus: true, spellcheck: "false" });
  const value = h("input", { class: "field mono", spellcheck: "false" });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    setValue(bench, name.value.trim(), value.value);
    dialog.close();
  };
  const dialog = openDialog(
    bench.element,
    "Add a row value",
    "narrow",
    h(
      "form",
      { class: "step-form", onsubmit },
      h("label", {}, "Name", name),
      h("label", {}, "Value", value),
      h("button", { class: "button primary" }, "Add"),
    ),
  );
}

/** Offers the values that the row has, and those that the templates name and it lacks. */
export function rowBar(bench: Bench, signal: AbortSignal): HTMLElement {
  const { store } = bench;
  const inputs = new Map<string, HTMLInputElement>();
  const cells = h("div", { class: "lynq-values" });
  const active = h("input", {
    type: "checkbox",
    onchange: () => setValue(bench, "activate", active.checked ? undefined : "false"),
  });

  function cell(name: string, used: boolean) {
    const input = h("input", {
      "data-key": `value ${name}`,
      spellcheck: "false",
      autocomplete: "off",
      oninput: () => setValue(bench, name, input.value),
    });
    inputs.set(name, input);
    return h(
      "div",
      { class: "lynq-value mono" },
      h("label", {}, h("span", {}, clip(name, 40)), input),
      !used && iconButton("close", `Remove ${clip(name, 40)}`, () => setValue(bench, name, undefined)),
    );
  }

  let drawn = "";
  store.watch(
    signal,
    (state) => [state.doc.values, resultOf(state)?.form?.variables],
    (values, variables) => {
      const row = new Map(Object.entries(values));
      const used = new Set(variables ?? row.keys()).add("uid");
      const names = [...new Set(["uid", ...[...used, ...row.keys()].sort()])].filter((name) => name !== "activate");
      // Typing must not replace the input that has the cursor.
      const layout = JSON.stringify([names, [...used]]);
      if (layout !== drawn) {
        drawn = layout;
        inputs.clear();
        fill(
          cells,
          names.slice(0, mostValues).map((name) => cell(name, used.has(name))),
        );
      }
      for (const [name, input] of inputs) {
        const value = row.get(name);
        if (input.value !== (value ?? "")) input.value = value ?? "";
        input.placeholder = value === undefined ? "not set" : "";
        input.size = Math.min(28, Math.max(7, input.value.length + 1));
      }
      active.checked = activeWords.includes(row.get("activate") ?? "true");
    },
  );

  return h(
    "div",
    { class: "lynq-bar", role: "group", "aria-label": "Row values", "data-testid": "row" },
    h("span", { class: "lynq-bar-title" }, "Row"),
    cells,
    h("label", { class: "choice small", title: "The node of an inactive row is deleted." }, active, "active"),
    button("Value", () => askForValue(bench), { icon: "plus", class: "button quiet", "aria-label": "Add a row value" }),
  );
}
