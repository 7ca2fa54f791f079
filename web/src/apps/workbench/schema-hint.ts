import { button } from "../../base/ui/buttons";
import { type Child, h } from "../../base/ui/dom";
import { icon } from "../../base/ui/icons";
import type { Bench } from "../../kit/bench";
import { edit, type Problem } from "../../state/state";

/** How the checker words a typed object that is used where a plain map or list is wanted. */
const typedAsPlain = /resources\.\w+\.T\b.* as (?:\[\]any|map\[string\]any)/;

/** Offers the schema switch when the errors suggest that the config was written for its other position. */
export function schemaHint({ store }: Bench, problems: readonly Problem[]): Child {
  const cause = problems.find(
    ({ severity, message, doc }) =>
      severity === "error" && !doc.bare && (doc.schemas ? typedAsPlain : /--schema-dir/).test(message),
  );
  // The engine offers a fix of its own where it found that the templates compile untyped.
  if (!cause || problems.some(({ fixes }) => fixes?.some(({ setting }) => setting))) return undefined;
  const { schemas } = cause.doc;
  const text = schemas
    ? "A config that was written for untyped resources runs unchanged without schemas."
    : "The bundled schemas are switched off, so objects have no typed fields.";
  const flip = button(`Switch schemas ${schemas ? "off" : "on"}`, () => store.dispatch(edit({ schemas: !schemas })));
  return h("div", { class: "problem info" }, icon("info"), h("div", { class: "row wraps" }, text, flip));
}
