import { type Child, h } from "../../base/ui/dom";
import { splitter } from "../../base/ui/splitter";
import type { Engine } from "../../engine/client";
import type { Edit } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { tabOf } from "../../kit/output/kinds";
import { type Doc, type Input, inputs, sameValue } from "../../state/doc";
import { fileNamed, filesOf, inputOf, isInChart } from "../../state/files";
import { defaultShares, type Shares } from "../../state/shares";
import { chooseFile, edit, refuseEdit, resume, type State, select, set } from "../../state/state";
import type { Store } from "../../state/store";
import { loadAddons } from "./addons";
import { createAsker } from "./asker";
import { createEditors, drawEditors } from "./editors";
import { inputPane } from "./input-panes";
import { renderLive } from "./live-render";
import { noticeList } from "./notices";
import { outputPane } from "./output-pane";
import { statusBar } from "./status-bar";

export interface WorkbenchOptions {
  store: Store<State>;
  engine: Engine;
  /** Takes the workbench down. */
  signal?: AbortSignal;
  /** The editors to offer. By default, each that has a file. */
  inputs?: readonly Input[];
  /** Keeps the editors in one pane, under tabs, even where there is room for two. */
  compact?: boolean;
  shares?: Shares;
  onShares?(changed: Partial<Shares>): void;
  /** Goes at the end of the status bar. */
  status?: Child;
}

/** Below this width in pixels, the output goes under the editor. */
const narrowWidth = 760;
/** Below this height, two editors would each be too low to work in. */
const lowHeight = 400;
/** From this width on, a low workbench keeps the output beside the editor, as on a phone that is turned sideways. */
const sidewaysWidth = 540;

/**
 * Builds a playground in `host` and starts to render. The host needs a height, and must be in a document or a shadow
 * root, within an element of class "haplab" that styles/workbench.css reaches.
 */
export function mountWorkbench(host: HTMLElement, options: WorkbenchOptions): Bench {
  const bench = createBench(host, options);
  const { store, signal, element } = bench;
  const outer = h("div", { class: "split" });
  const inner = h("div", { class: "split stacked" });
  const handle = (split: HTMLElement, name: keyof Shares, label: string) =>
    splitter(split, {
      label,
      share: (options.shares ?? defaultShares)[name],
      initial: defaultShares[name],
      onchange: (share) => options.onShares?.({ [name]: share }),
    });
  const [upper, lower] = [inputPane(bench, "Input"), inputPane(bench, "Cluster input")];
  const between = handle(inner, "rows", "Resize the editors");
  inner.append(upper.element, between, lower.element);
  outer.append(inner, handle(outer, "columns", "Resize the output"), outputPane(bench));
  element.append(noticeList(bench), outer, statusBar(bench, options.status));
  host.append(element);

  function offeredIn({ doc }: State): readonly Input[] {
    // A request can be saved wherever the tab is, so its editor comes with it.
    const offered: readonly Input[] = [
      ...new Set([...(doc.bare ? ["config" as const] : (options.inputs ?? inputs)), "requests" as const]),
    ];
    return offered.filter((input) => filesOf(doc, input).length > 0);
  }

  function arrange() {
    const offered = offeredIn(store.state);
    const { clientWidth: width, clientHeight: height } = element;
    const [narrow, low] = [width < narrowWidth, height < lowHeight];
    const single = narrow || low || Boolean(options.compact) || offered.length < 2;
    element.classList.toggle("cramped", narrow || low);
    outer.classList.toggle("stacked", width < (low ? sidewaysWidth : narrowWidth));
    inner.classList.toggle("single", single);
    between.hidden = single;
    upper.hold(single ? offered : offered.slice(0, 1));
    lower.hold(single ? [] : offered.slice(1));
  }
  const resized = new ResizeObserver(arrange);
  resized.observe(element);
  signal.addEventListener("abort", () => {
    resized.disconnect();
    element.remove();
  });
  store.watch(signal, (state) => [offeredIn(state).join()], arrange);
  store.watch(
    signal,
    (state) => [state.wrap],
    (wrap) => element.classList.toggle("wrapping", wrap),
  );
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) store.dispatch(resume);
  });

  drawEditors(bench);
  renderLive(bench);
  loadAddons(bench);
  return bench;
}

function createBench(
  host: HTMLElement,
  { store, engine, signal = new AbortController().signal }: WorkbenchOptions,
): Bench {
  const editors = createEditors(store, host.getRootNode() as Document | ShadowRoot);

  let applied: { doc: Doc; edits: readonly Edit[] } | undefined;

  function bringToFront(input: Input) {
    if (editors[input].element.hidden) store.dispatch(set({ input }));
  }

  /** Shows a file in its editor, and gives that editor. */
  function showFile(file: string | undefined) {
    const input = inputOf(store.state.doc, { file });
    if (!input || file === undefined) return undefined;
    editors[input].flush();
    if (input === "config" && store.state.viewed) store.dispatch(set({ viewed: undefined }));
    store.dispatch(chooseFile(input, file));
    bringToFront(input);
    return editors[input];
  }

  function currentDoc() {
    for (const input of inputs) editors[input].flush();
    return store.state.doc;
  }

  return {
    store,
    engine,
    signal,
    editors,
    element: h("div", { class: "workbench" }),
    ...createAsker(store, engine, signal),
    currentDoc,

    reveal(place, focus = true) {
      if (store.state.doc.chart && !inputOf(store.state.doc, place)) {
        bringToFront("config");
        return store.dispatch(set({ viewed: { place, focus } }));
      }
      showFile(place.file)?.reveal(place, focus);
    },

    showInput(input) {
      bringToFront(input);
      editors[input].view.focus();
    },

    showOutput(selected) {
      const tab = tabOf(store.state.good?.result, selected.path);
      store.dispatch((state) => select(selected)(edit({ tab })(state)));
    },

    applyFix(fix, doc) {
      if (fix.setting === "untyped") return store.dispatch(edit({ untyped: true }));
      const edits = fix.edits ?? [];
      if (edits.some((place) => !inputOf(doc, place) && isInChart(doc, place))) {
        const text =
          "That fix is for a file of the chart, which cannot be edited. Replace its snippet in your values instead.";
        return store.dispatch(refuseEdit(text));
      }
      const names = new Set(edits.map(({ file }) => file));
      const now = currentDoc();
      if ([...names].some((name) => fileNamed(now, name)?.text !== fileNamed(doc, name)?.text)) {
        // Its button stays until the next answer, and may be pressed again.
        if (applied?.doc === doc && sameValue(applied.edits, edits)) return;
        const text = "That fix was worked out for an earlier text, so it was not applied.";
        return store.dispatch(refuseEdit(text));
      }
      applied = { doc, edits };
      for (const name of names) {
        const editor = showFile(name);
        editor?.apply(edits.filter(({ file }) => file === name));
        editor?.view.focus();
      }
    },
  };
}
