// Starts the standalone playground.

import { sharedEngine } from "../../engine/client";
import { followLinks } from "../../features/share/incoming";
import { likelySchemas } from "../../kit/request";
import { keepOffline } from "../offline/register";
import { listenForDrops } from "./file-drop";
import { firstWork } from "./first-work";
import { guide } from "./guide";
import { fillMasthead } from "./masthead";
import { startPlayground } from "./playground";
import { listenForShortcuts } from "./shortcuts";
import { followChosenTheme } from "./theme";

export async function showStandalone(): Promise<void> {
  followChosenTheme();
  sharedEngine().preload();

  const host = document.getElementById("playground") as HTMLElement;
  const playground = startPlayground(host, await firstWork());
  sharedEngine().preload("render", likelySchemas(playground.bench.store.state.doc));
  host.prepend(guide(playground));
  fillMasthead(document.getElementById("masthead") as HTMLElement, playground);
  listenForShortcuts(playground);
  listenForDrops(playground);
  followLinks(playground, firstWork);
  if (playground.current.state.work.followed) (await import("./watch")).followProject(playground);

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
}
