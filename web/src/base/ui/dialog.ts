import { iconButton } from "./buttons";
import { type Child, h, isRepeat, uniqueId } from "./dom";

/**
 * Opens a modal dialog inside `parent`, which must be within the `.haplab` element whose styles it uses.
 * Escape, the close button and a click outside close it; it then leaves the page and the focus returns.
 */
export function openDialog(
  parent: Element,
  title: string,
  size: "narrow" | "wide",
  ...body: Child[]
): HTMLDialogElement {
  const id = uniqueId();
  const dialog = h(
    "dialog",
    {
      class: `dialog ${size}`,
      "aria-labelledby": id,
      onclose: () => dialog.remove(),
      onmousedown: (event) => {
        if (event.target === dialog && !isRepeat(event)) dialog.close();
      },
    },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", { id }, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h("div", { class: "dialog-body" }, body),
  );
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
