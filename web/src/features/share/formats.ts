// The forms in which work is copied out, besides the plain link.

import { clip } from "../../base/ui/format";
import type { Outcome, Result } from "../../engine/protocol";
import { archiveName } from "../../state/chart";
import { chosenVersion, type Doc, inputs } from "../../state/doc";
import { allFiles, filesOf, isPlain } from "../../state/files";
import { settingsOf } from "../../state/settings";
import { replacedNote } from "./link";

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (each) => ({ "&": "&amp;", "<": "&lt;" })[each] ?? "&gt;");
}

const quoted = (text: string) => `"${escaped(text).replace(/"/g, "&quot;")}"`;

/** What Markdown would act on even inside HTML: a blank line, a fence, a tab or a carriage return. */
const markdownSyntax = /\n(?=[ \t\r]*\n)|[`~](?=``|~~)|[\t\r]/g;

/** The div keeps MkDocs from making a paragraph of the opening tag, which would end the element there. */
export function embedMarkup(doc: Doc, base: string): string {
  const attributes = Object.entries(settingsOf(doc)).map(([name, value]) => ` ${name}${value && `=${quoted(value)}`}`);
  const blocks = inputs.flatMap((input) =>
    filesOf(doc, input)
      .filter(({ text }) => text.trim())
      .map(({ name, text }) => {
        const named = isPlain(doc, input) ? "" : ` data-name=${quoted(name)}`;
        return `<pre data-role="${input}"${named}>\n${escaped(text).replace(markdownSyntax, (each) => `&#${each.charCodeAt(0)};`)}</pre>`;
      }),
  );
  const script = `<script src=${quoted(`${base}embed.js`)} defer></script>`;
  return ["<div>", `<haplab-example${attributes.join("")}>`, ...blocks, "</haplab-example>", script, "</div>"].join(
    "\n",
  );
}

export function iframeMarkup(base: string, fragment: string): string {
  const source = quoted(`${base}?embed=1${fragment}`);
  return `<iframe src=${source} title="haplab example" width="100%" height="520" loading="lazy" allow="clipboard-write"></iframe>`;
}

/** The most of one text that a report quotes. The link holds all of it. */
const longestQuote = 20_000;

function section(title: string, language: string, text: string): string[] {
  if (!text.trim()) return [];
  const shown = clip(text, longestQuote).replace(/\n$/, "");
  const fence = "`".repeat(Math.max(2, ...(shown.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return [`**${title}**`, `${fence}${language}\n${shown}\n${fence}`];
}

export function bugReport(
  doc: Doc,
  link: string,
  outcome: (Outcome & Pick<Result, "configVersion">) | undefined,
): string {
  const problems = (outcome?.diagnostics ?? []).map(({ file, line, column, severity, message }) =>
    [[file, line, column].filter(Boolean).join(":"), severity, message].filter(Boolean).join(": "),
  );
  const [name = "", output = ""] = Object.entries(outcome?.files ?? {}).find(([path]) => !path.includes("/")) ?? [];
  const version = chosenVersion(doc) ?? outcome?.configVersion ?? doc.haproxyVersion;
  const chart = doc.chart ? `, chart ${clip(archiveName(doc.chart), 80).replace(/[^\w.+-]/g, "")}` : "";
  return [
    `[Open in haplab](${link}) (HAProxy ${version}, schemas ${doc.schemas ? "on" : "off"}${chart})`,
    ...(doc.replaced ? [replacedNote(doc)] : []),
    ...allFiles(doc).flatMap((file) => section(file.name, "yaml", file.text)),
    ...section("Problems", "text", problems.join("\n")),
    ...section(name, "text", output),
  ].join("\n\n");
}
