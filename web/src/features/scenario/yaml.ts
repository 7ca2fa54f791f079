// Writes data as the YAML of a scenario: on one line where that is readable, and as a block otherwise.

import { isRecord } from "../../state/doc";
import { indented } from "./syntax";

/** YAML that the user wrote, which goes into the scenario as it is, comments included. */
export class Written {
  constructor(readonly text: string) {}
}

const bare = /^(?:(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*|(?:[\d.]+(?:ms|[hms]))+)$/i;

/** What JSON leaves as it is, but YAML refuses or takes for a line break. */
const unwritable = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** A value on one line. */
export function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (isRecord(value)) {
    return `{${entriesOf(value)
      .map(([key, field]) => `${flow(key)}: ${flow(field)}`)
      .join(", ")}}`;
  }
  if (typeof value === "string" && bare.test(value)) return value;
  return JSON.stringify(value).replace(unwritable, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const entriesOf = (record: Record<string, unknown>) =>
  Object.entries(record).filter(([, field]) => field !== undefined);

/** Whether a value is several lines that a literal block gives back exactly. */
function isLines(value: unknown): value is string {
  if (typeof value !== "string" || !value.includes("\n") || !/^\S/.test(value) || !/\S\n?$/.test(value.slice(-2))) {
    return false;
  }
  return !/[^\P{Cc}\n\t]/u.test(value) && value.search(unwritable) < 0;
}

function needsBlock(value: unknown): boolean {
  return value instanceof Written || isLines(value) || (isRecord(value) && Object.values(value).some(needsBlock));
}

/** A result of one line is valid in a block list and in brackets alike. */
export function yamlOf(record: Record<string, unknown>): string {
  if (!needsBlock(record)) return flow(record);
  const entry = ([key, value]: [string, unknown]) => {
    if (!needsBlock(value)) return `${flow(key)}: ${flow(value)}`;
    if (isLines(value)) return `${flow(key)}: ${value.endsWith("\n") ? "|" : "|-"}\n${indented(value.trimEnd(), "  ")}`;
    const nested = value instanceof Written ? value.text.trimEnd() : yamlOf(value as Record<string, unknown>);
    return `${flow(key)}:\n${indented(nested, "  ")}`;
  };
  return entriesOf(record).map(entry).join("\n");
}
