import { assets } from "../../engine/assets";
import type { Outcome } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import type { SourceFile } from "../../state/doc";
import { modeOf } from "../../state/mode";
import { checked } from "../../state/state";

const pauseMs = 500;

/** Whether a file needs no check: it is blank, or an example's. A page that is served insecurely has no digest, and checks all. */
async function isKnownSound({ text }: SourceFile): Promise<boolean> {
  if (!text.trim()) return true;
  const digest = await crypto.subtle?.digest("SHA-256", new TextEncoder().encode(text));
  return assets.exampleResources.includes(btoa(String.fromCharCode(...new Uint8Array(digest).slice(0, 9))));
}

function unchecked(error: Error): Outcome {
  const message = `The objects were not checked against their schemas. ${error.message}`;
  return { diagnostics: [{ severity: "info", class: "resources", message }] };
}

/** Validates the objects against their schemas. That takes a large module, which loads once the resources are the user's own. */
export function checkObjectsLive({ store, signal, engine }: Bench): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const channel = Symbol("objects");
  store.watch(
    signal,
    ({ answer, opened }) => {
      const doc = answer?.doc;
      return [opened, doc?.resources, doc?.schemas, doc && modeOf(doc)];
    },
    (opened, resources, _schemas, mode) => {
      clearTimeout(timer);
      const doc = store.state.answer?.doc;
      if (!doc) return;
      if (store.state.checks.objects) store.dispatch(checked("objects", { doc, diagnostics: [] }));
      if (mode !== "haptic" || !resources) return;
      timer = setTimeout(async () => {
        if ((await Promise.all(resources.map(isKnownSound))).every(Boolean)) return;
        // These are warnings beside a render that works without them, so a failure here halts nothing.
        const outcome = await engine.latest(channel, { ...requestFor(doc), op: "checkObjects" }).catch(unchecked);
        const current = opened === store.state.opened && resources === store.state.answer?.doc.resources;
        if (outcome && current) store.dispatch(checked("objects", { doc, diagnostics: outcome.diagnostics }));
      }, pauseMs);
    },
  );
}
