// The timeline of one workbench. It outlives the panel, so that coming back to the tab finds the same moment.

import type { URLUse } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { type Doc, sameWork, withoutRecording } from "../../state/doc";
import { checked } from "../../state/state";
import { Store } from "../../state/store";
import { carriedOver, type Story, storyOf } from "./story";

export interface Session {
  /** The last simulation that ran. It is `stale` when a later text could not be played. */
  readonly story?: Story | undefined;
  readonly stale: boolean;
  /** The index of a moment. */
  readonly picked: number;
  /** The id of the tab under the chart. */
  readonly view?: string;
  /** What the templates asked for, while the panel is open. */
  readonly urls?: readonly URLUse[] | undefined;
}

const sessions = new WeakMap<Bench, Store<Session>>();

export function sessionOf(bench: Bench): Store<Session> {
  const known = sessions.get(bench);
  if (known) return known;
  const session = new Store<Session>({ stale: false, picked: 0 });
  sessions.set(bench, session);
  bench.store.watch(
    bench.signal,
    (state) => [state.opened],
    () => session.dispatch(() => ({ stale: false, picked: 0 })),
  );
  return session;
}

export function update(bench: Bench, fields: Partial<Session>): void {
  sessionOf(bench).dispatch((session) => ({ ...session, ...fields }));
}

/** A timeline costs many renders, so it waits until typing pauses. */
const pauseMs = 200;

/** Plays the scenario now and after each edit, until `signal` ends. */
export function playLive(bench: Bench, signal: AbortSignal): void {
  const { store } = bench;
  const session = sessionOf(bench);
  let asked: { doc: Doc; opened: number } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function play(doc: Doc, opened: number) {
    const result = await bench.ask("timeline", { op: "simulate" }, doc);
    if (!result || signal.aborted || opened !== store.state.opened) return;
    // The live render reports on the resources as they are in the editor, which a recording has moved on from these.
    const diagnostics = result.diagnostics.filter((each) => each.class !== "resources");
    store.dispatch(checked("timeline", { doc, diagnostics }));
    if (!result.timeline) return update(bench, { stale: true });
    const { story: old, picked } = session.state;
    const story = storyOf(doc, result.timeline, result);
    update(bench, { story, stale: false, picked: carriedOver(story, old, old?.moments[picked]), urls: result.urls });
  }

  store.watch(
    signal,
    ({ doc, opened, run }) => [doc, opened, run === "halted"],
    (current, opened, halted) => {
      const doc = withoutRecording(current);
      const known = asked?.opened === opened;
      if (!halted && known && asked && sameWork(asked.doc, doc)) return;
      clearTimeout(timer);
      asked = halted ? undefined : { doc, opened };
      if (!halted) timer = setTimeout(play, known ? pauseMs : 0, doc, opened);
    },
  );
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    update(bench, { urls: undefined });
    if (!bench.signal.aborted) store.dispatch(checked("timeline", { doc: store.state.doc, diagnostics: [] }));
  });
}
