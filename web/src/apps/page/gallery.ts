import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { exampleWork, type Work } from "../../features/saved/work";
import { type Example, fetchExamples } from "../../kit/examples";
import { readDoc } from "../../state/doc";
import type { Playground } from "./playground";

const starter = `watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
`;

const newConfig: Work = { title: "Untitled", doc: readDoc({ config: starter }) };
const newTemplate: Work = { title: "Untitled template", doc: readDoc({ bare: true, config: '{{ "hello" }}\n' }) };

export async function showGallery(playground: Playground): Promise<void> {
  const examples = await fetchExamples();
  const list = h("div", { class: "topics" });
  const filter = h("input", {
    type: "search",
    class: "field grow",
    "aria-label": "Filter the examples",
    placeholder: "Filter",
    autofocus: matchMedia("(pointer: fine)").matches,
    oninput: draw,
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("button")?.click();
    },
  });

  function choose(work: Work) {
    dialog.close();
    playground.open(work);
  }

  function card(example: Example) {
    const current = example.id === playground.current.state.work.example?.id;
    return h(
      "button",
      {
        type: "button",
        class: "card",
        title: example.summary,
        "data-example": example.id,
        "aria-current": current && "true",
        onclick: () => choose(exampleWork(example)),
      },
      h("strong", {}, example.title),
      h("span", { class: "small muted" }, example.try),
    );
  }

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const found = examples.filter(({ title, topic, summary }) =>
      words.every((word) => `${title} ${topic} ${summary}`.toLowerCase().includes(word)),
    );
    const section = (topic: string) =>
      h(
        "section",
        {},
        h("h3", { class: "section-title" }, topic),
        h("div", { class: "gallery" }, found.filter((example) => example.topic === topic).map(card)),
      );
    const topics = [...new Set(found.map((example) => example.topic))];
    fill(list, topics.length > 0 ? topics.map(section) : h("p", { class: "empty" }, "No example has those words."));
  }

  draw();
  const dialog = openDialog(
    document.body,
    "Examples",
    "wide",
    h(
      "div",
      { class: "row wraps" },
      filter,
      button("New config", () => choose(newConfig), { icon: "plus" }),
      button("New bare template", () => choose(newTemplate), { icon: "plus" }),
    ),
    list,
  );
}
