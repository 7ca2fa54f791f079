// Where the built files are. The site builder fills in HAPLAB_ASSETS, and every name is relative to assets/.

import type { SchemaEntry } from "./protocol.ts";

export interface Assets {
  worker: string;
  /** Each folder of wasm/ by its name, with the size that it has once decompressed. */
  modules: Record<string, { file: string; size: number }>;
  schemaFolder: string;
  schemaIndex: SchemaEntry[];
}

declare const HAPLAB_ASSETS: Assets;

export const assets: Assets = HAPLAB_ASSETS;
