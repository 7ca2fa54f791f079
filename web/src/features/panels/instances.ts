// Says which instances of components ran in a render and why, and which an object has.

import { type Child, h } from "../../base/ui/dom";
import { clip, count } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import type { ExplainEntry, Instance, InstanceCause, Instances, TraceEntry } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";

const number = (n: number) => n.toLocaleString("en");

/** Names the component, and leads to the object. */
export function instanceLine(bench: Bench, instance: Instance): Child {
  const { component, store, namespace, name, place } = instance;
  const object = name && placeLink(bench, place, clip(objectName({ namespace, name }), 100));
  return [h("span", { class: "mono" }, clip(component, 80)), " for ", object || clip(store, 60)];
}

function causeItem(bench: Bench, { because, count: ran, first }: InstanceCause, open: boolean): Child {
  const unlisted = ran - first.length;
  return h(
    "details",
    { open },
    h("summary", {}, icon("chevron"), `${number(ran)} ran because ${clip(because, 200)}`),
    h(
      "ul",
      {},
      first.map((instance) => h("li", {}, instanceLine(bench, instance))),
      unlisted > 0 && h("li", { class: "muted" }, `and ${number(unlisted)} more`),
    ),
  );
}

export function instancesReport(
  bench: Bench,
  { ran, total, causes = [] }: Instances,
  trace: readonly TraceEntry[],
): Child {
  const kept = ran < total && ` ${ran > 0 ? "The others" : "All"} were kept from the render before.`;
  const calls = trace.reduce((sum, entry) => sum + (entry.kind === "component" ? entry.calls : 0), 0);
  const repeated =
    ran < total && calls > ran && " The table also counts runs that only timed them or found their origins.";
  return h(
    "section",
    { class: "instances", "data-testid": "instances", "aria-label": "Instances of components" },
    h(
      "p",
      {},
      h("strong", {}, `${number(ran)} of ${number(total)} instances ran.`),
      h("span", { class: "muted" }, kept, repeated),
    ),
    causes.map((cause) => causeItem(bench, cause, ran <= 5)),
  );
}

/** The components that have an instance for a stored object, and those that skip it. */
export function componentsOf({ store, components = [], skippedBy = [] }: ExplainEntry, namesStore: boolean): Child {
  const list = (label: string, names: readonly string[]) =>
    names.length > 0 &&
    h(
      "div",
      { class: "row wraps small" },
      label,
      names.map((name) => h("code", { class: "chip" }, clip(name, 80))),
    );
  const counts = [
    components.length > 0 && `Run by ${count(components.length, "component")}`,
    skippedBy.length > 0 &&
      (components.length > 0
        ? `skipped by ${number(skippedBy.length)}`
        : `Skipped by ${count(skippedBy.length, "component")}`),
  ].filter(Boolean);
  return (
    counts.length > 0 &&
    h(
      "details",
      { "data-testid": "components" },
      h("summary", { class: "small muted centred" }, icon("chevron"), counts.join(", "), namesStore && `, in ${store}`),
      h(
        "div",
        { class: "stack" },
        list("Run by", components),
        list("No path of whenAnyPathExists is there for", skippedBy),
      ),
    )
  );
}
