// Shows a file of the chart, which cannot be edited, over the editor of the values.

import { EditorState } from "@codemirror/state";
import { button } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { chartFilesOf } from "../../engine/charts";
import type { File } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { Editor } from "../../kit/editor/editor";
import { type State, set } from "../../state/state";

/** The name under which the chart's own values.yaml is shown. */
export const defaultsName = "default values";

/** What the last run rendered, and the templates that its errors point into. The run's own note is of no interest. */
export function chartFiles({ answer, good }: State): File[] {
  const files = [...chartFilesOf(answer?.result), ...chartFilesOf(good?.result)];
  return files.filter(({ name }, i) => name !== "chart/_run.yaml" && files.findIndex((f) => f.name === name) === i);
}

export function fileView(bench: Bench, defaults: () => Promise<string>): HTMLElement {
  const { store, signal, editors } = bench;
  const editor = new Editor({
    label: "File of the chart, read-only",
    testId: "chart-file",
    root: bench.element.getRootNode() as Document | ShadowRoot,
    onText() {},
  });
  editor.extend(EditorState.readOnly.of(true));
  signal.addEventListener("abort", () => editor.destroy());
  const menu = h("select", {
    class: "field grow",
    "aria-label": "File of the chart",
    onchange: () => bench.reveal({ file: menu.value }, false),
  });
  const back = () => {
    store.dispatch(set({ viewed: undefined }));
    bench.showInput("config");
  };
  const head = h(
    "div",
    { class: "chart-bar row" },
    menu,
    h("span", { class: "badge" }, "read-only"),
    button("Back to values", back),
  );
  const element = h("div", { class: "chart-file" }, head, editor.element);

  let revealed: State["viewed"];
  store.watch(
    signal,
    (state) => [state.doc.chart && state.viewed, state.answer, state.wrap],
    async (viewed, _answer, wrap) => {
      element.hidden = !viewed;
      editors.config.element.classList.toggle("covered", Boolean(viewed));
      if (!viewed) return;
      const files = chartFiles(store.state);
      const name = viewed.place.file ?? "";
      const names = new Set([...files.map((file) => file.name), defaultsName, name]);
      fill(
        menu,
        [...names].map((value) => h("option", { value, selected: value === name }, clip(value, 80))),
      );
      const found = name === defaultsName ? await defaults() : files.find((file) => file.name === name)?.text;
      if (viewed !== store.state.viewed) return;
      const text = found ?? "# The chart does not render this file with these values.";
      if (!editor.shows(text)) editor.open(text);
      editor.configure({ syntax: "config", wrap, hint: "" });
      if (viewed !== revealed) editor.reveal(viewed.place, viewed.focus);
      revealed = viewed;
    },
  );
  return element;
}
