import { iconButton } from "../base/ui/buttons";
import { pin } from "../state/state";
import type { Bench } from "./bench";

/** Pins the output that is shown, or unpins. Its label says which. */
export function pinButton({ store }: Bench, signal: AbortSignal): HTMLButtonElement {
  const toggle = iconButton("pin", "", () =>
    store.dispatch(pin(store.state.pinned ? undefined : store.state.good?.doc)),
  );
  store.watch(
    signal,
    ({ pinned, good }) => [Boolean(pinned), Boolean(good)],
    (pinned, good) => {
      toggle.title = pinned
        ? "Unpin, and compare with the last render again"
        : "Pin this output, to compare later ones with it";
      toggle.setAttribute("aria-label", toggle.title);
      toggle.classList.toggle("pressed", pinned);
      toggle.disabled = !good && !pinned;
    },
  );
  return toggle;
}
