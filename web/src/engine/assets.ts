// Where the built files are. The site builder fills in HAPLAB_ASSETS, and every name is relative to assets/.

import type { SchemaEntry } from "./protocol.ts";

export interface Assets {
  worker: string;
  /** Each folder of wasm/ by its name, with the size that it has once decompressed. */
  modules: Record<string, { file: string; size: number }>;
  schemaFolder: string;
  schemaIndex: SchemaEntry[];
  /** For each example, the first 9 bytes of the SHA-256 of its resources, in base64. */
  exampleResources: string[];
}

declare const HAPLAB_ASSETS: Assets;

export const assets: Assets = HAPLAB_ASSETS;
