// What stands above every Lynq tab: the row, and the steps of the timeline.

import { button } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { failed, waitingText } from "../../state/state";
import { askForStep } from "./add-step";
import { chooseStep, watchMoment } from "./moment";
import { rowBar } from "./row-bar";
import { clock, stepTone } from "./wording";

function stepBar(bench: Bench, signal: AbortSignal): HTMLElement {
  const strip = h("ol", { class: "lynq-steps" });
  const add = button("Step", () => askForStep(bench), {
    icon: "plus",
    class: "button quiet",
    "aria-label": "Add a step",
  });
  watchMoment(bench, signal, (moment) => {
    add.disabled = !moment;
    fill(
      strip,
      moment?.steps.map((step, index) =>
        h(
          "li",
          {},
          h(
            "button",
            {
              type: "button",
              class: `lynq-step ${stepTone(step)}`,
              "data-key": `step ${index}`,
              "aria-current": index === moment.index && "step",
              title: `${clock(step.atMs)} ${clip(step.title, 300)}`,
              onclick: () => chooseStep(bench, index),
            },
            clip(step.title.split(": ").at(-1) ?? "", 28),
          ),
        ),
      ),
    );
    // scrollIntoView would also move the page that an embed is in.
    requestAnimationFrame(() => {
      const current = strip.querySelector<HTMLElement>("[aria-current]");
      if (current) strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
    });
  });
  return h(
    "div",
    { class: "lynq-bar", role: "group", "aria-label": "Steps", "data-testid": "steps" },
    h("span", { class: "lynq-bar-title" }, "Steps"),
    strip,
    add,
  );
}

export function frame(bench: Bench, signal: AbortSignal): Child {
  return [rowBar(bench, signal), stepBar(bench, signal)];
}

/** Stands in a tab that has no result to show. */
export function placeholder({ store }: Bench): HTMLElement {
  const { answer } = store.state;
  const refused = answer && failed(answer.result);
  return h(
    "p",
    { class: "empty" },
    refused ? "Nothing is written until the errors below are mended." : waitingText(store.state, "Reconciling…"),
  );
}
