import { iconButton } from "../../base/ui/buttons";
import { h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import { type Badge, tabList } from "../../base/ui/tabs";
import type { Bench } from "../../kit/bench";
import { type Input, inputs } from "../../state/doc";
import { modeOf } from "../../state/mode";
import { diagnosticsOf, fileNames, inputOf, type State, set } from "../../state/state";

function badgeOf(state: State, input: Input): Badge | undefined {
  const here = diagnosticsOf(state).filter((problem) => inputOf(problem) === input);
  for (const tone of ["error", "warning"] as const) {
    const found = here.filter(({ severity }) => severity === tone).length;
    if (found > 0) return { text: String(found), tone, title: count(found, tone) };
  }
  return undefined;
}

/** Whether the config is long enough to get lost in. */
const isLong = ({ doc }: State) => modeOf(doc) === "haptic" && doc.config.length > 2000;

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
  const outline = iconButton("list", "Go to a snippet, map or test", async () =>
    (await import("./outline")).showOutline(bench),
  );
  const head = h("div", { class: "pane-head" }, tabs.element, h("span", { class: "grow" }), outline);
  const element = h("div", { class: "pane" }, head, body);

  function draw() {
    const { state } = store;
    const front = held.includes(state.input) ? state.input : held[0];
    element.hidden = !front;
    if (!front) return;
    const nameOf = (input: Input) => (input === "config" && state.doc.bare ? "template" : fileNames[input]);
    tabs.draw(
      held.map((id) => ({ id, label: nameOf(id), badge: badgeOf(state, id) })),
      front,
    );
    outline.hidden = front !== "config" || !isLong(state);
    body.setAttribute("aria-label", nameOf(front));
    for (const input of held) editors[input].element.hidden = input !== front;
  }

  store.watch(bench.signal, (state) => [state.input, state.answer, state.checks, state.doc.bare, isLong(state)], draw);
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
