import { fill, h } from "../../base/ui/dom";
import { count } from "../../base/ui/format";
import { type Hit, type Section, search } from "./search";

const mostShown = 30;

function link({ section: { url, page, heading }, excerpt }: Hit): HTMLElement {
  const parts = excerpt.map((part, i) => (i % 2 === 1 ? h("mark", {}, part) : part));
  const title = heading === page ? page : `${page} › ${heading}`;
  return h("a", { href: url }, h("strong", {}, title), h("span", { class: "muted" }, parts));
}

function tally(hits: number): string {
  if (hits === 0) return "No section has all of these words.";
  return hits > mostShown ? `The best ${mostShown} of ${hits} sections` : count(hits, "section");
}

/** The search field with its results. The sections are downloaded from `source` when it is first used. */
export function searchBox(source: string): HTMLElement {
  let sections: Promise<Section[]> | undefined;
  const load = () => {
    sections ??= fetch(source).then((response) => response.json());
    return sections.catch(() => {
      sections = undefined;
    });
  };
  const status = h("p", { class: "small muted", role: "status" });
  const links = h("div", {});
  // It can take the focus, so that a click on its scrollbar or, in Safari, on a link does not close it.
  const results = h("div", { class: "results", hidden: true, tabindex: -1, "data-testid": "results" }, status, links);
  const close = () => results.toggleAttribute("hidden", true);

  async function show() {
    results.hidden = field.value.trim() === "";
    if (!sections) fill(status, "Searching…");
    const all = await load();
    const hits = search(all ?? [], field.value);
    fill(status, all ? tally(hits.length) : "The search could not be downloaded. Type again to retry.");
    fill(links, hits.slice(0, mostShown).map(link));
  }

  async function onKey(event: KeyboardEvent) {
    const stops = [field, ...links.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      results.hidden = field.value.trim() === "";
      stops[stops.indexOf(event.target as HTMLAnchorElement) + step]?.focus();
    } else if (event.key === "Escape") {
      field.focus();
      close();
    } else if (event.key === "Enter" && event.target === field && !event.isComposing) {
      await show();
      links.querySelector("a")?.click();
    }
  }

  const field = h("input", {
    type: "search",
    class: "field",
    placeholder: "Search",
    title: "Search the manual (/)",
    "aria-label": "Search the manual",
    maxlength: 200,
    autocapitalize: "off",
    spellcheck: "false",
    oninput: show,
    onfocus: show,
  });
  const box = h("div", { class: "search", role: "search", onkeydown: onKey }, field, results);
  box.addEventListener("focusout", ({ relatedTarget }) => box.contains(relatedTarget as Node) || close());
  links.addEventListener("click", close);
  addEventListener("keydown", (event) => {
    // An example's editor is inside a shadow root.
    const [target] = event.composedPath();
    const typing =
      target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
  return box;
}
