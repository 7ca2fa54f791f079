// Lists the files of what was dropped, folders included.

import type { PickedFile } from "../../features/chart/loading";

/** A folder with more is no chart, and listing it would take long. */
const mostFiles = 20_000;

export async function filesBelow(entries: readonly FileSystemEntry[]): Promise<PickedFile[]> {
  const picked: PickedFile[] = [];
  async function visit(entry: FileSystemEntry): Promise<void> {
    if (picked.length > mostFiles) throw new Error(`the folder has more than ${mostFiles} files`);
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      picked.push({ path: entry.fullPath.slice(1), file });
    } else if (entry.name !== ".git") {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const batch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      for (let inner = await batch(); inner.length > 0; inner = await batch())
        for (const each of inner) await visit(each);
    }
  }
  for (const entry of entries) await visit(entry);
  return picked;
}
