import { type Diagnostic, type Options, reconcile, render, type Source } from "haplab";

const result = await render({ config: "", origins: true });
export const problems: Diagnostic[] = result.diagnostics;

// @ts-expect-error: the config is required
await render({});

await render({ chart: new Uint8Array(), values: "haproxyVersion: '3.2'" });

// Options always has a config, and leaves the name `values` to a LynqForm's row.
interface Row extends Options {
  values: Record<string, string>;
}
const row: Row = { config: "", values: { uid: "acme" } };
export const form: Source = row.config;
await reconcile(row);
await render(row);
