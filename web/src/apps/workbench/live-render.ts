// Renders the document whenever it changes.

import type { Result, Want } from "../../engine/protocol";
import { openPanel } from "../../features/panels/registry";
import type { Bench } from "../../kit/bench";
import { type Doc, sameWork } from "../../state/doc";
import { lengthOf } from "../../state/files";
import { modeOf } from "../../state/mode";
import { answered, type State, shownFile } from "../../state/state";

/** Up to this size, the details that explain a render cost too little to leave out. */
const smallResources = 100_000;
const smallOutput = 300_000;
const stuckMs = 2000;
/** The HAProxy check of a large output waits for a pause this long in the typing. */
const checkAfterMs = 300;

function isSmall(state: State): boolean {
  const output = Object.values(state.good?.result.files ?? {}).reduce((sum, text) => sum + text.length, 0);
  return lengthOf(state.doc.resources) <= smallResources && output <= smallOutput;
}

function wantOf(state: State): Want {
  const small = isSmall(state);
  return { origins: small || state.originsAsked, explain: small, ...openPanel(state).want };
}

function covers(had: Want, wanted: Want): boolean {
  return Object.entries(wanted).every(([detail, on]) => !on || had[detail as keyof Want]);
}

export function renderLive(bench: Bench): void {
  const { store, signal, engine } = bench;
  let asked: { doc: Doc; want: Want; opened: number } | undefined;
  let due = false;
  let checkTimer: ReturnType<typeof setTimeout> | undefined;
  let startedAt = 0;
  let busySince = 0;
  const unsubscribe = engine.subscribe((status) => {
    if (status.state !== "running") return;
    busySince = performance.now();
    if (status.op === "render" || status.op === "reconcile") startedAt = busySince;
  });
  signal.addEventListener("abort", unsubscribe);
  signal.addEventListener("abort", () => clearTimeout(checkTimer));

  /** An editor holds back the edits of a very large text for a while, and a check would be in their way. */
  function checkLater(spentMs: number) {
    const typing = () => !bench.editors.resources.shows(shownFile(store.state, "resources")?.text ?? "");
    checkTimer = setTimeout(() => (typing() ? checkLater(spentMs) : render(spentMs)), checkAfterMs);
  }

  async function render(spentMs = 0) {
    due = false;
    clearTimeout(checkTimer);
    const { doc, opened, run, good } = store.state;
    const want = wantOf(store.state);
    const edited = !asked || !sameWork(asked.doc, doc);
    const question = { doc, want, opened };
    asked = question;
    const op = modeOf(doc) === "lynq" ? "reconcile" : "render";
    // Findings that are on screen would flicker if each edit came without them first.
    const skipCheck = op === "render" && edited && !isSmall(store.state) && !good?.result.haproxy?.findings;
    const answer = bench.ask("render", { op, want, skipCheck }, doc);
    // An edit does not wait for long work on an earlier text, unless a new engine would have much to read again.
    const stuck = run === "slow" && performance.now() - busySince > stuckMs;
    if (stuck && edited && lengthOf(doc.resources) <= smallResources) engine.stop();
    // A reconcile has steps of its own kind, which only the Lynq tabs read.
    const result = (await answer) as Result | undefined;
    // A question that got no answer, as when the engine halted just before it, is put again on resuming.
    if (!result && asked === question) asked = undefined;
    if (result && opened === store.state.opened) {
      const ms = spentMs + performance.now() - startedAt;
      if (skipCheck && result.files) checkLater(ms);
      store.dispatch(answered({ doc, want, result, ms }));
    }
  }

  store.watch(
    signal,
    (state) => [state.doc, state.opened, state.run === "halted", state.originsAsked, openPanel(state)],
    (doc, opened, halted) => {
      const current = asked?.opened === opened && sameWork(asked.doc, doc) && covers(asked.want, wantOf(store.state));
      if (halted) asked = undefined;
      if (halted || current || due) return;
      due = true;
      clearTimeout(checkTimer);
      setTimeout(render);
    },
  );
}
