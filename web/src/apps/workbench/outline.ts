// A way to any named entry of a long config: its snippets, maps, files, watches and tests.

import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { paged } from "../../base/ui/paged";
import type { Bench } from "../../kit/bench";
import type { SourceFile } from "../../state/doc";

interface Entry {
  name: string;
  group: string;
  file: string;
  line: number;
}

const groups = /^(?:watchedResources|templateSnippets|maps|files|sslCertificates|k8sResources|validationTests)$/;

/** Goes by indentation alone, so it works while the config does not parse. */
function entriesOf({ name: file, text: config }: SourceFile): Entry[] {
  const entries: Entry[] = [];
  let open: { group: string; indent: number; inner?: number } | undefined;
  config.split(/\r\n?|\n/).forEach((text, index) => {
    const indent = text.search(/\S/);
    if (indent < 0 || text[indent] === "#") return;
    if (open && indent <= open.indent) open = undefined;
    const name = /^["']?([^\s"':][^"':]*)["']?:(?:\s|$)/.exec(text.slice(indent, indent + 300))?.[1];
    if (name === undefined) return;
    if (open) {
      open.inner ??= indent;
      if (indent === open.inner) entries.push({ name, group: open.group, file, line: index + 1 });
    } else if (name === "haproxyConfig") {
      entries.push({ name, group: "", file, line: index + 1 });
    } else if (groups.test(name)) {
      open = { group: name, indent };
    }
  });
  return entries;
}

export function showOutline(bench: Bench): void {
  const { config } = bench.currentDoc();
  const entries = config.flatMap(entriesOf);
  const list = h("div");
  const filter = h("input", {
    type: "search",
    class: "field",
    "aria-label": "Name to go to",
    placeholder: "Snippet, map, file, watch or test",
    autofocus: true,
    oninput: draw,
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("button")?.click();
    },
  });

  function row({ name, group, file, line }: Entry) {
    const onclick = () => {
      dialog.close();
      bench.reveal({ file, line });
    };
    return h(
      "button",
      { type: "button", class: "menu-item row", onclick },
      h("code", { class: "grow ellipsis" }, clip(name, 200)),
      h("span", { class: "muted small" }, group, config.length > 1 && ` ${clip(file, 60)}`),
    );
  }

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ name, group, file }) =>
      words.every((word) => `${name} ${group} ${config.length > 1 ? file : ""}`.toLowerCase().includes(word)),
    );
    fill(list, found.length > 0 ? paged(found, row, 300) : h("p", { class: "empty" }, "The config has no such entry."));
  }

  draw();
  const dialog = openDialog(bench.element, "Go to", "narrow", filter, list);
}
