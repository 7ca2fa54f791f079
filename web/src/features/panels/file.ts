// The tabs of rendered files: haproxy.cfg, maps, general files and certificates.

import { highlighterFor } from "../../base/highlight/outputs";
import { fill, h } from "../../base/ui/dom";
import type { Bench } from "../../kit/bench";
import { type FileTab, shownPath } from "../../kit/output/kinds";
import { changedLines, findingsIn } from "../../kit/output/line-marks";
import { Lines } from "../../kit/output/lines";
import { writtenAtCursor } from "../../kit/output/origins";
import { type TextPane, textPane } from "../../kit/output/text-pane";
import type { Dressing } from "../../kit/output/viewer";
import type { Mount } from "../../kit/panel";
import { pinButton } from "../../kit/pin-button";
import { mainFile } from "../../state/doc";
import { type State, select } from "../../state/state";
import { filePicker } from "./file-picker";
import { originBar } from "./origin-bar";
import { verdict } from "./verdict";

/** `above` goes between the toolbar and the text. */
export function filePanel(tab: FileTab, above?: (bench: Bench, signal: AbortSignal) => HTMLElement): Mount {
  return (host, bench, signal) => {
    const { store } = bench;
    const bar = originBar(bench, signal, tab);
    const pane = textPane(bench, signal, {
      label: "Rendered text. Use the arrow keys to pick a line, and Enter to go to its template.",
      onPick: bar.follow,
      onFind: (index) => store.dispatch(select({ path: shownPath(store.state, tab), from: index + 1, to: index + 1 })),
    });
    const empty = h("p", { class: "empty" });
    pane.lead.append(tab === mainFile ? verdict(bench, signal) : filePicker(bench, signal, tab));
    pane.tools.prepend(pinButton(bench, signal));
    fill(host, pane.toolbar, pane.finder, above?.(bench, signal), empty, pane.viewer.element, bar.element);

    store.watch(
      signal,
      ({ good, answer }) => [Boolean(good), Boolean(answer)],
      (good, answered) => {
        pane.viewer.element.classList.toggle("vacant", !good);
        empty.hidden = good;
        fill(
          empty,
          answered ? "There is no output until the errors below are mended." : "The output will appear here.",
        );
      },
    );
    drawFile(bench, signal, tab, pane);
  };
}

/** Keeps the text and its marks current, and scrolls to whichever mark is the newest. */
function drawFile({ store }: Bench, signal: AbortSignal, tab: FileTab, pane: TextPane): void {
  let last: { key: string; state: State } | undefined;
  let lines = new Lines("");
  let changed = new Map<number, string>();

  function revealAny(indexes: readonly number[]) {
    if (indexes[0] === undefined) return;
    const [from, to] = pane.viewer.visible;
    if (!indexes.some((index) => index >= from && index < to)) pane.viewer.reveal(indexes[0]);
  }

  store.watch(
    signal,
    ({ good, before, cursor, selected, opened }) => [good, before, cursor, selected, opened],
    (good, before, cursor, selected, opened) => {
      const { state } = store;
      const path = shownPath(state, tab);
      const text = good?.result.files?.[path] ?? "";
      const key = `${opened} ${path}`;
      const otherFile = key !== last?.key;
      const edited = text !== lines.text || before !== last?.state.before;
      if (text !== lines.text) lines = new Lines(text);
      if (otherFile || edited) changed = changedLines(before && (before[path] ?? ""), lines);

      const findings = findingsIn(good?.result, path);
      const written = new Set(writtenAtCursor(state).get(path));
      const { from = 0, to = 0 } = selected?.path === path ? selected : {};
      const dress = (index: number): Dressing => {
        const finding = findings.get(index);
        const picked = index + 1 >= from && index < to;
        const classes = [changed.get(index), written.has(index) && "written", picked && "selected", finding?.classes];
        return { classes: classes.filter(Boolean).join(" "), note: finding?.note };
      };
      pane.show({ lines, highlight: highlighterFor(path), dress });

      if (otherFile) pane.restoreScroll(key);
      if (from > 0 && selected !== last?.state.selected) pane.viewer.reveal(from - 1);
      else if (edited && !otherFile) revealAny([...changed.keys()]);
      else if (cursor?.how === "moved") revealAny([...written]);
      last = { key, state };
    },
  );
}
