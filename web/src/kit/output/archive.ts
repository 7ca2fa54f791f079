// Writes a gzipped tar archive.

import { packTar, type TarEntry } from "modern-tar";

/** A relative path that stays inside the folder it is unpacked in, on any system. */
export function safePath(path: string): string {
  const parts = path
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== ".")
    .map((part) => (/^[. ]+$/.test(part) ? "_" : part.replace(/[\p{Cc}:]/gu, "_")));
  return parts.join("/") || "_";
}

/** Packs files under one folder. Two names that become the same safe path are told apart by a number. */
export async function archive(
  folder: string,
  files: Iterable<readonly [string, string | Uint8Array]>,
  mtime: Date,
): Promise<Blob> {
  const entries = new Map<string, TarEntry>();
  for (const [path, text] of files) {
    let name = `${folder}/${safePath(path)}`;
    for (let n = 2; entries.has(name); n++) name = `${folder}/${safePath(path)}.${n}`;
    const body = typeof text === "string" ? new TextEncoder().encode(text) : text;
    entries.set(name, { header: { name, size: body.length, mtime }, body });
  }
  const packed = await packTar([...entries.values()]);
  return new Response(new Blob([packed]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
}
