import { h } from "../../base/ui/dom";
import type { Bench } from "../../kit/bench";
import { haproxyVersions } from "../../state/doc";
import { edit } from "../../state/state";

export function versionMenu({ store }: Bench, signal: AbortSignal): HTMLSelectElement {
  const menu = h(
    "select",
    {
      class: "field",
      "aria-label": "HAProxy version",
      onchange: () => store.dispatch(edit({ haproxyVersion: menu.value })),
    },
    haproxyVersions.map((value) => h("option", { value }, `HAProxy ${value}`)),
  );
  store.watch(
    signal,
    (state) => [state.doc.haproxyVersion],
    (version) => {
      menu.value = version;
    },
  );
  return menu;
}
