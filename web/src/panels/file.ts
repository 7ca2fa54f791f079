// The tabs of rendered files: haproxy.cfg, maps, general files and certificates.

import { highlighterFor } from "../highlight/outputs";
import { diff } from "../output/diff";
import { type FileTab, pathsIn } from "../output/kinds";
import { Lines } from "../output/lines";
import { originOf, writtenBy } from "../output/origins";
import { textPane } from "../output/text-pane";
import type { Dressing } from "../output/viewer";
import { mainFile, sameWork } from "../state/doc";
import { type State, set } from "../state/state";
import { iconButton } from "../ui/buttons";
import { fill, h } from "../ui/dom";
import { clip } from "../ui/format";
import type { Bench } from "../workbench/bench";
import { filePicker } from "./file-picker";
import { originLine, writtenLine } from "./origin-bar";
import type { Mount } from "./panel";
import { verdict } from "./verdict";

/** Beyond this many lines between the first change and the last, comparing would take time from typing. */
const largestLitRange = 20_000;

/** The class of each line, counted from 0, that differs from the text before. A removal marks the line after it. */
function changedLines(before: string | undefined, lines: Lines): Map<number, string> {
  const changed = new Map<number, string>();
  for (const { fromB, toB } of (before === undefined ? [] : diff(new Lines(before), lines, largestLitRange)) ?? []) {
    if (fromB === toB) changed.set(Math.min(fromB, lines.length - 1), fromB < lines.length ? "cut" : "cut-below");
    for (let index = fromB; index < toB; index++) changed.set(index, "changed");
  }
  return changed;
}

/** The worst finding of the HAProxy check on each line, counted from 0. */
function findingsIn({ good }: State, path: string): Map<number, Dressing> {
  const findings = new Map<number, Dressing>();
  for (const { output, severity, message } of good?.result.diagnostics ?? []) {
    if (output?.file !== path || !output.line || findings.get(output.line - 1)?.classes === "error") continue;
    findings.set(output.line - 1, { classes: severity, note: clip(message, 200) });
  }
  return findings;
}

/** The file that a tab shows: the selected one if it is there, or its first. */
export function shownPath(state: State, tab: FileTab): string {
  const paths = pathsIn(state.good?.result, tab);
  return paths.find((path) => path === state.selected?.path) ?? paths[0] ?? mainFile;
}

/** `above` goes between the toolbar and the text. */
export function filePanel(tab: FileTab, above?: (bench: Bench, signal: AbortSignal) => HTMLElement): Mount {
  return (host, bench, signal) => {
    const { store } = bench;
    let path = "";
    let lines = new Lines("");
    let changed = new Map<number, string>();
    let written = new Map<string, number[]>();
    let reach: "look" | "go" | undefined;

    const pane = textPane(bench, signal, {
      label: "Rendered text. Use the arrow keys to pick a line, and Enter to go to its template.",
      onPick(index, enter) {
        reach = enter ? "go" : "look";
        store.dispatch(set({ selected: { path, from: index + 1, to: index + 1 }, cursor: undefined }));
      },
      onFind: (index) => store.dispatch(set({ selected: { path, from: index + 1, to: index + 1 }, cursor: undefined })),
    });
    const pin = iconButton("pin", "Pin this output, to compare later ones with it", () =>
      store.dispatch(set({ pinned: store.state.pinned ? undefined : store.state.good?.result.files })),
    );
    const empty = h("p", { class: "empty" });
    const foot = h("div", { class: "pane-foot", "data-testid": "origin", role: "status" });
    pane.lead.append(tab === mainFile ? verdict(bench, signal) : filePicker(bench, signal, tab, shownPath));
    pane.tools.prepend(pin);
    fill(host, pane.toolbar, pane.finder, above?.(bench, signal), empty, pane.viewer.element, foot);

    function revealAny(indexes: Iterable<number>) {
      const [from, to] = pane.viewer.visible;
      const all = [...indexes];
      if (all[0] !== undefined && !all.some((index) => index >= from && index < to)) pane.viewer.reveal(all[0]);
    }

    function paint() {
      const { selected } = store.state;
      const findings = findingsIn(store.state, path);
      const fromCursor = new Set(written.get(path));
      const dress = (index: number): Dressing => {
        const picked = selected?.path === path && index + 1 >= selected.from && index + 1 <= selected.to;
        const finding = findings.get(index);
        const classes = [
          changed.get(index),
          fromCursor.has(index) && "written",
          picked && "selected",
          finding?.classes,
        ];
        return { classes: classes.filter(Boolean).join(" "), note: finding?.note };
      };
      pane.show({ lines, highlight: highlighterFor(path), dress });
    }

    let last: Partial<State> = {};
    store.watch(
      signal,
      ({ good, before, cursor, selected, opened }) => [good, before, cursor, selected, opened],
      (good, before, cursor, selected, opened) => {
        const next = shownPath(store.state, tab);
        const text = good?.result.files?.[next] ?? "";
        const moved = next !== path || opened !== last.opened;
        const edited = moved || text !== lines.text || before !== last.before;
        path = next;
        if (text !== lines.text) lines = new Lines(text);
        if (edited) changed = changedLines(before && (before[path] ?? ""), lines);

        const origins = good?.result.origins;
        const current = good !== undefined && sameWork(good.doc, store.state.doc);
        const line = selected?.path === path ? selected.from : 0;
        const origin = line ? originOf(origins, path, line) : undefined;
        const pickedNow = selected !== last.selected || reach !== undefined;
        const following = cursor !== undefined && !(line && (pickedNow || cursor.line === origin?.line));
        written = following && origins && current ? writtenBy(origins, cursor.line) : new Map();
        const cursorMoved =
          following && !cursor.typed && (cursor !== last.cursor || origins !== last.good?.result.origins);
        const lineMoved = line > 0 && selected !== last.selected;
        last = { good, before, cursor, selected, opened };

        pane.viewer.element.classList.toggle("vacant", !good);
        empty.hidden = Boolean(good);
        foot.hidden = !good;
        paint();
        if (moved) pane.restoreScroll(`${opened} ${path}`);
        if (lineMoved) pane.viewer.reveal(line - 1);
        else if (edited && !moved) revealAny(changed.keys());
        else if (cursorMoved) revealAny(written.get(path) ?? []);

        fill(
          foot,
          following
            ? writtenLine(bench, cursor.line, path, written)
            : originLine(bench, line, origin, origins !== undefined),
        );
        if (!origins && (line || cursorMoved)) store.dispatch(set({ originsAsked: true }));
        if (reach && origins) {
          const focus = reach === "go";
          reach = undefined;
          if (origin) bench.reveal(origin, focus);
        }
      },
    );
    store.watch(
      signal,
      ({ pinned, good, answer }) => [Boolean(pinned), Boolean(good), Boolean(answer)],
      (pinned, good, answered) => {
        pin.setAttribute("aria-pressed", String(pinned));
        pin.disabled = !good && !pinned;
        fill(
          empty,
          answered ? "There is no output until the errors below are mended." : "The output will appear here.",
        );
      },
    );
  };
}
