// Says which instances of components ran in a render, and why.

import { type Child, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { objectName } from "../../base/ui/object-name";
import type { Instance, InstanceCause, Instances } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { placeLink } from "../../kit/links";

const number = (n: number) => n.toLocaleString("en");

/** Names the component, and leads to the object. */
export function instanceLine(bench: Bench, instance: Instance): Child {
  const { component, store, namespace, name, place } = instance;
  const object = name && placeLink(bench, place, clip(objectName({ namespace, name }), 100));
  return [h("span", { class: "mono" }, clip(component, 80)), " for ", object || clip(store, 60)];
}

function causeItem(bench: Bench, { because, count, first }: InstanceCause, open: boolean): Child {
  const unlisted = count - first.length;
  return h(
    "details",
    { open },
    h("summary", {}, `${number(count)} because ${clip(because, 200)}`),
    h(
      "ul",
      {},
      first.map((instance) => h("li", {}, instanceLine(bench, instance))),
      unlisted > 0 && h("li", { class: "muted" }, `and ${number(unlisted)} more`),
    ),
  );
}

export function instancesReport(bench: Bench, { ran, total, causes = [] }: Instances): Child {
  const kept = ran < total && " The others were kept from the render before.";
  return h(
    "section",
    { class: "instances", "data-testid": "instances", "aria-label": "Instances of components" },
    h(
      "p",
      {},
      h("strong", {}, `${number(ran)} of ${number(total)} instances ran.`),
      h("span", { class: "muted" }, kept),
    ),
    causes.map((cause) => causeItem(bench, cause, ran <= 5)),
  );
}
