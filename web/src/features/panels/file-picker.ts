import { fill, h } from "../../base/ui/dom";
import { tabList } from "../../base/ui/tabs";
import type { Bench } from "../../kit/bench";
import { type FileTab, pathsIn, shownPath } from "../../kit/output/kinds";
import { select } from "../../state/state";

const mostTabs = 4;

/** Chooses among the files of a tab: as tabs while they are few, and from a menu otherwise. */
export function filePicker({ store }: Bench, signal: AbortSignal, tab: FileTab): HTMLElement {
  const choose = (path: string) => store.dispatch(select({ path, from: 0, to: 0 }));
  const tabs = tabList("File", choose);
  const menu = h("select", { class: "field mono", "aria-label": "File", onchange: () => choose(menu.value) });
  store.watch(
    signal,
    (state) => [state.good, state.before, shownPath(state, tab)],
    (good, before, shown) => {
      const paths = pathsIn(good?.result, tab);
      const changed = (path: string) => before !== undefined && before[path] !== good?.result.files?.[path];
      const few = paths.length <= mostTabs;
      [tabs.element.hidden, menu.hidden] = [!few, few];
      const badge = { text: "changed", tone: "ok" } as const;
      tabs.draw(few ? paths.map((id) => ({ id, label: id, badge: changed(id) ? badge : undefined })) : [], shown);
      const option = (path: string) => h("option", { value: path }, path, changed(path) && " (changed)");
      fill(menu, few ? [] : paths.map(option));
      menu.value = shown;
    },
  );
  return h("div", { class: "row file-tabs" }, tabs.element, menu);
}
