import { markUnfinished } from "../../features/saved/unfinished";
import type { Bench } from "../../kit/bench";
import type { Run } from "../../state/state";

/** A run that is slow for this long, or has to be stopped, is one that a reload should not walk into again. */
const suspectMs = 2000;

/** Keeps the open draft marked as unfinished from when a run turns suspect until one ends. */
export function guardReload({ store, signal }: Bench, draft: () => string | undefined): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let previous: Run = "idle";
  const mark = (unfinished: boolean) => {
    const id = draft();
    if (id !== undefined) markUnfinished(id, unfinished);
  };
  store.watch(
    signal,
    (state) => [state.run],
    (run) => {
      clearTimeout(timer);
      if (run === "slow") timer = setTimeout(mark, suspectMs, true);
      else if (run === "idle" || (run === "halted" && previous === "slow")) mark(run === "halted");
      previous = run;
    },
  );
}
