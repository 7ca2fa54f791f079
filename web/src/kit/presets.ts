// Files that a site hosts beside the playground or beside its own pages.

import { type Doc, readDoc } from "../state/doc";

/** Says that something is not there, or not usable. Trying again would not help. */
export class Lacking extends Error {}

const downloads = new Map<string, Promise<string | undefined>>();

/** Gives undefined if the site has no such file. */
export async function hostedResponse(url: URL, method = "GET"): Promise<Response | undefined> {
  const response = await fetch(url, { method });
  // Some hosts answer every unknown path with their home page.
  if (response.ok) return /html/.test(response.headers.get("content-type") ?? "") ? undefined : response;
  if (response.status === 403 || response.status === 404) return undefined;
  throw new Error(`status ${response.status} for ${url.pathname}`);
}

async function textOf(response: Response, url: URL): Promise<string> {
  const bytes = await response.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Lacking(`The file ${url.pathname} is not UTF-8, which a hosted file must be.`);
  }
}

/** Downloads a text once for the whole page. Gives undefined if the site has none. A failure is forgotten. */
export function hostedText(url: URL, method = "GET"): Promise<string | undefined> {
  const key = `${method} ${url}`;
  const download =
    downloads.get(key) ??
    hostedResponse(url, method)
      .then((response) => response && textOf(response, url))
      .catch((error) => {
        downloads.delete(key);
        throw error;
      });
  downloads.set(key, download);
  return download;
}

export const presetUrl = (base: string, id: string, part: "config" | "resources") =>
  new URL(`presets/${encodeURIComponent(id)}.${part}.yaml`, base);

/** A preset that `haplab presets` wrote for the playground at `base`, if it is there. */
export async function hostedPreset(base: string, id: string): Promise<Doc | undefined> {
  const config = await hostedText(presetUrl(base, id, "config"));
  if (config === undefined) return undefined;
  return readDoc({ config, resources: await hostedText(presetUrl(base, id, "resources")) });
}
