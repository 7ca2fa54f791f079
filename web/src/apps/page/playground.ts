// The standalone page: one workbench, and the work that is open in it.

import { fill, h } from "../../base/ui/dom";
import { sharedEngine } from "../../engine/client";
import { draftKey } from "../../features/saved/drafts";
import { readPreferences, writePreferences } from "../../features/saved/preferences";
import { isUnfinished } from "../../features/saved/unfinished";
import type { Work } from "../../features/saved/work";
import type { Bench } from "../../kit/bench";
import { dismiss, edit, halt, initialState, notify, open, resume, type State } from "../../state/state";
import { Store } from "../../state/store";
import { mountWorkbench } from "../workbench/workbench";
import { Autosave, type Saving } from "./autosave";
import { guardReload } from "./reload-guard";

/** What the masthead's actions work on. */
export interface Playground {
  readonly bench: Bench;
  readonly current: Store<{ readonly work: Work; readonly autosave: Autosave }>;
  /** Opens other work. What was open stays in its draft. With `save`, the new work gets a draft before any edit. */
  open(work: Work, save?: boolean): void;
  /** Like `open`, but as an edit: cursors, undo and the comparison with the last output go on. Says whether it was done. */
  replace(work: Work): boolean;
}

const phases: Record<Saving["phase"], string> = {
  untouched: "",
  saving: "Saving…",
  saved: "Saved in this browser",
  full: "Not saved",
  blocked: "Not saved",
};

const failures: Partial<Record<Saving["phase"], string>> = {
  full: "The browser's storage is full, so your work is not being saved. Delete old drafts, or download your work.",
  blocked: "This browser blocks storage for the site, so your work is not being saved. Download it to keep it.",
};

const isUnsaved = ({ phase }: Saving) => phase === "saving" || failures[phase] !== undefined;

/** The change that opens a piece of work. */
function opening(store: Store<State>, work: Work) {
  return (state: State): State => {
    let next = open(work.doc, work.example?.files)({ ...state, notices: [] });
    for (const notice of work.notices ?? []) next = notify(notice)(next);
    if (!work.draft || !isUnfinished(work.draft.id)) return next;
    const text = "The last run of this draft did not finish, so it was not started again. Edit it, or run it as it is.";
    return halt({ tone: "warning", text, action: { label: "Run", run: () => store.dispatch(resume) } })(next);
  };
}

export function startPlayground(host: HTMLElement, first: Work): Playground {
  const preferences = readPreferences();
  const store = new Store<State>({ ...initialState(first.doc), wrap: preferences.wrap });
  store.dispatch(opening(store, first));
  const current = new Store({ work: first, autosave: new Autosave(first) });
  const saved = h("span", { class: "tally", "data-testid": "saved" });
  const bench = mountWorkbench(host, {
    store,
    engine: sharedEngine(),
    shares: preferences,
    onShares: writePreferences,
    status: saved,
  });
  const { signal } = bench;

  let watching = new AbortController();
  current.watch(
    signal,
    (state) => [state.autosave],
    ({ status }) => {
      watching.abort();
      watching = new AbortController();
      status.watch(
        watching.signal,
        (saving) => [saving.phase, saving.title],
        (phase, title) => {
          if (title !== current.state.work.title) current.dispatch((now) => ({ ...now, work: { ...now.work, title } }));
          fill(saved, phases[phase]);
          const text = failures[phase];
          if (text) store.dispatch(notify({ key: "storage", tone: "error", text }));
          else if (phase === "saved") store.dispatch(dismiss("storage"));
          // The address names what was opened. Once that is edited, a reload must find the draft instead.
          if (phase === "saved" && !current.state.work.followed) history.replaceState(null, "", location.pathname);
        },
      );
    },
  );
  store.watch(
    signal,
    (state) => [state.doc],
    (doc) => current.state.autosave.save(doc),
  );
  guardReload(bench, () => current.state.autosave.status.state.draft);
  store.watch(
    signal,
    (state) => [state.wrap],
    (wrap) => wrap === readPreferences().wrap || writePreferences({ wrap }),
  );

  function settle() {
    bench.currentDoc();
    current.state.autosave.rescue(false);
    current.state.autosave.flush();
  }
  addEventListener("storage", ({ key }) => {
    const { autosave } = current.state;
    if (!autosave.rescue(key === draftKey(autosave.status.state.draft ?? ""))) return;
    const text = "This draft was deleted in another tab. The work is still open here, so it is saved as a new draft.";
    store.dispatch(notify({ key: "draft", tone: "info", text }));
  });
  document.addEventListener("visibilitychange", settle);
  addEventListener("pagehide", () => {
    settle();
    current.state.autosave.release(true);
  });
  addEventListener("pageshow", () => current.state.autosave.release(false));
  addEventListener("beforeunload", (event) => {
    settle();
    if (isUnsaved(current.state.autosave.status.state)) event.preventDefault();
  });

  /** Leaves the open work in its draft, and gives the saving of the next. Gives nothing if the user would rather stay. */
  function turnTo(work: Work): Autosave | undefined {
    settle();
    const lossy = failures[current.state.autosave.status.state.phase] !== undefined;
    if (lossy && !confirm("Your current work could not be saved. Open the other anyway?")) return undefined;
    current.state.autosave.close();
    const query = work.example ? `?example=${encodeURIComponent(work.example.id)}` : "";
    history.replaceState(null, "", location.pathname + (work.address ?? query));
    const autosave = new Autosave(work);
    current.dispatch(() => ({ work, autosave }));
    return autosave;
  }

  return {
    bench,
    current,
    open(work, save = false) {
      const autosave = turnTo(work);
      if (autosave) store.dispatch(opening(store, work));
      if (save) autosave?.save(work.doc, true);
    },
    replace(work) {
      if (!turnTo(work)) return false;
      store.dispatch(edit(work.doc));
      return true;
    },
  };
}
