import { type Child, h } from "../../base/ui/dom";
import { glyph } from "./plot";
import { deploymentKinds, type Story, urlStates } from "./story";

/** Explains the signs that this story's chart uses, and gives its counters. */
export function legend({ chart, steps, renders, metrics }: Story, folded: boolean): Child {
  const item = (sign: Child, text: string) => h("span", { class: "tl-sign" }, sign, text);
  const span = (classes: string) => h("span", { class: `tl-span ${classes}` });
  const plain = steps.filter(({ allowed }) => allowed === undefined);
  const states = new Set<string>(chart.urls.flatMap((url) => url.states.map(({ state }) => state)));
  // Both kinds of pending have one colour.
  const bands = new Map(
    Object.entries(urlStates)
      .filter(([state]) => states.has(state))
      .map(([, { tone, label }]) => [tone, label.replace("refresh ", "")]),
  );
  const counted = (name: string) => (name.includes("http") ? chart.urls : chart.holds).length > 0;
  return [
    plain.some(({ triggered }) => triggered) && item(glyph({ shape: "dot", tone: "info" }), "triggers"),
    plain.some(({ triggered }) => !triggered) &&
      item(glyph({ shape: "dot", tone: "plain", hollow: true }), "no trigger"),
    steps.some(({ allowed }) => allowed) && item(glyph({ shape: "dot", tone: "ok" }), "allowed"),
    steps.some(({ allowed }) => allowed === false) && item(glyph({ shape: "dot", tone: "error" }), "denied"),
    chart.watches.some(({ debounceMs, firings }) => debounceMs > 0 && firings.length > 0) &&
      item(span("band info"), "debounce"),
    chart.urls.length > 0 && [
      item(glyph({ shape: "tick", tone: "plain" }), "request"),
      [...bands].map(([tone, label]) => item(span(`band ${tone}`), label)),
    ],
    chart.holds.length > 0 && item(span("held"), "held"),
    renders.some(({ changed, error }) => !changed && !error) &&
      item(glyph({ shape: "square", tone: "plain", hollow: true }), "same output"),
    renders.some(({ error }) => error) && item(glyph({ shape: "square", tone: "error" }), "failed"),
    Object.entries(deploymentKinds)
      .filter(([kind]) => chart.deployments.some(({ verdict }) => verdict === kind))
      .map(([, kind]) => item(glyph(kind.glyph), kind.label)),
    chart.deployments.some(({ readyMs, atMs }) => atMs > readyMs) && item(span("pacing"), "pacing"),
    folded && item(h("span", { class: "tl-fold" }), "folded time"),
    Object.entries(metrics)
      .filter(([name]) => counted(name))
      .map(([name, value]) =>
        h(
          "span",
          { class: "tl-sign tl-counter", "data-testid": "counter", title: "At the end of the timeline" },
          h("code", {}, name),
          " ",
          h("span", { class: value > 0 ? "badge warning" : "badge" }, value),
        ),
      ),
  ];
}
