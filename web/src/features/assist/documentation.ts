// The text under a hover or beside a completion. That of a bundled schema's field is fetched when first wanted.

import { h } from "../../base/ui/dom";
import { assets } from "../../engine/assets";
import type { AssistDocumentation as Documentation } from "../../engine/protocol";

const descriptions = new Map<string, Promise<Record<string, string>>>();

function descriptionsOf(schema: string): Promise<Record<string, string>> {
  let known = descriptions.get(schema);
  if (!known) {
    known = fetch(new URL(`${assets.schemaFolder}/descriptions/${schema}.json`, import.meta.url))
      .then((response) => response.json())
      .catch(() => {
        descriptions.delete(schema);
        return {};
      });
    descriptions.set(schema, known);
  }
  return known;
}

export async function documentationText(doc: Documentation | undefined): Promise<string> {
  const bundled = assets.schemaIndex.some(({ file }) => file === `${doc?.schema}.json`);
  if (!doc?.schema || !bundled) return doc?.text ?? "";
  const all = await descriptionsOf(doc.schema);
  return Object.hasOwn(all, doc.path ?? "") ? (all[doc.path ?? ""] ?? "") : "";
}

/** Draws text in which back quotes mark code. */
export function prose(text: string): HTMLElement {
  const parts = text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
  return h("div", { class: "assist-doc", tabindex: 0 }, parts);
}
