// The settings of a document's chart.

import { button } from "../../base/ui/buttons";
import { openDialog } from "../../base/ui/dialog";
import { h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import type { ChartReference } from "../../state/chart";
import { edit } from "../../state/state";
import { type PickedFile, pick } from "./loading";

const gatewayAPI = "gateway.networking.k8s.io/v1/GatewayClass";

/** The buttons that let the user choose a chart. */
export function chartPickers(then: (picked: PickedFile[]) => void): HTMLElement[] {
  return [
    button("Choose an archive", () => pick("archive", then), { icon: "archive" }),
    button("Choose a folder", () => pick("folder", then), { icon: "open" }),
  ];
}

export function showChartSettings(bench: Bench, replace: (picked: PickedFile[]) => void): void {
  const { store } = bench;
  const { chart, namespace } = store.state.doc;
  if (!chart || bench.element.querySelector("dialog")) return;
  const change = (fields: Partial<ChartReference>) =>
    store.dispatch(edit({ chart: { ...(store.state.doc.chart ?? chart), ...fields } }));
  const field = (label: string, value: string, placeholder: string, set: (text: string) => void) => {
    const onchange = () => set(input.value.trim());
    const input = h("input", {
      type: "text",
      class: "field",
      value,
      placeholder,
      spellcheck: "false",
      autocapitalize: "off",
      onchange,
    });
    return h("label", { class: "row" }, h("span", { class: "grow" }, label), input);
  };
  const versions = () => store.state.doc.chart?.apiVersions ?? [];
  const others = () => versions().filter((version) => version !== gatewayAPI);
  const setVersions = (list: string[]) => change({ apiVersions: gateway.checked ? [gatewayAPI, ...list] : list });
  const gateway = h("input", {
    type: "checkbox",
    checked: versions().includes(gatewayAPI),
    onchange: () => setVersions(others()),
  });

  const dialog = openDialog(
    bench.element,
    clip(`Chart ${chart.name} ${chart.version}`, 80),
    "narrow",
    h(
      "div",
      { class: "stack" },
      field("Release", chart.release, "release-name", (release) => change({ release })),
      field("Namespace", namespace, "default", (text) => store.dispatch(edit({ namespace: text }))),
      field("Kubernetes version", chart.kubeVersion, "as Helm assumes", (kubeVersion) => change({ kubeVersion })),
      h("label", { class: "row" }, gateway, "The cluster has the Gateway API"),
      field("Other API versions", others().join(", "), "none", (text) =>
        setVersions(text.split(/[\s,]+/).filter(Boolean)),
      ),
      h("h3", { class: "section-title" }, "Run these values on another chart"),
      h(
        "div",
        { class: "row wraps" },
        chartPickers((picked) => {
          dialog.close();
          replace(picked);
        }),
      ),
    ),
  );
}
