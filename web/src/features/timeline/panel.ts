// The timeline tab. While it is open, the scenario is played after each edit.

import { button } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import type { Mount } from "../../kit/panel";
import { waitingText } from "../../state/state";
import { chart } from "./chart";
import { details } from "./details";
import { glyph } from "./plot";
import { canRecord, startRecording } from "./recording";
import { playLive, sessionOf } from "./session";
import { askForStep } from "./step-kinds";
import { deploymentKinds, type Glyph, type Story } from "./story";
import { timeText } from "./time";

function summary({ renders, chart: { deployments, endMs } }: Story): string {
  const taken = Object.entries(deploymentKinds).flatMap(([kind, { label }]) => {
    const times = deployments.filter(({ refused, verdict }) => !refused && verdict === kind).length;
    return times > 0 || kind === "reload" ? [count(times, label)] : [];
  });
  const last = taken.pop();
  return `${[count(renders.length, "render"), ...taken].join(", ")} and ${last} in ${timeText(endMs)}`;
}

/** Whether a story has more to show than the first render. */
const eventful = ({ steps, chart: { urls, holds, endMs } }: Story) =>
  steps.length + urls.length + holds.length + endMs > 0;

function lesson(bench: Bench, recording: boolean): Child {
  const point = (sign: Glyph, title: string, text: string) =>
    h("li", {}, glyph(sign), h("span", {}, h("strong", {}, title), " ", text));
  const record = button("Record edits", () => startRecording(bench), { class: "button primary", icon: "record" });
  return h(
    "div",
    { class: "tl-lesson stack" },
    h("h2", {}, "See what triggers a render, and why"),
    h("p", { class: "muted" }, "Change the cluster step by step, on a virtual clock."),
    h(
      "ul",
      { class: "stack" },
      point({ shape: "dot", tone: "info" }, "A change", "triggers at once, or when its debounce window ends."),
      point({ shape: "dot", tone: "plain", hollow: true }, "An ignored field", "changes, and triggers nothing."),
      point({ shape: "square", tone: "info" }, "A render", "reads the stores. Pick it for its output and its diff."),
      point(deploymentKinds.runtime.glyph, "A runtime update", "follows at once, if HAProxy can take the change so."),
      point(deploymentKinds.reload.glyph, "A reload", "follows otherwise, once pacing allows."),
    ),
    recording
      ? h("p", {}, "Now edit, add or remove an object in resources.yaml, and press ", h("strong", {}, "Apply"), ".")
      : h(
          "div",
          { class: "row wraps" },
          canRecord(bench) && record,
          button("Add a step", () => askForStep(bench)),
        ),
    h(
      "p",
      { class: "small muted" },
      "Recording turns your edits of resources.yaml into steps of scenario.yaml, and brings the resources back afterwards.",
    ),
  );
}

export const timelinePanel: Mount = (host, bench, signal) => {
  const { store } = bench;
  const session = sessionOf(bench);
  const quiet = { class: "button quiet" };
  const record = button("Record", () => startRecording(bench), { ...quiet, icon: "record" });
  const add = button("Step", () => askForStep(bench), { ...quiet, icon: "plus", "aria-label": "Add a step" });
  const totals = h("span", { class: "grow small muted ellipsis", "data-testid": "totals" });
  const stale = h(
    "span",
    { class: "badge warning", title: "This is the last timeline that could be played." },
    "Stale",
  );
  const toolbar = h("div", { class: "toolbar tl-toolbar" }, record, add, totals, stale);
  const body = h("div", { class: "tl-body" });
  const instead = h("div", { class: "scroll tl-instead", role: "group", "aria-label": "Timeline", tabindex: 0 });
  const isRecording = () => store.state.doc.startingResources !== undefined;

  function draw() {
    const { story, stale: failed } = session.state;
    const shown = story !== undefined && eventful(story);
    toolbar.hidden = body.hidden = !shown;
    instead.hidden = shown;
    stale.hidden = !failed;
    body.classList.toggle("stale", failed);
    record.hidden = !canRecord(bench);
    fill(record, icon("record"), isRecording() ? "Recording" : "Record");
    const waiting = failed
      ? "The timeline plays once the errors below are mended."
      : waitingText(store.state, "Playing the scenario…");
    const blank = (story !== undefined && !failed) || store.state.doc.scenario.trim() === "";
    fill(totals, story && summary(story));
    fill(instead, !shown && (blank ? lesson(bench, isRecording()) : h("p", { class: "empty" }, waiting)));
  }

  fill(host, h("div", { class: "panel tl-panel", "data-testid": "panel" }, toolbar, body, instead));
  // This comes first, so that the body is shown by the time its parts measure themselves.
  session.watch(signal, (state) => [state.story, state.stale], draw);
  store.watch(
    signal,
    ({ doc, run }) => [doc.startingResources === undefined, doc.scenario === "", run === "halted"],
    draw,
  );
  const lanes = chart(bench, signal);
  toolbar.append(lanes.tools);
  fill(body, lanes.elements, details(bench, host, signal));
  playLive(bench, signal);
};
