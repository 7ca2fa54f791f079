// Opens what an address names: a permalink, or one of HAPTIC's presets.

import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";
import { fetchExamples } from "../../kit/examples";
import { notify } from "../../state/state";
import { panels } from "../panels/registry";
import { exampleWork, type Work } from "../saved/work";
import { readFragment, replacedNote } from "./link";

export async function linkedWork(): Promise<Work | undefined> {
  const query = new URLSearchParams(location.search);
  const bare = query.get("scriggo") === "1";
  if (/^#s(=|$)/.test(location.hash)) {
    const { doc, version } = await readFragment(location.hash);
    const remarks = [
      replacedNote(doc),
      version && version !== doc.haproxyVersion
        ? `The link is for HAProxy ${clip(String(version), 20)}, which haplab lacks, so ${doc.haproxyVersion} is used.`
        : "",
      panels.some(({ id }) => id === doc.tab)
        ? ""
        : `The link names the tab "${clip(doc.tab, 40)}", which haplab lacks.`,
    ];
    const text = remarks.filter(Boolean).join(" ");
    return {
      doc: bare ? { ...doc, bare } : doc,
      title: "Shared link",
      address: location.search + location.hash,
      notices: text ? [{ key: "link", tone: "info", text }] : [],
    };
  }
  if (location.hash.startsWith("#id=")) {
    throw new Error("This link names work that is saved in HAPTIC's own playground, and holds none of it.");
  }
  const id = query.get("preset") ?? (bare ? "bare-template" : undefined);
  if (id === undefined) return undefined;
  const hosted =
    query.has("preset") && (await (await import("../chart/presets")).presetWork(id).catch(() => undefined));
  if (hosted) return hosted;
  const example = (await fetchExamples()).find((each) => each.id === id || each.presets?.includes(id));
  if (!example) throw new Error(`haplab has no example for HAPTIC's preset "${clip(id, 80)}".`);
  return exampleWork(example);
}

/**
 * A link that is pasted into the address bar of an open page changes only the fragment, and loads nothing.
 * So does going back from it, which opens what `workAtAddress` gives.
 */
export function followLinks(
  playground: { bench: Bench; open(work: Work): void },
  workAtAddress: () => Promise<Work>,
): void {
  addEventListener("hashchange", ({ oldURL }) => {
    const wentBack = location.hash === "" && oldURL.includes("#s=");
    (wentBack ? workAtAddress() : linkedWork()).then(
      (work) => work && playground.open(work),
      (error: Error) => playground.bench.store.dispatch(notify({ key: "link", tone: "warning", text: error.message })),
    );
  });
}
