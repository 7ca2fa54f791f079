// The Diff tab: the verdict, the requests that move, and the text of every output that differs.

import { plainLine } from "../../base/highlight/tokens";
import { button } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import type { OutputDiff, Traffic } from "../../engine/protocol";
import { Lines } from "../../kit/output/lines";
import { textPane } from "../../kit/output/text-pane";
import type { Dressing, Sheet } from "../../kit/output/viewer";
import type { Mount } from "../../kit/panel";
import { pin } from "../../state/state";
import { baselineName, compareLive, followReason } from "./compare";
import { drawDecision } from "./decision";

const signs: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

function sheetOf(diffs: readonly OutputDiff[]): Sheet {
  const dressings: Dressing[] = [];
  const rows = diffs.flatMap(({ path, status, hidden, patch }) => {
    const remark = `${path.replace(/\s+/g, " ")} is ${status}${hidden ? "; its content is secret" : ", and is empty"}`;
    const own = patch ? patch.slice(0, -1).split("\n") : [remark];
    let next = 0;
    for (const [index, row] of own.entries()) {
      const classes = index < 2 ? "heading" : (signs[row.charAt(0)] ?? "");
      if (classes === "hunk") next = Number(/\+(\d+)/.exec(row)?.[1]);
      dressings.push({ classes, label: classes === "added" || row.startsWith(" ") ? String(next++) : "" });
    }
    return own;
  });
  const lines = new Lines(rows.map((row) => `${row}\n`).join(""));
  return { lines, highlight: plainLine, dress: (index) => dressings[index] ?? {} };
}

function drawTraffic({ moved, sentence, firstUnknown }: Traffic): Child {
  return [
    moved.length > 0 ? h("h3", { class: "section-title" }, sentence) : h("p", { class: "entry muted" }, `${sentence}.`),
    firstUnknown && h("p", { class: "entry muted" }, `For example, ${clip(firstUnknown, 600)}.`),
    paged(moved, (move) => h("div", { class: "entry" }, clip(move.sentence, 600)), 20),
  ];
}

export const diffPanel: Mount = (host, bench, signal) => {
  const { store } = bench;
  const pane = textPane(bench, signal, { label: "Difference between the two outputs" });
  const instead = h("p", { class: "empty" });
  const summary = h("div", { class: "scroll change-summary", role: "group", "aria-label": "Summary", tabindex: 0 });
  summary.dataset.testid = "summary";
  const quiet = { class: "button quiet" };
  const again = button("Pin", () => store.dispatch(pin(store.state.good?.doc)), quiet);
  const unpin = button("Unpin", () => store.dispatch(pin(undefined)), quiet);
  pane.tools.prepend(again, unpin);
  fill(host, pane.toolbar, pane.finder, summary, instead, pane.viewer.element);
  store.watch(
    signal,
    ({ pinned, good }) => [Boolean(pinned), Boolean(good)],
    (pinned, good) => {
      fill(again, pinned ? "Pin again" : "Pin");
      again.disabled = !good;
      unpin.hidden = !pinned;
    },
  );

  function say(text: string | undefined) {
    fill(instead, text);
    instead.hidden = text === undefined;
    pane.viewer.element.classList.toggle("vacant", !instead.hidden);
  }

  compareLive(bench, signal, {}, (now) => {
    summary.setAttribute("aria-busy", String(now.phase === "pending"));
    if (now.phase === "pending" && instead.hidden && summary.hasChildNodes()) return;
    const { diffs = [], traffic } = now.phase === "done" ? now.result : {};
    // A bare template's output goes to no HAProxy.
    summary.hidden = diffs.length === 0 || store.state.doc.bare;
    pane.show(sheetOf(diffs));
    if (now.phase !== "done") {
      fill(pane.lead);
      return say(now.text);
    }
    const since = baselineName(store.state);
    const total = (field: "added" | "removed") =>
      diffs.reduce((sum, each) => sum + each[field], 0).toLocaleString("en");
    say(
      diffs.length > 0
        ? undefined
        : `The output is the same as that of ${since}. Edit something to see what it changes.`,
    );
    fill(
      summary,
      traffic && drawTraffic(traffic),
      drawDecision(now.result, (place) => followReason(bench, place)),
    );
    fill(
      pane.lead,
      h("span", { class: "badge ok" }, `+${total("added")}`),
      h("span", { class: "badge error" }, `−${total("removed")}`),
      h("span", { class: "muted small ellipsis" }, `lines since ${since}`),
    );
  });
};
