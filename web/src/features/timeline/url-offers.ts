// Above the problems: each URL that a template asks for and the scenario does not answer, with two ways to answer it.

import { button } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { paged } from "../../base/ui/paged";
import type { Bench } from "../../kit/bench";
import { modeOf } from "../../state/mode";
import { contentOf, fieldOf, rootOf, scalarOf } from "../scenario/syntax";
import { scenarioText } from "../scenario/text";
import { addAnswer, askForAnswer } from "./answers";
import { hostOf, request } from "./real-request";
import { sessionOf } from "./session";

/** The URLs of the scenario's own list. A result lags behind the text, and must not offer one of them a second time. */
function answeredIn(text: string): Set<string> {
  const items = fieldOf(text, rootOf(text), "http")?.getChildren("Item") ?? [];
  return new Set(items.map((item) => scalarOf(text, fieldOf(text, contentOf(item), "url"))));
}

export function offerResponses(bench: Bench): void {
  const { store, signal } = bench;
  const session = sessionOf(bench);
  const list = h("section", { class: "tl-offers", "aria-label": "URLs without a response", "data-testid": "urls" });
  /** How the real requests of the open document stand: under way, or why they failed. */
  let requests = new Map<string, { failure?: string }>();
  let drawn = "";

  async function ask(url: string) {
    const own = requests;
    if (own.has(url) && !own.get(url)?.failure) return;
    own.set(url, {});
    draw();
    try {
      const answer = await request(url);
      if (own === requests && !signal.aborted && !answeredIn(scenarioText(bench)).has(url))
        addAnswer(bench, url, answer);
      own.delete(url);
    } catch (error) {
      own.set(url, { failure: (error as Error).message });
    }
    draw();
  }

  function offer(url: string): HTMLElement {
    const [host, state] = [hostOf(url), requests.get(url)];
    const busy = state && !state.failure;
    const real =
      host &&
      button(`${busy ? "Fetching" : "Fetch"} from ${host}`, () => ask(url), {
        class: "button fix",
        icon: "download",
        title:
          "One real GET from this browser, without cookies or the template's auth. Its answer goes into the scenario.",
        "data-key": `fetch ${url}`,
        "aria-disabled": busy && "true",
      });
    const add = button("Add a response", () => askForAnswer(bench, url), {
      class: "button fix",
      icon: "plus",
      "data-key": `add ${url}`,
    });
    return h(
      "div",
      { class: "problem info" },
      icon("link"),
      h("p", { class: "message" }, "The scenario has no response for ", h("code", {}, clip(url, 300))),
      h(
        "div",
        { class: "row wraps small" },
        add,
        real ||
          h("span", { class: "muted" }, "The page itself can fetch only HTTPS and loopback URLs without a login."),
      ),
      state?.failure && h("p", { class: "small tl-failure", role: "alert" }, state.failure),
    );
  }

  function draw() {
    const { answer, doc } = store.state;
    const uses = modeOf(doc) === "haptic" ? [...(answer?.result.urls ?? []), ...(session.state.urls ?? [])] : [];
    const open = [...new Set(uses.filter((use) => !use.answered).map(({ url }) => url))];
    const answered = open.length > 0 ? answeredIn(scenarioText(bench)) : undefined;
    const urls = open.filter((url) => !answered?.has(url));
    list.hidden = urls.length === 0;
    // A redraw between the press and the release of a button would swallow its click.
    const signature = JSON.stringify([urls, [...requests]]);
    if (signature !== drawn) fill(list, paged(urls, offer, 10));
    drawn = signature;
  }

  bench.element.querySelector(".problems")?.before(list);
  store.watch(
    signal,
    (state) => [state.opened],
    () => {
      requests = new Map();
    },
  );
  store.watch(signal, (state) => [state.answer], draw);
  session.watch(signal, (state) => [state.urls], draw);
}
