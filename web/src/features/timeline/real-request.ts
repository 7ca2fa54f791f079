// The page's only request to another site. Call it from a click on a control that names `hostOf(url)`, and nowhere else.

import type { Answers } from "../scenario/form";

const largestBody = 10 * 2 ** 20;
const patienceMs = 30_000;

/** The host that a request would go to, or undefined for a URL that the page's policy does not let it ask. */
export function hostOf(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, hostname, host, username, password } = new URL(url);
  const allowed = protocol === "https:" || (protocol === "http:" && ["127.0.0.1", "localhost"].includes(hostname));
  return allowed && !username && !password ? host : undefined;
}

class Refusal extends Error {}

async function textOf(response: Response): Promise<string> {
  const pieces: BlobPart[] = [];
  const reader = response.body?.getReader();
  let size = 0;
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    size += read.value.length;
    if (size > largestBody) {
      await reader?.cancel();
      throw new Refusal(`The response body exceeds the maximum size of ${largestBody} bytes.`);
    }
    pieces.push(read.value);
  }
  const bytes = await new Blob(pieces).arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Refusal("The response is not UTF-8 text, which is all that a scenario can hold.");
  }
}

/** Makes one GET, with no cookies, referrer or auth. It throws an error whose message is for the user. */
export async function request(url: string): Promise<Answers> {
  const signal = AbortSignal.timeout(patienceMs);
  try {
    const response = await fetch(new URL(url), {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      redirect: "manual",
      signal,
    });
    if (response.type === "opaqueredirect") {
      throw new Refusal("It redirects. That is not followed, because it could lead to another host.");
    }
    const header = (name: string) => response.headers.get(name) ?? "";
    const body = await textOf(response);
    return { status: String(response.status), etag: header("ETag"), lastModified: header("Last-Modified"), body };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (signal.aborted) throw new Error(`There was no answer within ${patienceMs / 1000} seconds.`);
    throw new Error("The host cannot be reached, or does not let other sites read it (CORS). Add a response instead.");
  }
}
