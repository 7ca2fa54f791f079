import { button } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { textPane } from "../../kit/output/text-pane";
import { compareFiles } from "../../kit/output/unified";
import type { Mount } from "../../kit/panel";
import { set } from "../../state/state";

/** The difference between the pinned output and the current one, over all files. */
export const pinnedPanel: Mount = (host, bench, signal) => {
  const { store } = bench;
  const pane = textPane(bench, signal, { label: "Difference from the pinned output" });
  const same = h(
    "p",
    { class: "empty" },
    "The output is the same as the pinned one. Edit something to see what it changes.",
  );
  pane.tools.prepend(
    button("Pin again", () => store.dispatch(set({ pinned: store.state.good?.result.files })), {
      class: "button quiet",
    }),
    button("Unpin", () => store.dispatch(set({ pinned: undefined })), { class: "button quiet" }),
  );
  fill(host, pane.toolbar, pane.finder, same, pane.viewer.element);
  store.watch(
    signal,
    ({ pinned, good }) => [pinned, good?.result.files],
    (pinned = {}, files = pinned) => {
      const { sheet, added, removed } = compareFiles(pinned, files);
      same.hidden = sheet.lines.length > 0;
      pane.viewer.element.classList.toggle("vacant", !same.hidden);
      pane.show(sheet);
      fill(
        pane.lead,
        h("span", { class: "badge ok" }, `+${added}`),
        h("span", { class: "badge error" }, `−${removed}`),
        h("span", { class: "muted small ellipsis" }, "lines since the pin"),
      );
    },
  );
};
