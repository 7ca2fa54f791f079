// Decides what the page opens with.

import { clip } from "../../base/ui/format";
import { claimedDrafts } from "../../features/saved/claims";
import { draftFormat, listDrafts, readDraft } from "../../features/saved/drafts";
import { pageAddress, readSession } from "../../features/saved/session";
import { draftWork, exampleWork, type Work } from "../../features/saved/work";
import { linkedWork } from "../../features/share/incoming";
import { fetchExamples, firstExample } from "../../kit/examples";
import type { Notice } from "../../state/state";

/** Gives nothing if it does not apply. If it throws, the error's message is shown and the next source is tried. */
type Source = () => Promise<Work | undefined>;

async function namedExample(): Promise<Work | undefined> {
  const id = new URLSearchParams(location.search).get("example");
  if (id === null) return undefined;
  const first = firstExample();
  const gallery = id === first.id ? [first] : await fetchExamples().catch(() => undefined);
  const example = gallery?.find((each) => each.id === id);
  if (example) return exampleWork(example);
  throw new Error(gallery ? `There is no example "${clip(id, 80)}".` : "The examples could not be downloaded.");
}

async function savedWork(): Promise<Work | undefined> {
  const session = readSession();
  try {
    const own = session.draft === undefined ? undefined : readDraft(session.draft);
    const draft = own ?? listDrafts()[0];
    if (!draft) return undefined;
    // A draft of an earlier format stays as it is, for a tab of that release that may still be open.
    const free = draft.format === draftFormat && (await claimedDrafts())(draft.id) === false;
    return await draftWork(draft, free || (own !== undefined && session.released === true));
  } catch {
    throw new Error("This browser blocks storage for the site, so your work cannot be saved here.");
  }
}

/** Edits that this tab made to the project come back after a reload. */
async function projectWork(): Promise<Work | undefined> {
  if (!new URLSearchParams(location.search).has("watch")) return undefined;
  const work = await (await import("./watch")).watchedWork();
  const edited = readSession().draft === undefined ? undefined : await savedWork();
  return { ...work, ...edited };
}

/** A reload that begins before the first edit is saved still asks for the link or the example that was edited. */
async function reloadedWork(): Promise<Work | undefined> {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const edited = navigation?.type === "reload" && readSession().address === pageAddress();
  return edited && !new URLSearchParams(location.search).has("watch") ? savedWork() : undefined;
}

const sources: Source[] = [reloadedWork, linkedWork, namedExample, projectWork, savedWork];

export async function firstWork(): Promise<Work> {
  const notices: Notice[] = [];
  let work: Work | undefined;
  for (const source of sources) {
    work ??= await source().catch((error: Error) => {
      notices.push({
        key: source === savedWork ? "storage" : source === linkedWork ? "link" : `start ${notices.length}`,
        tone: "warning",
        text: error.message,
      });
      return undefined;
    });
  }
  work ??= exampleWork(firstExample());
  return { ...work, notices: [...notices, ...(work.notices ?? [])] };
}
