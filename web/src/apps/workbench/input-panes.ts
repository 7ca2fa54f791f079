import { iconButton } from "../../base/ui/buttons";
import { h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { type Badge, tabList } from "../../base/ui/tabs";
import type { Bench } from "../../kit/bench";
import { runLater } from "../../kit/later";
import { type Input, inputs, type SourceFile, type SourceFiles } from "../../state/doc";
import { allFiles, filesOf, holdsList, labelOf, lengthOf } from "../../state/files";
import { modeOf } from "../../state/mode";
import { diagnosticsOf, type Problem, type State, set, shownFile } from "../../state/state";
import { labels } from "./editors";

function badgeOf(problems: readonly Problem[], files: SourceFiles): Badge | undefined {
  const names = new Set(files.map(({ name }) => name));
  const here = problems.filter(({ file }) => names.has(file ?? ""));
  for (const tone of ["error", "warning"] as const) {
    const found = here.filter(({ severity }) => severity === tone).length;
    if (found > 0) return { text: String(found), tone, title: count(found, tone) };
  }
  return undefined;
}

/** Whether the config is long enough to get lost in. */
const isLong = ({ doc }: State) => modeOf(doc) === "haptic" && lengthOf(doc.config) > 2000;

/** A pane of editors under their tabs. */
export interface InputPane {
  readonly element: HTMLElement;
  /** Takes these editors from wherever they are. With none, the pane is hidden. */
  hold(held: readonly Input[]): void;
}

export function inputPane(bench: Bench, label: string): InputPane {
  const { store, editors } = bench;
  let held: readonly Input[] = [];
  const tabs = tabList(label, (id) => store.dispatch(set({ input: inputs.find((input) => input === id) })));
  const body = h("div", { class: "panel", role: "tabpanel" });
  const outline = iconButton("list", "Go to a snippet, map or test", () =>
    runLater(bench, "The outline", async () => (await import("./outline")).showOutline.bind(null, bench)),
  );
  const manage = iconButton("files", "Add, rename or remove files", () =>
    runLater(bench, "The list of files", async () => {
      const [input, { showFiles }] = [frontInput(), await import("./files-dialog")];
      return () => input && !bench.element.querySelector("dialog") && showFiles(bench, input);
    }),
  );
  manage.classList.add("tools");
  const head = h("div", { class: "pane-head" }, tabs.element, h("span", { class: "grow" }), outline, manage);
  const fileTabs = tabList("Files", (file) => bench.reveal({ file }, false));
  fileTabs.element.classList.add("file-tabs");
  const element = h("div", { class: "pane" }, head, fileTabs.element, body);

  const frontInput = () => (held.includes(store.state.input) ? store.state.input : held[0]);

  function draw() {
    const { state } = store;
    const front = frontInput();
    element.hidden = !front;
    if (!front) return;
    const { doc } = state;
    const problems = diagnosticsOf(state);
    const nameOf = (input: Input) => {
      const [first, ...others] = filesOf(doc, input);
      return others.length > 0 ? `${labels[input]} (${others.length + 1})` : clip(labelOf(doc, first?.name ?? ""), 40);
    };
    tabs.draw(
      held.map((id) => ({ id, label: nameOf(id), badge: badgeOf(problems, filesOf(doc, id)) })),
      front,
    );
    drawFiles(front, problems);
    manage.hidden = !holdsList(doc, front) || (doc.bare && doc.config.length < 2);
    outline.hidden = front !== "config" || !isLong(state);
    body.setAttribute("aria-label", nameOf(front));
    for (const input of held) editors[input].element.hidden = input !== front;
  }

  function drawFiles(input: Input, problems: readonly Problem[]) {
    const files = filesOf(store.state.doc, input);
    const shown = shownFile(store.state, input)?.name ?? "";
    fileTabs.element.dataset.input = input;
    fileTabs.element.hidden = files.length < 2;
    const tabOf = (file: SourceFile) => ({
      id: file.name,
      label: clip(file.name, 60),
      badge: badgeOf(problems, [file]),
    });
    fileTabs.draw(files.length < 2 ? [] : files.map(tabOf), shown);
  }

  const names = ({ doc }: State) =>
    allFiles(doc)
      .map(({ name }) => name)
      .join("\n");
  store.watch(
    bench.signal,
    (state) => [state.input, state.chosen, state.answer, state.checks, state.doc.bare, isLong(state), names(state)],
    draw,
  );
  return {
    element,
    hold(next) {
      held = next;
      for (const { element: editor } of Object.values(editors)) {
        const wanted = next.some((input) => editors[input].element === editor);
        if (wanted && editor.parentNode !== body) body.append(editor);
        if (!wanted && editor.parentNode === body) editor.remove();
      }
      draw();
    },
  };
}
