// Code that is downloaded when it is first used.

import { dismiss, notify } from "../state/state";
import type { Bench } from "./bench";

/** Work that is still downloading, or is under way, is not started a second time. */
const underWay = new WeakMap<Bench, Set<string>>();

const unreachable = "it could not be downloaded. Check the connection, or reload the page if the site was updated.";

/** Downloads some work and runs it. A failure becomes a notice that begins with `label`, and offers to try again. */
export async function runLater(bench: Bench, label: string, load: () => Promise<() => unknown>): Promise<void> {
  const started = underWay.get(bench) ?? new Set();
  if (started.has(label)) return;
  underWay.set(bench, started.add(label));
  bench.store.dispatch(dismiss("action"));
  try {
    const run = await load().catch(() => Promise.reject(new Error(unreachable)));
    await run();
  } catch (error) {
    const text = `${label} did not work: ${error instanceof Error ? error.message : error}`;
    const action = { label: "Retry", run: () => runLater(bench, label, load) };
    bench.store.dispatch(notify({ key: "action", tone: "error", text, action }));
  } finally {
    started.delete(label);
  }
}
