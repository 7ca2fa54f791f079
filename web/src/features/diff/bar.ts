// Stands above the output, and says whether the last edit, or all since the pin, would reload HAProxy.

import { type Child, fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import type { ReloadDecision } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { modeOf } from "../../state/mode";
import { edit } from "../../state/state";
import { baselineName, compareLive, followReason } from "./compare";
import { opCounts, verdictBadge } from "./decision";

function gist(bench: Bench, decision: ReloadDecision): Child {
  const { verdict, reasons, reasonPlaces, unchanged } = decision;
  const first = reasonPlaces.findIndex(({ note }) => verdict !== "reload" || !note);
  const [reason, place] = [reasons[first], reasonPlaces[first]];
  const plain = (text: string) => h("span", { class: "ellipsis", title: text }, text);
  if (verdict === "runtime") return plain(opCounts(decision));
  if (!reason || !place) return plain(unchanged ? "nothing to deploy" : "files are only written");
  const props = { type: "button", class: "link ellipsis", title: reason, onclick: () => followReason(bench, place) };
  return h("button", props, reason);
}

export function showChangeBar(bench: Bench): void {
  const { store, signal } = bench;
  const bar = h("div", { class: "change-bar row small", "data-testid": "change" });
  bench.element.querySelector('.pane-head:has(> [aria-label="Output"])')?.after(bar);
  store.watch(
    signal,
    ({ doc }) => [modeOf(doc) === "lynq"],
    (lynq) => bar.toggleAttribute("hidden", lynq),
  );

  compareLive(bench, signal, { verdictOnly: true }, (now) => {
    const answered = bar.querySelector(".badge") !== null;
    // Until an edit has rendered, the bar takes no room from the first screen.
    bar.classList.toggle("idle", now.phase === "none" || !(store.state.pinned ?? store.state.previous));
    bar.setAttribute("aria-busy", String(now.phase === "pending"));
    if (now.phase === "pending" && answered) return;
    if (now.phase !== "done") return fill(bar, h("span", { class: "muted ellipsis", title: now.text }, now.text));
    const { reasons, omittedReasons = 0, verdict } = now.result;
    const more = reasons.length + omittedReasons - (verdict === "runtime" ? 0 : 1);
    const open = { type: "button", class: "link change-open", onclick: () => store.dispatch(edit({ tab: "diff" })) };
    fill(
      bar,
      verdictBadge(now.result),
      gist(bench, now.result),
      more > 0 &&
        h("span", { class: "muted change-more" }, `and ${count(more, verdict === "reload" ? "other" : "note")}`),
      h("span", { class: "grow" }),
      h("button", open, "Diff", h("span", { class: "change-more" }, ` with ${baselineName(store.state)}`)),
    );
  });
}
