// The resources tab: which lookups found nothing, where each object went or why it did not, and what each store holds.

import { button } from "../../base/ui/buttons";
import { type Child, fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { ExplainMiss, ExplainObject, ExplainRefusal, ExplainReport } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { fixButton, placeLink } from "../../kit/links";
import type { Mount } from "../../kit/panel";
import type { Doc } from "../../state/doc";
import { waitingText } from "../../state/state";
import { absence, keyList, sentence } from "./absence";
import { additions, madeUpSummary } from "./additions";
import { explained } from "./explained";
import { componentsOf } from "./instances";
import { listPane } from "./list-pane";
import { type StoreEntry, storeEntry } from "./stores";

const firstObjects = 12;
const moreObjects = 100;
/** With more stores than this, each starts folded. */
const fewStores = 4;

const title = (text: string, ...badges: Child[]) => h("h2", { class: "section-title" }, text, badges);
const isLeftOut = (object: ExplainObject) => !object.entered?.length;

function missEntry(bench: Bench, doc: Doc, miss: ExplainMiss): HTMLElement {
  const call = h("code", {}, `${miss.store}.${miss.method}(${keyList(miss.keys)})`);
  const times = miss.count > 1 && h("span", { class: "badge" }, count(miss.count, "time"));
  const head = h("div", { class: "row wraps" }, call, times, placeLink(bench, miss.place, undefined, doc));
  return h("div", { class: "entry outcome warning" }, icon("warning"), head, absence(bench, doc, miss));
}

function objectEntry(bench: Bench, doc: Doc, object: ExplainObject): HTMLElement {
  const leftOut = isLeftOut(object);
  const refusal = ({ store, message, cause, fixes = [] }: ExplainRefusal) => [
    h(
      "p",
      { class: leftOut ? "" : "muted" },
      store ? ["Not in ", h("code", {}, store), `: ${message}.`] : sentence(message),
      cause && [" ", placeLink(bench, cause, undefined, doc)],
    ),
    // An object that one store took is seldom meant for the others: an app's Service must not get the controller's labels.
    leftOut &&
      fixes.length > 0 &&
      h(
        "div",
        { class: "row wraps" },
        fixes.map((fix) => fixButton(bench, fix, doc)),
      ),
  ];
  const entered = (object.entered ?? []).map(({ store, keys }) =>
    h(
      "span",
      { class: "small" },
      h("span", { class: "muted" }, "in "),
      h("code", {}, store),
      h("span", { class: "muted" }, " under "),
      h("code", { class: "chip" }, keyList(keys)),
    ),
  );
  return h(
    "div",
    { class: `entry outcome ${leftOut ? "warning" : "ok"}` },
    icon(leftOut ? "warning" : "check"),
    h("div", { class: "row wraps" }, placeLink(bench, object.place, objectName(object), doc), entered),
    object.entered?.map((entry) => componentsOf(entry, entered.length > 1)),
    object.refused?.map(refusal),
    object.added && additions(bench, doc, object.added),
  );
}

export const resourcesPanel: Mount = (host, bench, signal) => {
  const { store } = bench;
  let limit = firstObjects;
  const filter = h("input", {
    type: "search",
    class: "field grow",
    "aria-label": "Filter the objects",
    placeholder: "Find an object by kind, namespace or name",
    spellcheck: "false",
    oninput: drawObjects,
  });
  const stale = h("span", { class: "badge warning" }, "Stale: from an earlier text");
  const body = listPane(host, "Resources", [filter, stale]);
  const [misses, objects, stores, entries] = [h("section"), h("section"), h("section"), h("div", { class: "entries" })];
  const storeEntries = new Map<string, StoreEntry>();
  body.append(misses, objects, stores, entries);

  /** The objects to list, those left out first. The report of the render has them unless there are many. */
  async function listed(report: ExplainReport, doc: Doc) {
    if (!filter.value && report.objects.length === report.total) return report;
    const ask = async (leftOut: boolean) => {
      const question = {
        op: "inspect",
        want: { explain: true },
        page: { filter: filter.value, leftOut, limit },
      } as const;
      return (await bench.ask(`objects ${leftOut}`, question, doc))?.explain;
    };
    const [out, all] = await Promise.all([ask(true), ask(false)]);
    return (
      out &&
      all && { matched: all.matched, objects: [...out.objects, ...all.objects.filter((each) => !isLeftOut(each))] }
    );
  }

  async function drawObjects() {
    const answer = explained(store.state);
    const report = answer?.result.explain;
    if (!answer || !report) {
      const words = store.state.answer?.want.explain
        ? "The stores appear once the input can be read."
        : waitingText(store.state, "Looking at the objects…");
      return fill(objects, h("p", { class: "empty" }, words));
    }
    misses.hidden = filter.value !== "";
    objects.querySelector(".empty")?.remove();
    const page = await listed(report, answer.doc);
    if (!page || answer !== explained(store.state)) return;
    const shown = page.objects.toSorted((a, b) => Number(isLeftOut(b)) - Number(isLeftOut(a))).slice(0, limit);
    const rest = page.matched - shown.length;
    const showMore = () => {
      limit += moreObjects;
      drawObjects();
    };
    fill(
      objects,
      title(
        "Objects",
        h("span", { class: "badge" }, report.total.toLocaleString("en")),
        report.leftOut > 0 &&
          h("span", { class: "badge warning" }, `${report.leftOut.toLocaleString("en")} in no store`),
      ),
      madeUpSummary(bench, answer.doc, report),
      shown.map((object) => objectEntry(bench, answer.doc, object)),
      shown.length === 0 &&
        h(
          "p",
          { class: "entry muted" },
          report.total
            ? "No object has those words in its name."
            : "Paste objects into resources.yaml to see where they go.",
        ),
      rest > 0 &&
        h(
          "div",
          { class: "more" },
          button(`Show ${Math.min(rest, moreObjects)} more of ${rest.toLocaleString("en")}`, showMore, {
            "data-key": "more",
          }),
        ),
    );
  }

  function drawStores(report: ExplainReport | undefined, doc: Doc) {
    const all = report?.stores ?? [];
    fill(stores, all.length > 0 && title("Stores"));
    const elements = all.map((each) => {
      const entry = storeEntries.get(each.key) ?? storeEntry(bench, each.key, all.length <= fewStores);
      storeEntries.set(each.key, entry);
      entry.draw(each, doc);
      return entry.element;
    });
    // Moving an element would take the focus from the box in it.
    if (elements.length !== entries.children.length || elements.some((each, index) => each !== entries.children[index]))
      fill(entries, elements);
  }

  store.watch(
    signal,
    (state) => [explained(state), state.answer, state.run === "halted"],
    (answer, newest) => {
      const report = answer?.result.explain;
      const doc = answer?.doc ?? store.state.doc;
      const missed = report?.misses ?? [];
      stale.hidden = !answer || answer === newest;
      fill(
        misses,
        missed.length > 0 &&
          title(
            "Lookups that found nothing",
            h("span", { class: "badge warning" }, (missed.length + (report?.moreMisses ?? 0)).toLocaleString("en")),
          ),
        paged(missed, (miss) => missEntry(bench, doc, miss), 5),
      );
      drawObjects();
      drawStores(report, doc);
    },
  );
};
