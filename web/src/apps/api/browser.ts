// The API in a browser: api.js of the site and of the npm package.

import { Engine, sharedEngine } from "../../engine/client.ts";
import { browser } from "../../engine/platform.ts";
import { type Haplab, over } from "./haplab.ts";

export { EngineError, type Failure } from "../../engine/errors.ts";
export type * from "../../engine/protocol.ts";
export type { ChartOptions, Haplab, Options, OptionsWithChart, Source } from "./haplab.ts";

export const { render, validate, simulate, route, diff, migrate, reconcile, check, template, presets, init, close } =
  over(sharedEngine());

/**
 * Gives an API with an engine of its own. `site` is the URL of a haplab site of this release, or of a copy of this
 * package. A program that bundles this module must name it, because the engine's files are then not beside it.
 */
export function create(options: { site?: string | URL } = {}): Haplab {
  const site = options.site && new URL(String(options.site).replace(/\/?$/, "/"), location.href);
  return over(new Engine(browser(site ? new URL("assets/", site) : undefined)));
}
