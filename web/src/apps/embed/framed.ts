// index.html?embed=1: the page is one example that fills an iframe. Like every embed, it saves nothing.

import { h } from "../../base/ui/dom";
import { exampleWork } from "../../features/saved/work";
import { linkedWork } from "../../features/share/incoming";
import { firstExample } from "../../kit/examples";
import { inputs } from "../../state/doc";
import { filesOf } from "../../state/files";
import { settingsOf } from "../../state/settings";

/** The keys of the query that stand for an embed's attributes. */
const passed = ["title", "example", "controls", "tab", "focus", "input", "input-focus", "output-focus"];

export async function showFramed(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const theme = query.get("theme");
  if (theme) document.body.dataset.theme = theme;
  const example = h("haplab-example" as "div", { autorun: true, fill: true });
  try {
    const work = (await linkedWork()) ?? (query.has("example") ? undefined : exampleWork(firstExample()));
    if (work) {
      for (const [name, value] of Object.entries(settingsOf(work.doc))) example.setAttribute(name, value);
      for (const input of inputs) {
        const files = filesOf(work.doc, input);
        example.append(...files.map(({ name, text }) => h("pre", { "data-role": input, "data-name": name }, text)));
      }
    }
  } catch (error) {
    example.append(h("p", { role: "alert" }, (error as Error).message), h("pre", {}, "\n"));
  }
  for (const [name, value] of query) if (passed.includes(name)) example.setAttribute(name, value);
  document.body.replaceChildren(h("main", {}, example), h("script", { src: "embed.js" }));
  addEventListener("hashchange", () => location.reload());
}
