// Follows the project that `haplab serve --watch` serves. The page only reads: an edit here never reaches the files.

import { clip } from "../../base/ui/format";
import type { Work } from "../../features/saved/work";
import { readPayload } from "../../features/share/link";
import { type Doc, emptyDoc, inputs, sameValue, sameWork, withoutRecording, workFields } from "../../state/doc";
import { dismiss, type Notice, notify } from "../../state/state";
import type { Playground } from "./playground";

const pauseMs = 400;

interface Snapshot {
  readonly version: string;
  readonly title: string;
  /** Absent while the project cannot be read. */
  readonly doc: Doc | undefined;
  readonly problems: readonly string[];
}

/** What the server sent last. */
let latest: Snapshot | undefined;

async function refresh(): Promise<Snapshot> {
  const response = await fetch(`project.json?seen=${latest?.version ?? ""}`, { cache: "no-store" });
  if (response.status === 204 && latest) return latest;
  if (!response.ok) throw new Error(`status ${response.status}`);
  const { version, project } = await response.json();
  latest = {
    version,
    title: project.title,
    doc: project.work && { ...readPayload(project.work), chartArchive: project.work.chartArchive ?? "" },
    problems: project.problems ?? [],
  };
  return latest;
}

const unreachable = "haplab serve --watch does not answer, so this page does not show your files as they are now.";

const workOf = (doc: Doc): Work => ({ doc, title: latest?.title ?? "Project", address: "?watch", followed: true });

export async function watchedWork(): Promise<Work> {
  const { doc } = await refresh().catch(() => Promise.reject(new Error(unreachable)));
  return workOf(doc ?? emptyDoc);
}

/** The files as they are now. A setting that was changed in the page stays, until the project changes it too. */
function merged(shown: Doc, before: Doc, now: Doc): Doc {
  const taken = workFields.filter(
    (name) => inputs.some((input) => input === name) || !sameValue(before[name], now[name]),
  );
  return { ...withoutRecording(shown), ...Object.fromEntries(taken.map((name) => [name, now[name]])) };
}

function problemNotice({ doc, problems }: Snapshot): Notice | undefined {
  const text = clip(problems.join("\n"), 1000);
  if (doc) return text ? { key: "watch", tone: "warning", text } : undefined;
  return { key: "watch", tone: "error", text: `Your files cannot be read, so this is not their result. ${text}` };
}

export function followProject(playground: Playground): void {
  const { bench, current } = playground;
  const { store, signal } = bench;
  let onDisk = latest?.doc;
  let told: string | undefined;
  const isEdited = (doc: Doc) => onDisk !== undefined && !sameWork(doc, merged(doc, onDisk, onDisk));

  /** A notice that the user has dismissed comes back only when it has something new to say. */
  function tell(notice: Notice | undefined) {
    if (notice?.text !== told) store.dispatch(notice ? notify(notice) : dismiss("watch"));
    told = notice?.text;
  }

  function show(doc: Doc) {
    const shown = bench.currentDoc();
    const { title } = current.state.autosave.status.state;
    const text = `The page shows your files again. The edits that you made here are in Drafts, as "${clip(title, 80)}".`;
    const [edited, next] = [isEdited(shown), merged(shown, onDisk ?? emptyDoc, doc)];
    onDisk = doc;
    if (playground.replace(workOf(next)) && edited) store.dispatch(notify({ key: "edited", tone: "info", text }));
  }

  async function poll() {
    const snapshot = await refresh().catch(() => undefined);
    if (current.state.work.followed) {
      if (snapshot?.doc && !sameValue(snapshot.doc, onDisk)) show(snapshot.doc);
      tell(snapshot ? problemNotice(snapshot) : { key: "watch", tone: "warning", text: unreachable });
    }
    setTimeout(poll, snapshot ? pauseMs : 5 * pauseMs);
  }

  store.watch(
    signal,
    ({ doc }) => [Boolean(current.state.work.followed) && isEdited(doc)],
    (edited) => {
      const text = "Edits in this page do not change your files. They stay in Drafts when you next save a file.";
      const action = { label: "Show my files", run: () => onDisk && show(onDisk) };
      store.dispatch(edited ? notify({ key: "edited", tone: "info", text, action }) : dismiss("edited"));
    },
  );
  void poll();
}
