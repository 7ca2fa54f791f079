import { StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { templateConstants, templateKeywords, templateTypes } from "../words";
import { sectionWord } from "./outputs";

interface Scan {
  /** What ends the open tag; empty in text. */
  closer: "" | "}}" | "%}" | "%%}";
  /** Braces open inside `{{ }}`, where `}}` closes the tag only when there are none. */
  braces: number;
  /** Template comments nest. */
  comments: number;
  /** What ends a string or comment of Go's that spans lines. */
  until: "" | "`" | "*/";
  /** The rest of this line's text is a comment of the output's own. */
  remark: boolean;
  raw: boolean;
}

const closers = { "{{": "}}", "{%": "%}", "{%%": "%%}" } as const;
const section = new RegExp(`^${sectionWord.source}`);

function text(stream: StringStream, scan: Scan): string | null {
  if (scan.raw && !stream.match(/^\{%\s*end(?:\s+raw(?:\s+\w+)?)?\s*%\}/, false)) {
    stream.match(/^.[^{]*/) || stream.next();
    return null;
  }
  if (stream.match("{#", false)) return comment(stream, scan);
  const opener = stream.match(/^(\{\{|\{%%?)(?:-(?=\s|$))?/) as RegExpMatchArray | null;
  if (opener) {
    scan.closer = closers[opener[1] as keyof typeof closers];
    scan.braces = 0;
    scan.raw = scan.closer === "%}" && Boolean(stream.match(/^\s*raw\b/, false));
    return "delimiter";
  }
  if (stream.eatSpace()) return null;
  if (stream.column() === stream.indentation() && stream.match(section)) return "section";
  if (stream.peek() === "#" && !stream.string[stream.pos - 1]?.trim()) scan.remark = true;
  stream.next();
  stream.match(/^[^\s{]+/);
  return scan.remark ? "comment" : null;
}

function comment(stream: StringStream, scan: Scan): string {
  do {
    if (stream.match("{#")) scan.comments++;
    else if (stream.match("#}")) scan.comments--;
    else stream.next();
  } while (scan.comments > 0 && !stream.eol());
  return "comment";
}

function multiline(stream: StringStream, scan: Scan): string {
  const style = scan.until === "`" ? "string" : "comment";
  if (stream.skipTo(scan.until)) {
    stream.match(scan.until);
    scan.until = "";
  } else {
    stream.skipToEnd();
  }
  return style;
}

function code(stream: StringStream, scan: Scan): string | null {
  if (stream.eatSpace()) return null;
  const closes = scan.closer !== "}}" || scan.braces === 0;
  if (closes && (stream.match(scan.closer) || stream.match(`-${scan.closer}`))) {
    scan.closer = "";
    return "delimiter";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^(?:`|\/\*)/)) {
    scan.until = stream.current() === "`" ? "`" : "*/";
    return multiline(stream, scan);
  }
  if (stream.match(/^(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*')/)) return "string";
  if (stream.match(/^\d[\w.]*/)) return "number";
  if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) return word(stream);
  const sign = stream.next();
  if (sign === "{") scan.braces++;
  if (sign === "}" && scan.braces > 0) scan.braces--;
  return "punctuation";
}

function word(stream: StringStream): string {
  const name = stream.current();
  const called = stream.peek() === "(";
  if (stream.string[stream.start - 1] === ".") return called ? "call" : "variableName";
  if (templateKeywords.includes(name) && !(name === "map" && called)) return "keyword";
  if (templateConstants.includes(name) || name === "itea") return "number";
  if (templateTypes.includes(name)) return "typeName";
  return called ? "call" : "variableName";
}

/** HAPTIC's template language: Go inside tags, and around them text that is mostly HAProxy's. */
export const templateLanguage = StreamLanguage.define<Scan>({
  name: "haptic-template",
  startState: () => ({ closer: "", braces: 0, comments: 0, until: "", remark: false, raw: false }),
  token(stream, scan) {
    if (stream.sol()) scan.remark = false;
    if (scan.comments > 0) return comment(stream, scan);
    if (scan.until) return multiline(stream, scan);
    return scan.closer ? code(stream, scan) : text(stream, scan);
  },
  tokenTable: { delimiter: tags.processingInstruction, section: tags.heading, call: tags.function(tags.variableName) },
  languageData: { commentTokens: { block: { open: "{#", close: "#}" } } },
});
