import { h } from "./dom";

export interface SplitterOptions {
  label: string;
  /** The share of the first pane, in percent. A double click returns to `initial`. */
  share: number;
  initial: number;
  onchange(share: number): void;
}

const least = 10;
const most = 90;

/** The handle between the two panes of a `.split`. It follows the pointer or the arrow keys, and sets `--share`. */
export function splitter(split: HTMLElement, options: SplitterOptions): HTMLElement {
  let share = options.share;
  const handle = h("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": options.label,
    "aria-valuemin": least,
    "aria-valuemax": most,
    onpointerdown: (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
    },
    onpointermove: (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const box = split.getBoundingClientRect();
      show(100 * (stacked() ? (event.clientY - box.top) / box.height : (event.clientX - box.left) / box.width));
    },
    onlostpointercapture: () => options.onchange(share),
    ondblclick: () => set(options.initial),
    onkeydown: (event) => {
      const step = { ArrowLeft: -3, ArrowUp: -3, ArrowRight: 3, ArrowDown: 3, Home: -100, End: 100 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      set(share + step);
    },
  });

  // The style sheet decides the direction, by the room there is.
  const stacked = () => handle.offsetWidth > handle.offsetHeight;
  new ResizeObserver(() => handle.setAttribute("aria-orientation", stacked() ? "horizontal" : "vertical")).observe(
    handle,
  );

  function show(wanted: number) {
    share = Math.round(10 * Math.min(most, Math.max(least, wanted))) / 10;
    split.style.setProperty("--share", `${share}%`);
    handle.setAttribute("aria-valuenow", String(Math.round(share)));
  }

  function set(wanted: number) {
    show(wanted);
    options.onchange(share);
  }

  show(share);
  return handle;
}
