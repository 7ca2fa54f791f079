import { copyButton, iconButton } from "../../base/ui/buttons";
import { h } from "../../base/ui/dom";
import { set } from "../../state/state";
import type { Bench } from "../bench";
import { finder } from "./finder";
import { Lines } from "./lines";
import { type Sheet, Viewer, type ViewerOptions } from "./viewer";

/** A viewer with what every text output has: find, wrap and copy. The caller lays out the three elements. */
export interface TextPane {
  readonly toolbar: HTMLElement;
  readonly finder: HTMLElement;
  readonly viewer: Viewer;
  /** The two ends of the toolbar, for the caller's own controls. */
  readonly lead: HTMLElement;
  readonly tools: HTMLElement;
  show(sheet: Sheet): void;
  /** Scrolls to where the text with this key was left, and remembers it from now on. */
  restoreScroll(key: string): void;
}

interface TextPaneOptions extends ViewerOptions {
  /** Marks a match. By default the pane does so itself. */
  onFind?(index: number): void;
}

const scrolls = new WeakMap<Bench, Map<string, number>>();

export function textPane(bench: Bench, signal: AbortSignal, options: TextPaneOptions): TextPane {
  const { store } = bench;
  const viewer = new Viewer(options);
  let sheet: Sheet | undefined;
  const lines = () => sheet?.lines ?? new Lines("");

  function markMatch(match: number) {
    if (!sheet) return;
    const { dress } = sheet;
    viewer.show({
      ...sheet,
      dress: (index) => ({ ...dress?.(index), ...(index === match && { classes: "selected" }) }),
    });
    viewer.reveal(match);
  }
  const search = finder(lines, options.onFind ?? markMatch, () => viewer.element.focus());
  viewer.element.addEventListener("keydown", (event) => {
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    search.open();
  });

  const wrap = iconButton("wrap", "Wrap long lines", () => store.dispatch(set({ wrap: !store.state.wrap })));
  store.watch(
    signal,
    (state) => [state.wrap],
    (on) => wrap.setAttribute("aria-pressed", String(on)),
  );

  const left = scrolls.get(bench) ?? new Map<string, number>();
  scrolls.set(bench, left);
  let scrollKey = "";
  viewer.element.addEventListener("scroll", () => left.set(scrollKey, viewer.element.scrollTop));

  const lead = h("div", { class: "row grow" });
  const tools = h(
    "div",
    { class: "tools" },
    iconButton("search", "Find in the output", search.open),
    wrap,
    copyButton("Copy this output", () => lines().text),
  );
  return {
    toolbar: h("div", { class: "toolbar" }, lead, tools),
    finder: search.element,
    viewer,
    lead,
    tools,
    show(next) {
      const changed = next.lines.text !== sheet?.lines.text;
      sheet = next;
      viewer.show(next);
      if (changed) search.recount();
    },
    restoreScroll(key) {
      scrollKey = key;
      viewer.element.scrollTo(0, left.get(key) ?? 0);
    },
  };
}
