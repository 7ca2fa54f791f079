// The tabs that show, as YAML, what Lynq sends and what the cluster then holds.

import { yamlLine } from "../../base/highlight/outputs";
import { button } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { objectName } from "../../base/ui/object-name";
import type { LynqEntry, ObjectRef } from "../../engine/protocol";
import { diff } from "../../kit/output/diff";
import { Lines } from "../../kit/output/lines";
import { textPane } from "../../kit/output/text-pane";
import { yamlLines } from "../../kit/output/yaml-text";
import type { Mount } from "../../kit/panel";
import { frame } from "./frame";
import { type Moment, momentOf, resultOf, watchMoment } from "./moment";
import { sentence } from "./wording";

interface Options {
  /** Shows the result of Lynq's code where that differs from its guide's. */
  asLynq: boolean;
  managedFields: boolean;
}

const comment = (text: string) => `# ${text.replace(/\s+/g, " ")}\n`;

function sent({ step }: Moment, options: Options): string[] {
  return step.entries.map((entry) => {
    const body = (options.asLynq && entry.asLynq?.sent) || entry.sent;
    if (!body) {
      const why = entry.message ? sentence(entry.message) : "Lynq does not act on it in this step.";
      return comment(`Nothing for ${objectName(entry.object)}. ${why}`);
    }
    const outcome = (options.asLynq && entry.asLynq?.outcome) || entry.outcome;
    const strategy = outcome === "orphaned" ? "update" : entry.policies?.patchStrategy;
    return comment(`${entry.id}: ${strategy === "apply" ? "server-side apply" : strategy}, ${outcome}`) + body;
  });
}

function heldText(entry: LynqEntry, options: Options): string | undefined {
  if (options.asLynq && entry.asLynq?.held) return entry.asLynq.held;
  const managers = options.managedFields ? (entry.managedFields ?? "").replace(/^(?=.)/gm, "  ") : "";
  return entry.held?.replace(/^metadata:\n/m, (line) => line + managers);
}

function held({ step, steps, index, result }: Moment, options: Options): string[] {
  // An entry whose id changed is listed twice, and the later one holds.
  const texts = new Map(step.entries.map((entry) => [objectName(entry.object), heldText(entry, options)]));
  // Objects that no entry names are known only as they are at the end.
  for (const object of index === steps.length - 1 ? (result.objects ?? []) : []) {
    const { managedFields, ...metadata } = object.metadata as ObjectRef & { managedFields?: unknown };
    const name = objectName({ ...metadata, kind: String(object.kind) });
    const shown = options.managedFields ? object : { ...object, metadata };
    if (!texts.has(name)) texts.set(name, `${yamlLines(shown).join("\n")}\n`);
  }
  return [...texts].map(([name, text]) => text ?? comment(`${name} is not in the cluster.`));
}

function yamlPanel(file: string, about: string, documents: typeof sent): Mount {
  return (host, bench, signal) => {
    const options: Options = { asLynq: false, managedFields: false };
    const pane = textPane(bench, signal, { label: about });
    const toggle = (option: keyof Options, label: string, title: string) => {
      const flip = () => {
        options[option] = !options[option];
        control.setAttribute("aria-pressed", String(options[option]));
        draw(momentOf(bench));
      };
      const control = button(label, flip, { class: "button quiet small", title, "aria-pressed": "false" });
      return control;
    };
    const asLynq = toggle("asLynq", "By Lynq's code", "Show what Lynq's code does with a wildcard, and not its guide");
    pane.lead.append(h("span", { class: "muted small ellipsis" }, about));
    pane.tools.prepend(asLynq);
    if (documents === held) pane.tools.prepend(toggle("managedFields", "managedFields", "Show who owns each field"));

    function draw(moment: Moment | undefined) {
      const textAt = (at: Moment) => new Lines(documents(at, options).join("---\n"));
      asLynq.hidden = !moment?.step.entries.some((entry) => entry.asLynq);
      // An example has its files before the module has arrived.
      const lines = moment ? textAt(moment) : new Lines(resultOf(bench.store.state)?.files?.[file] ?? "");
      const earlier = documents === held && moment?.steps[moment.index - 1];
      const changes = (earlier && diff(textAt({ ...moment, step: earlier }), lines, 5000)) || [];
      const changed = (index: number) => changes.some(({ fromB, toB }) => fromB <= index && index < toB);
      pane.show({ lines, highlight: yamlLine, dress: (index) => ({ classes: changed(index) ? "changed" : "" }) });
    }

    fill(host, frame(bench, signal), pane.toolbar, pane.finder, pane.viewer.element);
    watchMoment(bench, signal, draw);
  };
}

export const sentPanel = yamlPanel("sent.yaml", "What Lynq sends in this step", sent);
export const clusterPanel = yamlPanel("cluster.yaml", "What the cluster holds after this step", held);
