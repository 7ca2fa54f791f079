import { openDialog } from "../../base/ui/dialog";
import { type Child, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { edit } from "../../state/state";
import type { Playground } from "./playground";
import { themeMenu } from "./theme";
import { versionMenu } from "./version-menu";

function choice(label: Child, hint: string, checked: boolean, change: (on: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label", { class: "choice" }, box, h("span", {}, label), hint && h("span", { class: "small muted" }, hint));
}

function setting(label: string, hint: string, control: HTMLElement): HTMLElement {
  return h(
    "label",
    { class: "row" },
    h("span", { class: "grow setting" }, label, h("span", { class: "small muted" }, hint)),
    control,
  );
}

const group = (legend: string, ...body: Child[]) =>
  h("fieldset", { class: "stack" }, h("legend", { class: "section-title" }, legend), body);

export function showSettings({ bench }: Playground): void {
  const { store } = bench;
  const { doc, answer, good } = store.state;
  const closed = new AbortController();

  const namespace = h("input", {
    type: "text",
    class: "field",
    value: doc.namespace,
    placeholder: "none",
    size: 14,
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => store.dispatch(edit({ namespace: namespace.value.trim() })),
  });

  const watches = new Set([...(answer?.result.watches ?? good?.result.watches ?? []), ...doc.unavailable]);
  const unavailable = (key: string) =>
    choice(h("code", {}, clip(key, 60)), "", doc.unavailable.includes(key), (on) => {
      const others = store.state.doc.unavailable.filter((each) => each !== key);
      store.dispatch(edit({ unavailable: on ? [...others, key] : others }));
    });

  const dialog = openDialog(
    document.body,
    "Settings",
    "narrow",
    group(
      "Render",
      setting(
        "HAProxy version",
        "Sets capabilities, and what the static check accepts.",
        versionMenu(bench, closed.signal),
      ),
      setting("Namespace", "Given to objects that have none.", namespace),
      choice(
        "Complete as a cluster would",
        "Adds defaults, metadata, endpoints and stand-in TLS Secrets to manifests from git. The Resources tab lists them.",
        doc.complete,
        (complete) => store.dispatch(edit({ complete })),
      ),
      choice(
        "Bare template",
        "The editor holds one template, with no config around it and no resources.",
        doc.bare,
        (bare) => store.dispatch(edit({ bare })),
      ),
    ),
    group(
      "Schemas",
      choice(
        "Use the bundled schemas",
        "Fields of Kubernetes and Gateway API kinds are typed and checked. Without them, objects are read with dig.",
        doc.schemas,
        (schemas) => store.dispatch(edit({ schemas })),
      ),
      choice(
        "Untyped",
        "Templates get every object as a map, and the schemas still check the objects.",
        doc.untyped,
        (untyped) => store.dispatch(edit({ untyped })),
      ),
    ),
    watches.size > 0 &&
      group(
        "Make a schema unavailable",
        h(
          "p",
          { class: "small muted" },
          "As when the cluster cannot supply it: only apiVersion, kind and metadata stay typed.",
        ),
        h("div", { class: "row wraps choices" }, [...watches].map(unavailable)),
      ),
    group("This browser", setting("Theme", "", themeMenu())),
  );
  dialog.addEventListener("close", () => closed.abort());
}
