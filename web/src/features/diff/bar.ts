// Stands above the output, and says whether the last edit, or all since the pin, would reload HAProxy.

import { type Child, fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import type { ReloadDecision } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { pinButton } from "../../kit/pin-button";
import { mainFile } from "../../state/doc";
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
    ({ doc }) => [modeOf(doc) === "haptic"],
    (deployed) => bar.toggleAttribute("hidden", !deployed),
  );

  // An embed may show no other tab to go back to, and no toolbar with a pin.
  let lastTab: string = mainFile;
  const open = () => store.dispatch(edit({ tab: store.state.doc.tab === "diff" ? lastTab : "diff" }));
  const link = h("button", { type: "button", class: "link change-open", onclick: open });
  store.watch(
    signal,
    (state) => [state.doc.tab, baselineName(state)],
    (tab, baseline) => {
      if (tab === "diff") return fill(link, "Back");
      lastTab = tab;
      fill(link, "Diff", h("span", { class: "change-more" }, ` with ${baseline}`));
    },
  );
  const pin = pinButton(bench, signal);
  pin.classList.add("change-pin");

  compareLive(bench, signal, { verdictOnly: true }, (now) => {
    const answered = bar.querySelector(".badge") !== null;
    // Until an edit has rendered, the bar takes no room from the first screen.
    bar.classList.toggle("idle", now.phase === "none" || !(store.state.pinned ?? store.state.previous));
    bar.setAttribute("aria-busy", String(now.phase === "pending"));
    if (now.phase === "pending" && answered) return;
    if (now.phase !== "done")
      return fill(bar, h("span", { class: "muted ellipsis grow", title: now.text }, now.text), pin);
    const { reasons, omittedReasons = 0, verdict } = now.result;
    const more = reasons.length + omittedReasons - (verdict === "runtime" ? 0 : 1);
    fill(
      bar,
      verdictBadge(now.result),
      gist(bench, now.result),
      more > 0 &&
        h("span", { class: "muted change-more" }, `and ${count(more, verdict === "reload" ? "other" : "note")}`),
      h("span", { class: "grow" }),
      link,
      pin,
    );
  });
}
