// Everything that happened, in order, with one sentence each.

import { button, iconButton } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { objectName } from "../../base/ui/object-name";
import type { TimelineStep } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";
import { removeStep } from "../scenario/remove";
import { movedTo } from "./chart";
import { glyph } from "./plot";
import { type Session, sessionOf, update } from "./session";
import { glyphOf, holdsAt, type Moment, type Story, stepGlyph, titleOf } from "./story";
import { timeText } from "./time";

/** The list holds one page of moments at a time. */
const pageSize = 200;

function badges(story: Story, { step, render, deployment }: Moment): Child {
  const badge = (tone: string, text: string) => h("span", { class: `badge ${tone}` }, text);
  const rendered = story.renders[render ?? -1];
  return [
    step?.allowed !== undefined && (step.allowed ? badge("ok", "allowed") : badge("error", "denied")),
    deployment?.refused !== undefined && badge("error", "refused"),
    rendered?.error !== undefined && badge("error", "failed"),
    render !== undefined &&
      holdsAt(story, render).length > 0 &&
      badge("warning", `${holdsAt(story, render).length} held`),
    rendered?.invalid !== undefined && badge("warning", "invalid"),
    rendered && rendered.apiReads > 0 && badge("", count(rendered.apiReads, "API read")),
  ];
}

function stepTools(bench: Bench, story: Story, { place }: TimelineStep): HTMLElement {
  return h(
    "span",
    { class: "tl-step-tools" },
    placeLink(bench, place, `line ${place.line}`, story.doc),
    iconButton("trash", `Remove the step on line ${place.line}`, () => removeStep(bench, story.doc, place)),
  );
}

function words(title: string, subject: string | undefined, tags: Child, sentence: string, note?: string): Child {
  return [
    h("strong", {}, title),
    " ",
    subject && [h("code", {}, clip(subject, 300)), " "],
    tags,
    " ",
    h("span", { class: "tl-sentence" }, clip(sentence, 1500)),
    note && h("span", { class: "tl-note small muted" }, clip(note, 600)),
  ];
}

/** A moment as a row. With `pick`, its text is a button. */
export function momentRow(bench: Bench, story: Story, moment: Moment, pick?: () => void): HTMLElement {
  const { step, event, index } = moment;
  const about = event?.object ? `${moment.subject} on ${objectName(event.object)}` : moment.subject;
  const subject = moment.render === undefined ? about : undefined;
  const content = [
    h("span", { class: "tl-time mono muted" }, timeText(moment.atMs)),
    glyph(glyphOf(story, moment)),
    h("span", {}, words(titleOf(moment), subject, badges(story, moment), moment.sentence, step?.note)),
  ];
  const props = { type: "button", class: "tl-words", "data-key": `moment ${index}`, tabindex: -1, onclick: pick };
  return h(
    "div",
    { class: step ? "tl-row step" : "tl-row" },
    pick ? h("button", props, content) : h("div", { class: "tl-words" }, content),
    step && stepTools(bench, story, step),
  );
}

function unreachedRow(bench: Bench, story: Story, step: TimelineStep): HTMLElement {
  const time = h("span", { class: "tl-time mono muted" }, timeText(step.atMs));
  const text = h("span", { class: "muted" }, words(step.action, step.subject, false, step.sentence, step.note));
  return h(
    "div",
    { class: "tl-row step" },
    h("div", { class: "tl-words" }, time, glyph(stepGlyph(step)), text),
    stepTools(bench, story, step),
  );
}

export function account(bench: Bench, signal: AbortSignal): { element: HTMLElement; follow(): void } {
  const session = sessionOf(bench);
  const pick = (picked: number) => update(bench, { picked });
  const control = (index: number) => element.querySelector<HTMLElement>(`[data-key="moment ${index}"]`);
  const element = h("div", {
    class: "scroll tl-account",
    role: "group",
    "aria-label": "Account",
    "data-testid": "account",
    onkeydown(event) {
      const { story, picked } = session.state;
      const moment = story && !event.altKey && movedTo(event.key, story, picked);
      if (!moment) return;
      event.preventDefault();
      pick(moment.index);
      control(moment.index)?.focus({ preventScroll: true });
    },
  });

  function drawPage(story: Story | undefined, page: number) {
    if (!story) return fill(element);
    const [from, to] = [page * pageSize, (page + 1) * pageSize];
    const rest = story.moments.length - to;
    const turn = (label: string, index: number) => {
      const go = () => {
        pick(index);
        control(index)?.focus({ preventScroll: true });
      };
      return h("div", { class: "more" }, button(label, go));
    };
    const moments = story.moments.slice(from, to);
    element.style.setProperty("--digits", String(Math.max(...moments.map(({ atMs }) => timeText(atMs).length))));
    const unreached = story.steps.filter((_, index) => !story.stepMoments[index]);
    fill(
      element,
      from > 0 && turn(count(from, "earlier moment"), from - 1),
      moments.map((moment) => momentRow(bench, story, moment, () => pick(moment.index))),
      rest > 0
        ? turn(count(rest, "later moment"), to)
        : unreached.slice(0, pageSize).map((step) => unreachedRow(bench, story, step)),
    );
  }

  function follow() {
    const [old, current] = [element.querySelector<HTMLElement>("[aria-current]"), control(session.state.picked)];
    old?.removeAttribute("aria-current");
    old?.setAttribute("tabindex", "-1");
    if (!current) return;
    current.setAttribute("aria-current", "true");
    current.tabIndex = 0;
    // scrollIntoView would also move the page that an embed is in.
    const [top, bottom] = [current.offsetTop, current.offsetTop + current.offsetHeight - element.clientHeight];
    element.scrollTop = Math.min(top, Math.max(bottom, element.scrollTop));
  }

  session.watch(signal, (state: Session) => [state.story, Math.floor(state.picked / pageSize)], drawPage);
  session.watch(signal, ({ story, picked }) => [story, picked], follow);
  return { element, follow };
}
