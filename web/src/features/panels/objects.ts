// The tabs that show what a render would write to the cluster, as YAML.

import { yamlLine } from "../../base/highlight/outputs";
import { fill, h } from "../../base/ui/dom";
import { objectName } from "../../base/ui/object-name";
import type { Result } from "../../engine/protocol";
import { Lines } from "../../kit/output/lines";
import { textPane } from "../../kit/output/text-pane";
import { yamlLines } from "../../kit/output/yaml-text";
import type { Mount } from "../../kit/panel";

function yamlPanel(about: string, documents: (result: Result) => [heading: string, body: string][]): Mount {
  return (host, bench, signal) => {
    const pane = textPane(bench, signal, { label: about });
    pane.lead.append(h("span", { class: "muted small ellipsis" }, about));
    fill(host, pane.toolbar, pane.finder, pane.viewer.element);
    bench.store.watch(
      signal,
      (state) => [state.good?.result],
      (result) => {
        const text = (result ? documents(result) : [])
          .map(([heading, body]) => `# ${heading.replace(/\s+/g, " ")}\n${body.trimEnd()}\n`)
          .join("---\n");
        pane.show({ lines: new Lines(text), highlight: yamlLine });
      },
    );
  };
}

export const statusPanel = yamlPanel("The status written to each object, by the phase of the deployment", (result) =>
  (result.statusPatches ?? []).map(({ object, phases }) => [objectName(object), yamlLines(phases).join("\n")]),
);

export const appliedPanel = yamlPanel("The objects that k8sResources applies to the cluster", (result) =>
  (result.applied ?? []).map(({ name, text }) => [`k8sResources.${name}`, text]),
);
