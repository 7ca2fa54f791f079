// Draws a request's way: the frontend, the rules that mattered, the map entries, the backend and the servers.

import { type Child, fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { Place, Route, RouteLookup, RouteMessage, RoutePath, RouteSource, RouteStep } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";
import { endOf, percent, sentence } from "./words";

/** What the user has unfolded or chosen, by a key that outlasts an edit. */
export type Choices = Map<string, boolean | number>;

interface Drawing {
  readonly bench: Bench;
  readonly choices: Choices;
  readonly key: string;
}

const chip = (text: string) =>
  h("code", { class: "chip" }, text === "" ? h("span", { class: "muted" }, "empty") : clip(text, 300));

/** A message of the engine's, with what it puts in backquotes as code. */
const withCode = (text: string) => text.split("`").map((part, index) => (index % 2 ? chip(part) : part));

function outputLink({ bench }: Drawing, { file = "", line = 0 }: Place, label: string): Child {
  const onclick = () => bench.showOutput({ path: file, from: line, to: line });
  const title = line ? `Show line ${line} of ${file}` : `Show ${file}`;
  return h("button", { type: "button", class: "link mono", title, "data-key": `${file}:${line}`, onclick }, label);
}

function sourceLinks({ bench }: Drawing, { template, instance }: RouteSource): Child {
  return [
    template && placeLink(bench, { ...template, column: undefined }),
    instance?.name && placeLink(bench, instance.place, clip(objectName({ ...instance, name: instance.name }), 60)),
  ];
}

function lookupLine(drawing: Drawing, lookup: RouteLookup): Child {
  const { file = "", line, key, entry, value } = lookup;
  const name = outputLink(drawing, lookup, `${file.split("/").at(-1)}${line ? `:${line}` : ""}`);
  if (!line) return h("div", { class: "route-fact muted" }, name, "has nothing for", chip(key));
  return h(
    "div",
    { class: "route-fact route-entry" },
    name,
    chip(entry ?? key),
    value && ["→", chip(value)],
    h("span", { class: "route-links" }, sourceLinks(drawing, lookup)),
  );
}

function facts(drawing: Drawing, { saw = [], lookups = [], set = [], unknown, applied }: RouteStep): Child {
  // That a variable is still unset says nothing beside a rule that then sets it.
  const telling = saw.filter(({ values }) => values || !applied);
  return [
    telling.map(({ sample, values, unknown }) =>
      h(
        "div",
        { class: "route-fact muted" },
        h("code", {}, clip(sample, 120)),
        values ? ["is", values.map(chip)] : unknown ? "is unknown" : "has no value",
      ),
    ),
    lookups.map((lookup) => lookupLine(drawing, lookup)),
    set
      // The step of the backend follows at once.
      .filter(({ name, value }) => name !== "backend" || value === undefined)
      .filter(({ value }) => value === undefined || !lookups.some((lookup) => lookup.value === value))
      .map(({ name, value, unknown }) =>
        h(
          "div",
          { class: "route-fact muted" },
          h("code", {}, name),
          value !== undefined ? ["=", chip(value)] : unknown ? "is unknown" : "is none",
        ),
      ),
    unknown && h("div", { class: "route-fact warning" }, icon("warning"), sentence(unknown)),
  ];
}

function stepItem(drawing: Drawing, step: RouteStep): HTMLElement {
  const { kind, section, text, line, applied, unknown } = step;
  const title = kind === "bind" || kind === "backend";
  return h(
    "li",
    { class: `route-step ${kind}${applied || unknown ? "" : " idle"}` },
    h(
      "div",
      { class: "route-line" },
      title && h("strong", {}, clip(section, 200)),
      kind !== "backend" && h("code", { class: title ? "muted" : "", title: clip(text, 2000) }, clip(text, 400)),
      !applied && !unknown && h("span", { class: "visually-hidden" }, "did not apply"),
      h("span", { class: "route-links" }, outputLink(drawing, step, `line ${line}`), sourceLinks(drawing, step)),
    ),
    facts(drawing, step),
  );
}

/** Details whose content is made when they are first opened. */
export function fold(
  { choices }: Pick<Drawing, "choices">,
  key: string,
  summary: Child,
  content: () => Child,
  open = false,
) {
  const body = h("div", {});
  const isOpen = Boolean(choices.get(key) ?? open);
  const ontoggle = () => body.hasChildNodes() || fill(body, content());
  const onclick = () => choices.set(key, !details.open);
  const details = h(
    "details",
    { open: isOpen, ontoggle },
    h("summary", { "data-key": key, onclick }, icon("chevron"), summary),
    body,
  );
  if (isOpen) ontoggle();
  return details;
}

function foldedSteps(drawing: Drawing, steps: RouteStep[], index: number, noun: string): Child {
  const idle = steps.filter(({ applied, unknown }) => !applied && !unknown).length;
  const parts = [
    idle > 0 && `${count(idle, noun)} did not apply`,
    idle < steps.length && `${count(steps.length - idle, `other ${noun}`)}${noun === "rule" ? " ran" : ""}`,
  ];
  const summary = h("span", { class: "muted small" }, parts.filter(Boolean).join(", "));
  const list = () =>
    h(
      "ol",
      { class: "route-folded" },
      paged(steps, (step) => stepItem(drawing, step)),
    );
  return h("li", { class: "route-step folded" }, fold(drawing, `${drawing.key} ${index}`, summary, list));
}

const shownServers = 3;

/** Whether a step only hands a value on to a variable. The step that reads the variable shows that value again. */
const handsOn = ({ text, unknown, saw = [] }: RouteStep) =>
  /^\S+( \S+)? set-var/.test(text) && !unknown && saw.every(({ sample }) => sample.startsWith("var("));

const findsEntry = ({ mattered, lookups }: RouteStep) => Boolean(mattered && lookups?.some(({ line }) => line));

/** Each step that decided something stands alone, and the runs of others between them are folded. */
function way(drawing: Drawing, { steps, omittedSteps }: RoutePath): Child {
  const runs: { shown: boolean; steps: RouteStep[] }[] = [];
  let servers = 0;
  const lastEntry = steps.findLastIndex(findsEntry);
  for (const [index, step] of steps.entries()) {
    // A search that finds nothing tells why only if no later one finds something.
    const searches = findsEntry(step) || (step.lookups !== undefined && index > lastEntry);
    servers = step.kind === "server" ? servers + 1 : 0;
    const shown = Boolean(step.mattered) && (searches || !handsOn(step)) && servers <= shownServers;
    const last = runs.at(-1);
    if (last && !shown && !last.shown) last.steps.push(step);
    else runs.push({ shown, steps: [step] });
  }
  return h(
    "ol",
    { class: "route-way" },
    runs.map(({ shown, steps: [first, ...others] }, index) => {
      if (!first) return undefined;
      const noun = first.kind === "server" ? "server" : "rule";
      return shown ? stepItem(drawing, first) : foldedSteps(drawing, [first, ...others], index, noun);
    }),
    omittedSteps &&
      h(
        "li",
        { class: "route-step folded muted small" },
        `${count(omittedSteps, "further rule")} did not apply, and are not listed`,
      ),
  );
}

function forwarded(drawing: Drawing, { method = "?", uri = "?", headers, unknown = {} }: RouteMessage): Child {
  const lines = Object.entries(headers).flatMap(([name, values]) =>
    values.map((value) => `${name}: ${clip(value, 1000)}`),
  );
  const content = () => [
    h("pre", { class: "excerpt" }, lines.join("\n")),
    Object.entries(unknown).map(([name, why]) =>
      h("p", { class: "muted small" }, h("code", {}, name.replace(":", "")), ` is unknown: ${why}.`),
    ),
  ];
  const summary = h("span", {}, "The server gets ", chip(`${method} ${uri}`));
  return fold(drawing, `${drawing.key} request`, summary, content);
}

function headline({ outcome, backend = "", servers = [], status, location }: RoutePath): Child {
  if (outcome === "forward")
    return ["Goes to ", h("code", {}, clip(backend, 200)), `, ${count(servers.length, "server")}`];
  if (outcome === "respond") return [`HAProxy answers ${status}`, location !== undefined && [", to ", chip(location)]];
  return outcome === "close" ? "HAProxy closes the connection" : "Where it goes is unknown";
}

function verdict(drawing: Drawing, path: RoutePath): Child {
  const { tone } = endOf(path);
  const { reason, miss, request } = path;
  return h(
    "div",
    { class: `route-verdict outcome ${tone}`, "data-testid": "route-verdict" },
    icon(tone === "ok" ? "check" : tone),
    h("strong", {}, headline(path)),
    reason && h("p", {}, sentence(reason)),
    miss &&
      h(
        "p",
        {},
        "Nearest miss: ",
        withCode(miss.message),
        ". ",
        outputLink(drawing, miss, `${miss.file}:${miss.line}`),
      ),
    request && forwarded(drawing, request),
  );
}

/** `key` names the route among those on the page. */
export function picture(bench: Bench, route: Route, choices: Choices, key: string): HTMLElement {
  const element = h("div", { class: "route", "data-testid": "route" });
  const drawing = { bench, choices, key };
  function draw() {
    const { branches = [], assumptions = [], failures = [] } = route;
    const chosen = Math.min(Number(choices.get(`${key} branch`) ?? 0), branches.length - 1);
    const path = branches[chosen] ?? route;
    const buttons = branches.map((branch, index) => {
      const onclick = () => {
        choices.set(`${key} branch`, index);
        draw();
      };
      const props = {
        type: "button",
        class: "button",
        "aria-pressed": String(index === chosen),
        "data-key": `${key} branch ${index}`,
        onclick,
      };
      return h(
        "button",
        props,
        h("strong", {}, percent(branch.share)),
        h("code", { class: "ellipsis" }, endOf(branch).text),
      );
    });
    fill(
      element,
      failures.map((failure) =>
        h("div", { class: "outcome error" }, icon("error"), h("p", {}, sentence(clip(failure, 1000)))),
      ),
      buttons.length > 0 &&
        h(
          "div",
          { class: "row wraps route-branches", role: "group", "aria-label": "Branches" },
          h("span", { class: "muted" }, "A random split:"),
          buttons,
        ),
      verdict(drawing, path),
      way(drawing, path),
      assumptions.length > 0 && h("p", { class: "muted small" }, `Assumed: ${assumptions.join("; ")}.`),
    );
  }
  draw();
  return element;
}
