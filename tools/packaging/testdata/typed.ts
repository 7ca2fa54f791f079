import { type Diagnostic, render } from "haplab";

const result = await render({ config: "", origins: true });
export const problems: Diagnostic[] = result.diagnostics;

// @ts-expect-error: the config is required
await render({});
