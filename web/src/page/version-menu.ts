import { haproxyVersions } from "../state/doc";
import { edit } from "../state/state";
import { h } from "../ui/dom";
import type { Bench } from "../workbench/bench";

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
