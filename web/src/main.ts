// The entry of the standalone playground.

import { sharedEngine } from "./engine/client";
import { keepOffline } from "./offline/register";
import { listenForDrops } from "./page/file-drop";
import { firstWork } from "./page/first-work";
import { guide } from "./page/guide";
import { fillMasthead } from "./page/masthead";
import { startPlayground } from "./page/playground";
import { listenForShortcuts } from "./page/shortcuts";
import { applyTheme } from "./page/theme";
import { readPreferences } from "./saved/preferences";

applyTheme(readPreferences().theme);
sharedEngine().preload();

const host = document.getElementById("playground") as HTMLElement;
const playground = startPlayground(host, await firstWork());
host.prepend(guide(playground));
fillMasthead(document.getElementById("masthead") as HTMLElement, playground);
listenForShortcuts(playground);
listenForDrops(playground);

// The offline copy is downloaded only once nothing that the user waits for is.
const { store, signal } = playground.bench;
const rendered = new AbortController();
store.watch(
  AbortSignal.any([signal, rendered.signal]),
  (state) => [state.answer],
  (answer) => {
    if (!answer) return;
    rendered.abort();
    keepOffline();
  },
);
