// Writes a gzipped tar archive: POSIX ustar entries, with a PAX record for a path that does not fit in one.

const block = 512;
const encoder = new TextEncoder();

/** A relative path that stays inside the folder it is unpacked in, on any system. */
export function safePath(path: string): string {
  const parts = path
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== ".")
    .map((part) => (/^[. ]+$/.test(part) ? "_" : part.replace(/[\p{Cc}:]/gu, "_")));
  return parts.join("/") || "_";
}

/** Packs files under one folder. Two names that become the same safe path are told apart by a number. */
export function archive(folder: string, files: Iterable<readonly [string, string]>, modified: Date): Promise<Blob> {
  const parts: BlobPart[] = [];
  const taken = new Set<string>();
  for (const [name, text] of files) {
    let path = `${folder}/${safePath(name)}`;
    for (let n = 2; taken.has(path); n++) path = `${folder}/${safePath(name)}.${n}`;
    taken.add(path);
    if (!/^[ -~]{0,100}$/.test(path)) {
      parts.push(...entry("pax", "x", paxRecord("path", path), modified));
      path = `${folder}/${taken.size}`;
    }
    parts.push(...entry(path, "0", text, modified));
  }
  parts.push(new Uint8Array(2 * block));
  return new Response(new Blob(parts).stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

/** A record starts with its own length, digits included. */
function paxRecord(key: string, value: string): string {
  const rest = ` ${key}=${value}\n`;
  const size = encoder.encode(rest).length;
  return `${size + String(size + String(size).length).length}${rest}`;
}

function entry(path: string, type: "0" | "x", text: string, modified: Date): BlobPart[] {
  const body = encoder.encode(text);
  const header = new Uint8Array(block);
  const put = (offset: number, field: string) => encoder.encodeInto(field, header.subarray(offset));
  const octal = (n: number, digits: number) => Math.floor(n).toString(8).padStart(digits, "0");
  put(0, path);
  put(100, octal(0o644, 7));
  put(108, octal(0, 7));
  put(116, octal(0, 7));
  put(124, octal(body.length, 11));
  put(136, octal(modified.getTime() / 1000, 11));
  put(148, " ".repeat(8));
  put(156, type);
  put(257, "ustar\u000000");
  const checksum = header.reduce((sum, byte) => sum + byte);
  put(148, `${octal(checksum, 6)}\0`);
  return [header, body, new Uint8Array((block - (body.length % block)) % block)];
}
