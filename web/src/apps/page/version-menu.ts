import { h } from "../../base/ui/dom";
import type { Bench } from "../../kit/bench";
import { emptyDoc, haproxyVersions, mayNameVersion } from "../../state/doc";
import { edit, versionOf } from "../../state/state";

export function versionMenu({ store }: Bench, signal: AbortSignal): HTMLSelectElement {
  const menu = h(
    "select",
    {
      class: "field",
      "aria-label": "HAProxy version",
      onchange: () => {
        const overrules = mayNameVersion(store.state.doc);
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
