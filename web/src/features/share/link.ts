// Permalinks: #s= and then a JSON object, gzipped, in base64url. It is HAPTIC's format with further keys.
// internal/host/permalink is this module's twin.

import { count } from "../../base/ui/format";
import {
  type Doc,
  emptyDoc,
  isRecord,
  readDoc,
  readFirstFormat,
  sameValue,
  sharedFields,
  withoutRecording,
  workFields,
} from "../../state/doc";
import { isPlain, joined } from "../../state/files";

const newestFormat = 2;
const firstFields =
  "config resources scenario haproxyVersion versionChosen schemas unavailable namespace bare values".split(" ");
const inputLimit = 64 * 2 ** 20;
/** Deflate expands a thousandfold at most, so with pieces this small the limit is noticed soon after it is passed. */
const pieceBytes = 4096;

/** Work that format 1 can hold is written in it, so that HAPTIC and earlier releases open the link too. */
function payloadOf(doc: Doc): object {
  const {
    config,
    resources,
    haproxyVersion: v,
    schemas,
    ...further
  } = Object.fromEntries(sharedFields.map((name) => [name, doc[name]]));
  const c = isPlain(doc, "config") ? joined(doc.config) : config;
  const r = isPlain(doc, "resources") ? joined(doc.resources) : resources;
  const later = workFields.some((name) => !firstFields.includes(name) && !sameValue(doc[name], emptyDoc[name]));
  const format = later || typeof c !== "string" || typeof r !== "string" ? newestFormat : 1;
  return { format, c, r, v, s: schemas ? "./schemas.json" : null, p: "__custom__", ...further };
}

export async function fragmentOf(doc: Doc): Promise<string> {
  const payload = payloadOf(withoutRecording(doc));
  const packed = new Blob([JSON.stringify(payload)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  let binary = "";
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    binary += String.fromCharCode(...bytes.subarray(at, at + pieceBytes));
  }
  return `#s=${btoa(binary).replace(/\+/g, "-").replace(/\//g, "_").replace(/=+$/, "")}`;
}

/** What the recipient is told of the placeholders in a link. */
export function replacedNote({ replaced }: Doc): string {
  if (replaced === 0) return "";
  const values = count(replaced, "secret value");
  return `Placeholders such as "redacted" stand for ${values}, so the output may differ from the sender's.`;
}

function holdsFiles(value: unknown): boolean {
  if (Array.isArray(value)) return value.every((file) => isRecord(file) && typeof file.text === "string");
  return value === null || typeof value === "string";
}

class Refusal extends Error {}

/** Reads the JSON value of a link. It throws if that is none. */
export function readPayload(payload: unknown): Doc {
  if (!isRecord(payload)) throw new TypeError("not an object");
  const { c: config = "", r: resources = "", v: haproxyVersion, s } = payload;
  if (typeof payload.format === "number" && payload.format > newestFormat) {
    throw new Refusal("This link was made by a newer haplab. Reload the page, and it may open.");
  }
  if (!holdsFiles(config) || !holdsFiles(resources)) throw new TypeError("not files");
  // HAPTIC keeps a URL in s. It only ever counts as yes or no.
  const given: Record<string, unknown> = { ...payload, config, resources, haproxyVersion, schemas: Boolean(s) };
  const read = Number(payload.format) > 1 ? readDoc : readFirstFormat;
  return read(Object.fromEntries(sharedFields.map((name) => [name, given[name]])));
}

/** Reads a fragment that begins with #s=. It throws an error whose message is for the user. */
export async function readFragment(fragment: string): Promise<{ doc: Doc; version: unknown }> {
  try {
    // Further keys may follow, or the punctuation of the sentence that the link stood in.
    const [encoded = ""] = decodeURIComponent(fragment)
      .slice("#s=".length)
      .split(/[^\w\s+/-]/, 1);
    const payload: unknown = JSON.parse(await unpack(atob(encoded.replace(/-/g, "+").replace(/_/g, "/"))));
    return { doc: readPayload(payload), version: (payload as { v?: unknown }).v };
  } catch (error) {
    throw error instanceof Refusal ? error : new Error("This link is damaged, or was cut short when it was copied.");
  }
}

async function unpack(binary: string): Promise<string> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at >= binary.length) return stream.close();
      stream.enqueue(Uint8Array.from(binary.slice(at, at + pieceBytes), (each) => each.charCodeAt(0)));
      at += pieceBytes;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > inputLimit) {
      await reader.cancel();
      throw new Refusal("This link unpacks to more than the input limit of 64 MiB, so it was not opened.");
    }
    text += decoder.decode(read.value, { stream: true });
  }
  return text;
}
