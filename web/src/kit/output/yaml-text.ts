import { isRecord } from "../../state/doc";

/** Strings that are safe without quotes: they start with a letter, and no reader takes them for anything else. */
const plain = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z](?:[\w ./-]*[\w./-])?$/i;

function scalar(value: unknown): string {
  return typeof value === "string" && plain.test(value) ? value : JSON.stringify(value ?? null);
}

/** The lines of JSON data as block YAML, the way kubectl prints it. */
export function yamlLines(value: unknown): string[] {
  if (Array.isArray(value) && value.length > 0) {
    return value.flatMap((item) => yamlLines(item).map((line, index) => (index === 0 ? "- " : "  ") + line));
  }
  if (!isRecord(value) || Object.keys(value).length === 0) return [scalar(value)];
  return Object.entries(value).flatMap(([key, field]) => {
    const nested = typeof field === "object" && field !== null && Object.keys(field).length > 0;
    if (!nested) return [`${scalar(key)}: ${scalar(field)}`];
    const indent = Array.isArray(field) ? "" : "  ";
    return [`${scalar(key)}:`, ...yamlLines(field).map((line) => indent + line)];
  });
}
