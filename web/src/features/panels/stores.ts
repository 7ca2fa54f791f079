// A store of the resources tab: its index as a tree, what trimming took, and a box to try keys in.

import { type Child, fill, h } from "../../base/ui/dom";
import { bytes, clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { ExplainBranch, ExplainStore, ExplainTrial } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";
import type { Doc } from "../../state/doc";
import { absence } from "./absence";

/** Gives the whole of a branch that a report cut short. */
type Expand = (keys: string[]) => Promise<ExplainBranch | undefined>;

/** A tree with no more objects than this starts unfolded. */
const smallTree = 12;

/** What lies under a branch of an index. `unfolded` remembers the user's choices from one drawing to the next. */
export function indexTree(root: ExplainBranch, unfolded = new Map<string, boolean>(), expand?: Expand): Child {
  function beneath({ children = [], more }: ExplainBranch, keys: string[]): Child {
    const rest = more ? h("p", { class: "row leaf muted small" }, `and ${count(more, "more", "more")}`) : "";
    return [paged(children, (child) => node(child, [...keys, child.key]), 50), rest];
  }

  function node(branch: ExplainBranch, keys: string[]): Child {
    const key = h("code", {}, branch.key === "" ? '""' : clip(branch.key, 200));
    if (branch.objects) {
      const names = branch.objects.slice(0, 5).map(objectName).join(", ");
      const rest = branch.count > 5 ? ` and ${count(branch.count - 5, "more", "more")}` : "";
      return h("div", { class: "row leaf" }, key, h("span", { class: "muted small ellipsis" }, `→ ${names}${rest}`));
    }
    const id = JSON.stringify(keys);
    const body = h("div", { class: "stack" });
    const summary = h(
      "summary",
      { "data-key": id },
      icon("chevron"),
      key,
      h("span", { class: "badge" }, branch.count.toLocaleString("en")),
    );
    const element = h("details", { class: "branch", open: unfolded.get(id) ?? root.count <= smallTree }, summary, body);
    async function draw() {
      if (!element.open || body.hasChildNodes()) return;
      fill(body, beneath(branch, keys));
      const whole = branch.more ? await expand?.(keys) : undefined;
      if (whole) fill(body, whole.objects ? node(whole, keys) : beneath(whole, keys));
    }
    summary.addEventListener("click", () => unfolded.set(id, !element.open));
    element.addEventListener("toggle", draw);
    draw();
    return element;
  }

  return root.count === 0 ? h("p", { class: "muted" }, "Empty") : beneath(root, []);
}

/** Reads `shop, web` or `"shop", "web"`. */
function parseKeys(text: string): string[] {
  return [...text.matchAll(/"((?:[^"\\]|\\.)*)"|[^\s,"]+/g)].map(
    ([bare, quoted]) => quoted?.replace(/\\(.)/g, "$1") ?? bare,
  );
}

export interface StoreEntry {
  readonly element: HTMLElement;
  draw(store: ExplainStore, doc: Doc): void;
}

/** The entry lasts from one render to the next, and with it what the user has opened and typed. */
export function storeEntry(bench: Bench, name: string, open: boolean): StoreEntry {
  let doc = bench.store.state.doc;
  const unfolded = new Map<string, boolean>();
  const lookUp = async (channel: string, keys: string[]) =>
    (await bench.ask(`${channel} ${name}`, { op: "fetch", lookup: { store: name, keys } }, doc))?.trial;

  const summary = h("summary");
  const facts = h("dl", { class: "facts" });
  const outcome = h("div", { role: "status" });
  const keys = h("input", {
    type: "text",
    class: "field mono grow",
    "aria-label": `Keys to fetch from ${name}`,
    spellcheck: "false",
    autocapitalize: "off",
    oninput: tryKeys,
  });

  function describe({ error, absence: missing, found = [], branch }: ExplainTrial): Child {
    if (error) return h("div", { class: "outcome error" }, icon("error"), h("p", {}, error));
    if (missing) return h("div", { class: "outcome warning" }, icon("warning"), absence(bench, doc, missing));
    const names = found.slice(0, 30).map((object) => h("code", { class: "chip" }, objectName({ ...object, kind: "" })));
    const list = h(
      "div",
      { class: "row wraps" },
      `Finds ${count(branch.count, "object")}`,
      names,
      branch.count > names.length && "…",
    );
    return h("div", { class: "outcome ok" }, icon("check"), list);
  }

  async function tryKeys() {
    const typed = keys.value;
    const trial = typed.trim() ? await lookUp("try", parseKeys(typed)) : undefined;
    if (typed === keys.value && (trial || !typed.trim())) fill(outcome, trial && describe(trial));
  }

  function draw(store: ExplainStore, about: Doc) {
    doc = about;
    fill(
      summary,
      icon("chevron"),
      h("strong", { class: "mono ellipsis" }, name),
      h("span", { class: store.index.count > 0 ? "badge" : "badge warning" }, count(store.index.count, "object")),
      store.onDemand && h("span", { class: "badge" }, "on demand"),
      h("span", { class: "grow" }),
      h("span", { class: "muted small ellipsis" }, `${store.apiVersion} · ${store.state}`),
    );
    const saved = store.savedBytes > 0 ? `, after trimming saved ${bytes(store.savedBytes)}` : "; nothing was trimmed";
    const trimmed = (store.trimmed ?? []).map(({ path, objects, bytes: size }) =>
      h(
        "p",
        {},
        h("code", {}, clip(path, 200)),
        h(
          "span",
          { class: "muted small" },
          objects ? ` ${bytes(size)} from ${count(objects, "object")}` : " matched nothing",
        ),
      ),
    );
    const tree = indexTree(store.index, unfolded, async (path) => (await lookUp(`expand ${path}`, path))?.branch);
    fill(
      facts,
      h("dt", {}, "Indexed by"),
      h("dd", {}, placeLink(bench, store.place, store.indexBy.join(", "), about)),
      h("dt", {}, "Index"),
      h("dd", {}, tree),
      h("dt", {}, "Size"),
      h("dd", {}, bytes(store.bytes), saved, trimmed),
    );
    keys.placeholder = store.indexBy
      .map((path) =>
        path
          .split(/(?<!\\)\./)
          .at(-1)
          ?.replaceAll("\\", ""),
      )
      .join(", ");
    tryKeys();
  }

  const box = h("div", { class: "row fetch" }, h("code", {}, "Fetch("), keys, h("code", {}, ")"));
  return {
    element: h("details", { class: "entry", open }, summary, h("div", { class: "stack" }, facts, box, outcome)),
    draw,
  };
}
