import type { Bench } from "../../kit/bench";
import { requestFor } from "../../kit/request";
import { modeOf } from "../../state/mode";
import { checked } from "../../state/state";

const pauseMs = 500;

/** Validates the objects against their schemas. That takes a module of its own, so it waits for a first render. */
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
      if (mode !== "haptic" || !resources?.some(({ text }) => text.trim())) return;
      timer = setTimeout(async () => {
        // These are warnings beside a render that works without them, so a failure here halts nothing.
        const outcome = await engine.latest(channel, { ...requestFor(doc), op: "checkObjects" }).catch(() => undefined);
        const current = opened === store.state.opened && resources === store.state.answer?.doc.resources;
        if (outcome && current) store.dispatch(checked("objects", { doc, diagnostics: outcome.diagnostics }));
      }, pauseMs);
    },
  );
}
