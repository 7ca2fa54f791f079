// The files of one editor: to pick, add, rename, order and remove.

import { button, iconButton } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import type { Bench } from "../../kit/bench";
import { type Doc, fileNames, type Input, relativeName, type SourceFile, type SourceFiles } from "../../state/doc";
import { allFiles, fileNamed, filesOf } from "../../state/files";
import { chooseFile, edit, shownFile } from "../../state/state";

const longestName = 200;

/** Why a file cannot have this name, if it cannot. */
function objection(doc: Doc, name: string): string | undefined {
  if (name === "") return "A file needs a name.";
  if (name !== relativeName(name)) return 'A name is a relative path such as "snippets/cors.yaml", without "..".';
  const clashes = (other: string) => `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`);
  const other = allFiles(doc).find((file) => clashes(file.name));
  return other && `There is a file ${clip(other.name, 80)} already.`;
}

function freeName(doc: Doc, input: Input): string {
  for (let n = 2; ; n++) {
    const name = fileNames[input].replace(".", `-${n}.`);
    if (!fileNamed(doc, name)) return name;
  }
}

export function showFiles(bench: Bench, input: Input): void {
  const { store } = bench;
  const current = () => filesOf(bench.currentDoc(), input);
  const list = h("div", { "data-testid": "files" });
  const status = h("div", { class: "row wraps grow", role: "status" });

  function change(files: SourceFiles, shown = shownFile(store.state, input)?.name ?? "") {
    store.dispatch((state) => chooseFile(input, shown)(edit({ [input]: files })(state)));
    fill(status);
  }

  function add() {
    const name = freeName(bench.currentDoc(), input);
    change([...current(), { name, text: "" }], name);
    draw();
    [...list.querySelectorAll("input")].find((field) => field.value === name)?.select();
  }

  /** Unlike Open, which starts other work, this keeps the files that are here. */
  async function addFromDisk(picked: File[]) {
    const { readFile } = await import("../page/open-files");
    const refusals: string[] = [];
    for (const file of picked) {
      try {
        const { name, text } = await readFile(bench.engine, file);
        const refusal = objection(bench.currentDoc(), name);
        if (refusal) throw new Error(refusal);
        change([...current(), { name, text }], name);
      } catch (error) {
        refusals.push(`${clip(file.name, 80)} was not added: ${(error as Error).message}`);
      }
    }
    fill(
      status,
      refusals.map((refusal) => h("span", { class: "error" }, refusal)),
    );
    draw();
  }

  function pick() {
    const picker = h("input", { type: "file", multiple: true, onchange: () => addFromDisk([...(picker.files ?? [])]) });
    picker.click();
  }

  function move(name: string, by: number) {
    const files = current();
    const from = files.findIndex((file) => file.name === name);
    change(files.toSpliced(from, 1).toSpliced(from + by, 0, ...files.slice(from, from + 1)));
    draw();
  }

  function remove(name: string) {
    const before = current();
    change(before.filter((file) => file.name !== name));
    const undo = () => {
      change(before, name);
      draw();
    };
    fill(status, `${clip(name, 60)} is removed.`, button("Undo", undo));
    draw();
    status.querySelector("button")?.focus();
  }

  // A row is not drawn anew when it is renamed: the click that ends the typing must still find its button.
  function row({ name: first }: SourceFile, index: number, total: number) {
    let name = first;
    const rename = () => {
      const wanted = field.value.trim();
      const others = current().filter((file) => file.name !== name);
      const refusal = objection({ ...store.state.doc, [input]: others }, wanted);
      field.value = refusal ? name : wanted;
      if (refusal) return fill(status, h("span", { class: "error" }, refusal));
      const renamed = current().map((file) => (file.name === name ? { ...file, name: wanted } : file));
      change(renamed, shownFile(store.state, input)?.name === name ? wanted : undefined);
      name = wanted;
    };
    const open = () => {
      dialog.close();
      bench.reveal({ file: name });
    };
    const field = h("input", {
      class: "field mono grow",
      "aria-label": `Name of file ${index + 1}`,
      value: name,
      maxlength: longestName,
      spellcheck: "false",
      onchange: rename,
    });
    const tool = (icon: "up" | "down" | "trash", label: string, disabled: boolean, act: () => void) =>
      iconButton(icon, label, act, { disabled, "data-key": `${icon} ${name}` });
    return h(
      "div",
      { class: "file-row row" },
      field,
      button("Edit", open),
      tool("up", "Move up", index === 0, () => move(name, -1)),
      tool("down", "Move down", index === total - 1, () => move(name, 1)),
      tool("trash", "Remove this file", total === 1, () => remove(name)),
    );
  }

  function draw() {
    const files = current();
    const numbered = [...files.entries()];
    fill(
      list,
      paged(numbered, ([index, file]) => row(file, index, files.length), 200),
    );
  }

  draw();
  const about =
    input !== "config"
      ? "All files are read together, from the top down."
      : "Files merge from the top down, so a later one wins. A library without metadata is known by its file's name.";
  const foot = h(
    "div",
    { class: "row wraps" },
    status,
    button("Add from disk", pick, { icon: "open" }),
    button("Add a file", add, { icon: "plus" }),
  );
  const dialog = openDialog(bench.element, "Files", "narrow", h("p", { class: "muted" }, about), list, foot);
  // The second click of a double click would meet whatever has moved under the pointer.
  const once = (event: MouseEvent) =>
    event.detail > 1 && !(event.target instanceof HTMLInputElement) && event.stopPropagation();
  for (const type of ["mousedown", "click"] as const) dialog.addEventListener(type, once, { capture: true });
}
