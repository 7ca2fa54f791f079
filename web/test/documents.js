// Documents that several test files open.

import { readFileSync } from "node:fs";

const read = (name) => readFileSync(new URL(`testdata/${name}`, import.meta.url), "utf8");

/** Has every kind of output, a test, objects that enter no store, and a lookup that finds nothing. */
export const shop = { config: read("config.yaml"), resources: read("resources.yaml") };

export const bare = (template) => ({ bare: true, config: template });

export const endlessLoop = "{% for %}{% end %}";
