// What the masthead and the keyboard can do. Each action's code is downloaded when it is first used.

import type { IconName } from "../../base/ui/icons";
import { dismiss, notify } from "../../state/state";
import type { Playground } from "./playground";

export interface Action {
  label: string;
  icon: IconName;
  hint: string;
  /** The letter that runs it with Alt. */
  key?: string;
  load(): Promise<(playground: Playground) => unknown>;
}

export const actions = {
  examples: {
    label: "Examples",
    icon: "gallery",
    hint: "Open an example, or start afresh",
    key: "G",
    load: async () => (await import("./gallery")).showGallery,
  },
  open: {
    label: "Open",
    icon: "open",
    hint: "Open files from your computer",
    key: "O",
    load: async () => (await import("./open-files")).chooseFiles,
  },
  drafts: {
    label: "Drafts",
    icon: "history",
    hint: "Restore earlier work",
    key: "R",
    load: async () => (await import("./drafts-dialog")).showDrafts,
  },
  outline: {
    label: "Go to",
    icon: "list",
    hint: "Go to a snippet, map or test by its name",
    key: "J",
    load: async () => {
      const { showOutline } = await import("../workbench/outline");
      return ({ bench }: Playground) => showOutline(bench);
    },
  },
  settings: {
    label: "Settings",
    icon: "settings",
    hint: "HAProxy version, schemas, namespace and theme",
    load: async () => (await import("./settings")).showSettings,
  },
  download: {
    label: "Download",
    icon: "download",
    hint: "Download every output and your inputs as an archive",
    load: async () => (await import("./download")).downloadAll,
  },
  share: {
    label: "Share",
    icon: "link",
    hint: "Copy a link, embed markup or a bug report",
    key: "S",
    load: async () => (await import("../../features/share/dialog")).showShare,
  },
  help: {
    label: "Help",
    icon: "help",
    hint: "Help and keyboard shortcuts",
    key: "K",
    load: async () => (await import("./help")).showHelp,
  },
} satisfies Record<string, Action>;

/** An action that is still downloading, or is at work, is not started a second time. */
const underWay = new Set<string>();

export async function runAction(action: Pick<Action, "label" | "load">, playground: Playground): Promise<void> {
  if (underWay.has(action.label)) return;
  underWay.add(action.label);
  playground.bench.store.dispatch(dismiss("action"));
  try {
    await (await action.load())(playground);
  } catch (error) {
    const text = `${action.label} did not work: ${error instanceof Error ? error.message : error}`;
    const retry = { label: "Retry", run: () => runAction(action, playground) };
    playground.bench.store.dispatch(notify({ key: "action", tone: "error", text, action: retry }));
  } finally {
    underWay.delete(action.label);
  }
}
