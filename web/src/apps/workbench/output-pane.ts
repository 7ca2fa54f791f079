import { button } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { tabList } from "../../base/ui/tabs";
import { openPanel, shownPanels } from "../../features/panels/registry";
import type { Bench } from "../../kit/bench";
import type { Mount, Panel } from "../../kit/panel";
import { dismiss, edit, isStale, tabFailure } from "../../state/state";
import { problemList } from "./problems";

/** The output tabs, the open panel, and the problems beneath it. */
export function outputPane(bench: Bench): HTMLElement {
  const { store, signal } = bench;
  const tabs = tabList("Output", (tab) => store.dispatch(edit({ tab })));
  const host = h("div", { class: "panel", role: "tabpanel" });
  const staleBadge = h(
    "span",
    {
      class: "badge warning",
      "data-testid": "stale",
      title: "This is the last output that rendered without an error.",
    },
    "Stale",
  );

  let mounted = new AbortController();
  signal.addEventListener("abort", () => mounted.abort());

  function show(panel: Panel) {
    mounted.abort();
    mounted = new AbortController();
    const own = mounted.signal;
    const mount = (loaded: Mount) => own.aborted || loaded(host, bench, own);
    const lost = () =>
      own.aborted ||
      fill(
        host,
        h(
          "div",
          { class: "empty" },
          h("p", {}, "This tab could not be downloaded."),
          button("Retry", () => show(panel)),
        ),
      );
    host.replaceChildren();
    host.setAttribute("aria-label", panel.label);
    const loaded = panel.load();
    if (loaded instanceof Promise) loaded.then(mount, lost);
    else mount(loaded);
  }

  store.watch(
    signal,
    (state) => [openPanel(state), state.tabRetries],
    (panel) => {
      store.dispatch(dismiss(tabFailure));
      show(panel);
    },
  );
  store.watch(
    signal,
    ({ doc, answer, good, pinned, run }) => [doc, answer, good, pinned, run],
    () => {
      const { state } = store;
      const open = openPanel(state);
      tabs.draw(
        shownPanels(state).map(({ id, label, badge }) => ({ id, label, badge: badge?.(state) })),
        open.id,
      );
      const stale = isStale(state) && !open.independent;
      host.classList.toggle("stale", stale);
      staleBadge.hidden = !stale;
    },
  );

  const head = h("div", { class: "pane-head" }, tabs.element, h("span", { class: "grow" }), staleBadge);
  return h("div", { class: "pane" }, head, host, problemList(bench));
}
