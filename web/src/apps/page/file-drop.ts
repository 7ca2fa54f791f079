import { runAction } from "./actions";
import type { Playground } from "./playground";

/** Opens files that are dropped anywhere on the page. Dragged text is left to the editors. */
export function listenForDrops(playground: Playground): void {
  const mark = (on: boolean) => document.body.classList.toggle("dropping", on);
  const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      },
      { capture: true },
    );
  listen("dragover", () => mark(true));
  listen("dragleave", (event) => mark(event.relatedTarget !== null));
  listen("drop", (event) => {
    mark(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    // A folder can be read only through an entry that is taken during the event.
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const load = async () => {
      const { openFiles } = await import("./open-files");
      const folders = entries.some(({ isDirectory }) => isDirectory);
      const picked = folders
        ? await (await import("./dropped")).filesBelow(entries)
        : files.map((file) => ({ path: file.name, file }));
      return () => openFiles(playground, picked);
    };
    runAction({ label: "Opening the files", load }, playground);
  });
}
