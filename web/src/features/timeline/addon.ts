// The parts of timelines that show outside their tab. Each is downloaded when it is first needed.

import type { Bench } from "../../kit/bench";
import type { State } from "../../state/state";

function once(bench: Bench, needed: (state: State) => boolean, load: () => Promise<(bench: Bench) => void>): void {
  let loading = false;
  bench.store.watch(
    bench.signal,
    (state) => [needed(state), state.answer],
    (wanted) => {
      if (!wanted || loading) return;
      loading = true;
      // One that fails to download is tried again after the next render.
      load().then(
        (start) => start(bench),
        () => {
          loading = false;
        },
      );
    },
  );
}

export function assistTimelines(bench: Bench): void {
  once(
    bench,
    ({ doc }) => doc.startingResources !== undefined,
    () => import("./recording-bar").then((module) => module.showRecordingBar),
  );
  // A timeline can come upon URLs that a plain render does not ask for.
  once(
    bench,
    ({ answer, checks }) => "timeline" in checks || Boolean(answer?.result.urls?.some((use) => !use.answered)),
    () => import("./url-offers").then((module) => module.offerResponses),
  );
}
