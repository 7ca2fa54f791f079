// The Requests tab: an address bar, where its request goes, and the saved requests. It follows every render.

import { button } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { Route, RouteRequest, RouteResult } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";
import type { Mount } from "../../kit/panel";
import { edit } from "../../state/state";
import { listPane } from "../panels/list-pane";
import { type Choices, fold, picture } from "./picture";
import { about } from "./question";
import { endOf, labelOf, percent, sentence, typedForm, withRequest } from "./words";

const listedSuggestions = 8;

/** What was unfolded outlasts a visit to another tab, which is where each link of a step leads. */
const remembered = new WeakMap<Bench, Choices>();

const objectOf = ({ object }: RouteRequest) => (object ? objectName(object) : "");

function savedEntry(bench: Bench, route: Route, choices: Choices, open: boolean): Child {
  const { asked, failures, branches } = route;
  const key = `saved ${asked.name ?? ""} ${typedForm(asked)}`;
  const ends = (branches ?? [{ ...route, share: 1 }]).slice(0, 3).map((branch) => {
    const { text, tone } = endOf(branch);
    return h("span", { class: `badge ${tone}` }, branches && `${percent(branch.share)} `, clip(text, 40));
  });
  const summary = [
    asked.expect && h("span", { class: `route-mark ${failures ? "error" : "ok"}` }, icon(failures ? "error" : "check")),
    asked.expect && h("span", { class: "visually-hidden" }, failures ? "failed: " : "holds: "),
    h("span", { class: `grow ellipsis${asked.name ? "" : " mono"}` }, clip(asked.name ?? labelOf(asked), 300)),
    ends,
  ];
  const content = () => [
    h(
      "div",
      { class: "route-asked row wraps" },
      asked.name && h("code", {}, clip(labelOf(asked), 300)),
      placeLink(bench, { ...asked.place, column: undefined }, undefined, bench.store.state.doc),
    ),
    picture(bench, route, choices, key),
  ];
  const entry = fold({ choices }, key, summary, content, open || Boolean(failures));
  entry.classList.add("entry");
  return entry;
}

function savedList(bench: Bench, routes: Route[], choices: Choices, openFirst: boolean): Child {
  const failed = routes.filter(({ failures }) => failures).length;
  const held = routes.filter(({ asked }) => asked.expect).length - failed;
  return [
    h(
      "h3",
      { class: "section-title", "data-testid": "request-tally" },
      "Saved requests",
      failed > 0 && h("span", { class: "badge error" }, `${failed} failed`),
      held > 0 && h("span", { class: "badge ok" }, `${held} as expected`),
    ),
    paged(routes, (route, index) => savedEntry(bench, route, choices, openFirst && index === 0)),
  ];
}

function suggestionList(
  { suggestions = [], moreSuggestions = 0 }: Partial<RouteResult>,
  choose: (text: string) => void,
): Child {
  const more = suggestions.length + moreSuggestions - listedSuggestions;
  const item = (request: RouteRequest) =>
    h(
      "div",
      { class: "entry row" },
      h(
        "button",
        { type: "button", class: "link mono ellipsis", onclick: () => choose(typedForm(request)) },
        clip(typedForm(request), 300),
      ),
      h("span", { class: "grow" }),
      h("span", { class: "muted small ellipsis" }, objectOf(request)),
    );
  return (
    suggestions.length > 0 && [
      h("h3", { class: "section-title" }, "From your resources"),
      h("div", { "data-testid": "suggestions" }, suggestions.slice(0, listedSuggestions).map(item)),
      more > 0 && h("p", { class: "entry muted small" }, `Type a host or a name to find ${count(more, "other")}.`),
    ]
  );
}

export const requestsPanel: Mount = (host, bench, signal) => {
  const { store } = bench;
  const choices = remembered.get(bench) ?? new Map();
  remembered.set(bench, choices);
  /** The route of the address bar, while it is that of the text there and is not saved yet. */
  let unsaved: Route | undefined;
  let latest: object | undefined;

  const setAddress = (address: string) => store.dispatch(edit({ address }));
  const offers = h("datalist", { id: `offers-${Math.random().toString(36).slice(2)}` });
  const bar = h("input", {
    class: "field mono grow",
    type: "text",
    list: offers.id,
    placeholder: "A URL, or a curl command",
    "aria-label": "Request",
    "data-testid": "address",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => setAddress(bar.value),
  });
  const save = button("Save", keep, { icon: "plus", title: "Add it to requests.yaml, expecting what it gets now" });
  const body = listPane(host, "Requests", [bar, offers], save);
  fill(body, h("p", { class: "empty" }, "Loading the tracer…"));

  function keep() {
    const route = unsaved;
    if (route) store.dispatch(edit({ requests: withRequest(bench.currentDoc().requests ?? "", route), address: "" }));
    bar.focus();
  }

  function draw(result: RouteResult, offered: Partial<RouteResult>) {
    const { routes = [], diagnostics } = result;
    const [typed] = routes.filter(({ asked }) => !asked.place);
    const saved = routes.filter(({ asked }) => asked.place);
    const mistakes = diagnostics.filter(({ severity }) => severity === "error").slice(0, 5);
    unsaved = typed;
    save.disabled = !typed;
    fill(
      offers,
      offered.suggestions?.map((request) => h("option", { value: typedForm(request) }, objectOf(request))),
    );
    const choose = (text: string) => {
      setAddress(text);
      bar.focus();
    };
    fill(
      body,
      mistakes.map((each) =>
        h(
          "div",
          { class: "entry outcome error" },
          icon("error"),
          h(
            "p",
            {},
            sentence(clip(each.message, 500)),
            " ",
            each.line && placeLink(bench, each, undefined, store.state.doc),
          ),
        ),
      ),
      typed && picture(bench, typed, choices, "typed"),
      saved.length > 0 && savedList(bench, saved, choices, !bar.value.trim()),
      typed?.outcome !== "forward" && suggestionList(offered, choose),
    );
    if (!body.hasChildNodes())
      fill(body, h("p", { class: "empty" }, "Type a URL to see where HAProxy sends it, and why."));
  }

  async function follow() {
    const { good, doc } = store.state;
    const token = {};
    latest = token;
    unsaved = undefined;
    save.disabled = true;
    if (bar.value !== doc.address) bar.value = doc.address;
    if (!good) return fill(body, h("p", { class: "empty" }, "Requests are followed once the config renders."));
    const address = doc.address.trim();
    const question = about(good, doc);
    const [result, offered] = await Promise.all([
      bench.ask("requests", { ...question, op: "route", address }),
      bench.ask("suggestions", { ...question, op: "suggest", page: { filter: address, limit: 50 } }),
    ]);
    if (latest !== token || signal.aborted) return;
    if (result) draw(result, offered ?? {});
    else fill(body, h("p", { class: "empty" }, "No request was followed, as the tracer is not running."));
  }

  // The verdict on another request is at the top.
  store.watch(
    signal,
    ({ doc }) => [doc.address],
    () => body.scrollTo(0, 0),
  );
  store.watch(signal, ({ good, doc, run }) => [good, doc.requests, doc.address, run === "halted"], follow);
};
