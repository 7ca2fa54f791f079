import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { fill, h } from "../../base/ui/dom";
import { hostedPresets, type Preset, presetWork } from "../../features/chart/presets";
import { exampleWork, type Work } from "../../features/saved/work";
import { type Example, fetchExamples } from "../../kit/examples";
import { readDoc } from "../../state/doc";
import { type Action, runAction } from "./actions";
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

const presetTopic = "Presets of HAPTIC's chart";

const newConfig: Work = { title: "Untitled", doc: readDoc({ config: starter }) };
const newTemplate: Work = { title: "Untitled template", doc: readDoc({ bare: true, config: '{{ "hello" }}\n' }) };

export async function showGallery(playground: Playground): Promise<void> {
  const examples = await fetchExamples();
  let presets: readonly Preset[] = [];
  const list = h("div", { class: "topics" });
  const filter = h("input", {
    type: "search",
    class: "field gallery-filter",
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

  /** Closes the gallery for something that is still to be downloaded. */
  function leaveFor(label: string, load: Action["load"]) {
    dialog.close();
    runAction({ label, load }, playground);
  }

  function presetCard({ id, title, summary }: Preset) {
    const load = async () => {
      const work = await presetWork(id);
      if (!work) throw new Error("the site no longer has it");
      return () => playground.open(work);
    };
    return h(
      "button",
      { type: "button", class: "card", "data-preset": id, onclick: () => leaveFor("Opening the preset", load) },
      h("strong", {}, title),
      h("span", { class: "small muted" }, summary),
    );
  }

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const found = examples.filter((each) => matches(`${each.title} ${each.topic} ${each.summary} ${each.try}`));
    const hosted = presets.filter(({ title, summary }) => matches(`${title} ${presetTopic} ${summary}`));
    const section = (topic: string, cards: HTMLElement[]) =>
      h("section", {}, h("h3", { class: "section-title" }, topic), h("div", { class: "gallery" }, cards));
    const sections = [...new Set(found.map((example) => example.topic))].map((topic) =>
      section(topic, found.filter((example) => example.topic === topic).map(card)),
    );
    if (hosted.length > 0) sections.push(section(presetTopic, hosted.map(presetCard)));
    fill(list, sections.length > 0 ? sections : h("p", { class: "empty" }, "No example has those words."));
  }

  draw();
  hostedPresets().then((hosted) => {
    presets = hosted;
    if (hosted.length > 0) draw();
  });
  const dialog = openDialog(
    document.body,
    "Examples",
    "wide",
    h(
      "div",
      { class: "row wraps" },
      filter,
      button("Helm chart", () => leaveFor("Helm chart", async () => (await import("./open-chart")).showChartChoice), {
        icon: "archive",
      }),
      button("New config", () => choose(newConfig), { icon: "plus" }),
      button("New bare template", () => choose(newTemplate), { icon: "plus" }),
    ),
    list,
  );
}
