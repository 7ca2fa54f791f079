// The line under a rendered file, which ties it to the templates in both directions.

import { type Child, fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import type { Origin } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { chainLinks, placeLink } from "../../kit/links";
import { movedPlace } from "../../kit/moved-place";
import { type FileTab, shownPath } from "../../kit/output/kinds";
import { originOf, writtenAtCursor } from "../../kit/output/origins";
import { type State, select, set, waitingText } from "../../state/state";
import { instanceLine } from "./instances";

const hint = () => h("span", { class: "muted hint" }, "Click a line to see the template that wrote it.");

/** An output without its origins gets them from a render of the same text, which a text that fails cannot give. */
function unknownOrigin(state: State): string {
  if (state.answer && state.answer !== state.good) return "The template is shown once the errors below are mended.";
  return waitingText(state, "Looking for the template…");
}

/** Says where an output line came from. `known` is false while the engine is still being asked. */
function originLine(bench: Bench, line: number, origin: Origin | undefined, known: boolean): Child {
  if (!line) return hint();
  if (!origin)
    return h(
      "span",
      { class: "muted" },
      known ? `No template is known for line ${line}.` : unknownOrigin(bench.store.state),
    );
  return [
    h("span", {}, `Line ${line} was written by `, placeLink(bench, { ...origin, column: undefined })),
    origin.instance && h("span", {}, "in ", instanceLine(bench, origin.instance)),
    chainLinks(bench, origin),
  ];
}

/** Says what a line of the config wrote, with a way to each file. */
function writtenLine(bench: Bench, line: number, shown: string, written: Map<string, number[]>): Child {
  if (written.size === 0) return hint();
  const parts = [...written].slice(0, 5).map(([path, lines], index) => {
    const first = (lines[0] ?? 0) + 1;
    const onclick = () => bench.showOutput({ path, from: first, to: first });
    const name = path === shown ? "this file" : h("button", { type: "button", class: "link mono", onclick }, path);
    return [index > 0 && ", ", `${count(lines.length, "line")} of `, name];
  });
  return h("span", {}, `Config line ${line} wrote `, parts, written.size > 5 && ", and more");
}

export interface OriginBar {
  readonly element: HTMLElement;
  /** Selects a line, counted from 0, and shows its template as soon as that is known. */
  follow(index: number, focus: boolean): void;
}

export function originBar(bench: Bench, signal: AbortSignal, tab: FileTab): OriginBar {
  const { store } = bench;
  const element = h("div", { class: "pane-foot", "data-testid": "origin", role: "status" });
  let following: { focus: boolean } | undefined;

  store.watch(
    signal,
    (state) => [state.good, state.cursor, state.selected, unknownOrigin(state)],
    (good, cursor, selected) => {
      const path = shownPath(store.state, tab);
      const origins = good?.result.origins;
      const line = selected?.path === path ? selected.from : 0;
      const origin = originOf(origins, path, line);
      element.hidden = !good;
      if (cursor) fill(element, writtenLine(bench, cursor.line, path, writtenAtCursor(store.state)));
      else fill(element, originLine(bench, line, origin, origins !== undefined));

      if (!origins && (line || cursor?.how === "moved")) store.dispatch(set({ originsAsked: true }));
      const wanted = following;
      if (origins || !line) following = undefined;
      if (wanted && good && origin) bench.reveal(movedPlace(origin, good.doc, bench.currentDoc()), wanted.focus);
    },
  );

  return {
    element,
    follow(index, focus) {
      following = { focus };
      store.dispatch(select({ path: shownPath(store.state, tab), from: index + 1, to: index + 1 }));
    },
  };
}
