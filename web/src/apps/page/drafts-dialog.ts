import { button, iconButton } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import { claimedDrafts } from "../../features/saved/claims";
import { type Draft, deleteDraft, listDrafts, referencesIn } from "../../features/saved/drafts";
import { draftWork } from "../../features/saved/work";
import { inputs, readDoc } from "../../state/doc";
import { filesOf } from "../../state/files";
import type { Playground } from "./playground";

function describe({ savedAt, stored }: Draft): string {
  const doc = readDoc(stored);
  const sizes = inputs.map((input) => {
    const files = filesOf(doc, input);
    if (files.length > 1) return `${input}: ${count(files.length, "file")}`;
    if (referencesIn(stored[input]).length > 0) return `large ${input}`;
    return files[0]?.text && `${input}: ${count(files[0].text.trimEnd().split("\n").length, "line")}`;
  });
  return [savedAt.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }), ...sizes]
    .filter(Boolean)
    .join(" · ");
}

function nameField({ current }: Playground, unclaimed: boolean): HTMLElement {
  const rename = () => current.state.autosave.rename(field.value.trim() || "Untitled", unclaimed);
  const value = current.state.autosave.status.state.title;
  const field = h("input", {
    type: "text",
    class: "field",
    "aria-label": "Name of this draft",
    value,
    onchange: rename,
  });
  return field;
}

export async function showDrafts(playground: Playground): Promise<void> {
  const isClaimed = await claimedDrafts();
  const list = h("div", { "data-testid": "drafts" });
  playground.bench.currentDoc();

  async function restore(draft: Draft) {
    const work = await draftWork(draft, !(await claimedDrafts())(draft.id));
    dialog.close();
    playground.open(work);
  }

  async function remove(draft: Draft) {
    await deleteDraft(draft);
    // The room that this frees may be what the open work was waiting for.
    const { autosave } = playground.current.state;
    if (autosave.status.state.phase === "full") autosave.save(playground.bench.currentDoc(), true);
    draw();
    dialog.querySelector("button")?.focus();
  }

  function entry(draft: Draft) {
    const tools = h("div", { class: "row" });
    const offer = () =>
      fill(
        tools,
        isClaimed(draft.id) && h("span", { class: "badge" }, "open in another tab"),
        button("Restore", () => restore(draft)),
        iconButton("trash", "Delete this draft", confirm, { "data-key": "delete" }),
      );
    const confirm = () =>
      fill(
        tools,
        button("Delete for good", () => remove(draft)),
        button("Keep", offer, { "data-key": "delete" }),
      );
    const isOpen = draft.id === playground.current.state.autosave.status.state.draft;
    if (isOpen) fill(tools, h("span", { class: "badge info" }, "open now"));
    else offer();
    return h(
      "div",
      { class: "entry row" },
      h(
        "div",
        { class: "grow setting" },
        isOpen ? nameField(playground, isClaimed(draft.id) === false) : h("strong", {}, clip(draft.title, 120)),
        h("p", { class: "small muted" }, describe(draft)),
      ),
      tools,
    );
  }

  function draw() {
    try {
      const drafts = listDrafts();
      fill(
        list,
        drafts.length > 0
          ? paged(drafts, entry, 50)
          : h("p", { class: "empty" }, "No drafts yet. Your first edit starts one."),
      );
    } catch {
      fill(list, h("p", { class: "empty" }, "This browser blocks storage for the site, so there are no drafts."));
    }
  }

  draw();
  const about =
    "Work is saved in this browser as you type. Opening anything else starts a new draft, and none is deleted unless you say so.";
  const dialog = openDialog(document.body, "Drafts", "narrow", h("p", { class: "muted" }, about), list);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  addEventListener("storage", draw, closed);
}
