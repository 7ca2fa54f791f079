// What lies under the chart: the account, and the diff, output, stores and API reads of the moment that is picked.

import { highlighterFor } from "../../base/highlight/outputs";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { type Tab, tabList } from "../../base/ui/tabs";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";
import { Lines } from "../../kit/output/lines";
import { textPane } from "../../kit/output/text-pane";
import { compareFiles } from "../../kit/output/unified";
import { mainFile } from "../../state/doc";
import { drawDecision } from "../diff/decision";
import { account, momentRow } from "./account";
import { sessionOf, update } from "./session";
import { drawReads, drawStores } from "./stores";
import { holdsAt, type Moment, renderAt, type Story } from "./story";
import { timeText } from "./time";

/** In a panel lower than this, the account is one of the tabs and the picked moment alone stands above them. */
const lowHeight = 560;

/** The files of the last render up to an index that succeeded. */
const filesUpTo = ({ renders }: Story, index: number) =>
  renders.findLast((each, at) => at <= index && each.files)?.files;

const deploymentOf = ({ chart }: Story, render: number) => chart.deployments.find((each) => each.render === render);

/** Says which render is shown, and leads to the one that a step is still waiting for. */
function renderLine(bench: Bench, story: Story, moment: Moment, shown: number): Child {
  const link = (index: number) => {
    const { index: picked = 0, atMs = 0 } = story.renderMoments[index] ?? {};
    const props = { type: "button", class: "link", onclick: () => update(bench, { picked }) };
    return h("button", props, `#${index + 1} at ${timeText(atMs)}`);
  };
  const { step, render, deployment } = moment;
  if (step?.render !== undefined && step.render !== shown) {
    return [`Still render #${shown + 1}; this step waits for `, link(step.render)];
  }
  const own = render !== undefined || deployment || step?.render === shown;
  return [own ? "Render " : "No render here; the last was ", link(shown)];
}

function trouble(bench: Bench, story: Story, shown: number): Child {
  const { error, errorPlace, invalid } = story.renders[shown] ?? {};
  const [hold, ...others] = holdsAt(story, shown);
  const more = others.length > 0 ? ` (${count(others.length, "other object is", "other objects are")} held too)` : "";
  const held = hold && `${hold.kind} ${hold.object}: ${hold.sentence}${more}`;
  const [tone, text] = error
    ? (["error", `The render failed, so the last good output stays: ${error}`] as const)
    : (["warning", held ?? (invalid && `The HAProxy check objects: ${invalid}`)] as const);
  if (!text) return false;
  const words = h("p", { class: "grow" }, clip(text, 600), " ", placeLink(bench, errorPlace, undefined, story.doc));
  return h("div", { class: `notice ${tone}` }, icon(tone), words);
}

export function details(bench: Bench, host: HTMLElement, signal: AbortSignal): Child {
  const session = sessionOf(bench);
  const list = account(bench, signal);
  const tabs = tabList("At this moment", (view) => update(bench, { view }));
  const pane = textPane(bench, signal, { label: "Output at this moment" });
  const menu = h("select", { class: "field mono tl-files", "aria-label": "File", onchange: () => draw() });
  const current = h("div", { class: "tl-current", "data-testid": "moment" });
  const which = h("div", { class: "tl-which row small muted", "data-testid": "render" });
  const notice = h("div", { class: "tl-trouble" });
  const facts = h("div", { class: "scroll", role: "group", "aria-label": "Details", tabindex: 0 });
  facts.dataset.testid = "details";
  const above = h("div", { class: "tl-above" });
  const body = h("div", { class: "panel", role: "tabpanel" }, which, notice);
  body.append(pane.finder, pane.viewer.element, facts);
  pane.toolbar.classList.add("tl-views");
  pane.lead.append(tabs.element);
  let low = false;

  /** Shows a view, and gives what stands in place of a text, if anything does. */
  function show(view: string, story: Story, moment: Moment, shown: number): Child {
    const render = story.renders[shown];
    if (view === "stores") return drawStores(story, moment);
    const empty = (text: string) => h("p", { class: "empty" }, text);
    if (!render) return empty("Nothing has been rendered yet.");
    if (view === "reads") return drawReads(render);
    const deployment = deploymentOf(story, shown);
    if (view === "deployment" && deployment) return drawDecision(deployment);
    const files = filesUpTo(story, shown);
    if (!files) return empty("No render has succeeded yet.");
    if (view === "diff") {
      // The diff of an earlier render would read as the effect of this step.
      if (moment.step && moment.step.render !== shown) return empty("The output does not change at this moment.");
      if (!render.changed) return empty(`The output is the same as before render #${shown + 1}.`);
      pane.show(compareFiles(filesUpTo(story, shown - 1) ?? {}, files).sheet);
      return undefined;
    }
    const paths = Object.keys(files).sort((a, b) => Number(b === mainFile) - Number(a === mainFile));
    const path = paths.includes(menu.value) ? menu.value : (paths[0] ?? "");
    const option = (each: string) =>
      h("option", { value: each, selected: each === path }, each, render.changed?.includes(each) && " (changed)");
    fill(menu, paths.map(option));
    menu.hidden = paths.length < 2;
    pane.show({ lines: new Lines(files[path] ?? ""), highlight: highlighterFor(path) });
    return undefined;
  }

  function draw() {
    const { story, picked, view: wanted } = session.state;
    const moment = story?.moments[picked];
    if (!story || !moment) return;
    const shown = renderAt(story, moment);
    const reads = { text: String(story.renders[shown]?.apiReads ?? 0) };
    const deployment = deploymentOf(story, shown);
    const offered: Tab[] = [
      { id: "diff", label: "Diff" },
      { id: "output", label: "Output" },
      { id: "stores", label: "Stores" },
      ...(deployment ? [{ id: "deployment", label: deployment.verdict === "runtime" ? "Operations" : "Reasons" }] : []),
      ...(story.chart.watches.some((each) => each.onDemand) ? [{ id: "reads", label: "API reads", badge: reads }] : []),
      ...(low ? [{ id: "account", label: "Account" }] : []),
    ];
    const { id: view, label } = offered.find(({ id }) => id === wanted) ?? (offered[0] as Tab);
    tabs.draw(offered, view);
    body.setAttribute("aria-label", label);
    const [listed, ofRender] = [view === "account", view !== "account" && view !== "stores" && shown >= 0];
    menu.hidden = true;
    const instead = listed ? [] : show(view, story, moment, shown);
    fill(facts, instead);
    fill(current, low && momentRow(bench, story, moment));
    const focused = menu.matches(":focus");
    fill(which, ofRender && [h("span", { class: "grow" }, renderLine(bench, story, moment, shown)), menu]);
    if (focused) menu.focus();
    fill(notice, ofRender && trouble(bench, story, shown));
    pane.viewer.element.hidden = pane.tools.hidden = instead !== undefined;
    facts.hidden = listed || instead === undefined;
    above.hidden = low;
    list.element.hidden = low && !listed;
    const parent = low ? body : above;
    if (list.element.parentNode !== parent) parent.append(list.element);
    list.follow();
  }

  const resized = new ResizeObserver(() => {
    if (low === host.clientHeight < lowHeight) return;
    low = !low;
    draw();
  });
  resized.observe(host);
  signal.addEventListener("abort", () => resized.disconnect());
  session.watch(signal, ({ story, picked, view }) => [story, picked, view], draw);
  return [current, above, h("div", { class: "tl-below" }, pane.toolbar, body)];
}
