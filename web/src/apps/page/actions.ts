// What the masthead and the keyboard can do. Each action's code is downloaded when it is first used.

import type { IconName } from "../../base/ui/icons";
import { runLater } from "../../kit/later";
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

export function runAction(action: Pick<Action, "label" | "load">, playground: Playground): Promise<void> {
  return runLater(playground.bench, action.label, async () => {
    const run = await action.load();
    return () => run(playground);
  });
}
