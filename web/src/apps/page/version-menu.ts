import { h } from "../../base/ui/dom";
import type { Bench } from "../../kit/bench";
import { emptyDoc, haproxyVersions } from "../../state/doc";
import { edit, versionOf } from "../../state/state";

export function versionMenu({ store }: Bench, signal: AbortSignal): HTMLSelectElement {
  const menu = h(
    "select",
    {
      class: "field",
      "aria-label": "HAProxy version",
      onchange: () => {
        // Only a config that may name a version needs telling that the default was chosen.
        const { chart, config } = store.state.doc;
        const overrules = chart !== undefined || config.some(({ text }) => text.includes("haproxyVersion"));
        store.dispatch(
          edit({ haproxyVersion: menu.value, versionChosen: overrules && menu.value === emptyDoc.haproxyVersion }),
        );
      },
    },
    haproxyVersions.map((value) => h("option", { value }, `HAProxy ${value}`)),
  );
  store.watch(
    signal,
    (state) => [versionOf(state)],
    (version) => {
      menu.value = version;
    },
  );
  return menu;
}
