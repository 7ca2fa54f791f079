import { type Doc, readDoc } from "../state/doc";
import type { Files } from "../state/state";

/** An entry of the gallery, as package page writes it. */
export interface Example {
  id: string;
  title: string;
  topic: string;
  summary: string;
  try: string;
  tab?: string;
  mode?: string;
  /** The ids of HAPTIC's presets that it stands in for. */
  presets?: string[];
  files?: Files;
}

export function docOf(example: Example): Doc {
  return readDoc({ ...example, bare: example.mode === "template" });
}

/** The example that the page carries, for a first visit. */
export function firstExample(): Example {
  return JSON.parse(document.body.dataset.firstExample ?? "{}");
}

let gallery: Example[] | undefined;

export async function fetchExamples(): Promise<Example[]> {
  if (gallery) return gallery;
  const response = await fetch(document.body.dataset.examples ?? "");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  gallery = (await response.json()) as Example[];
  return gallery;
}
