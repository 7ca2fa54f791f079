import { haproxySections } from "../words";
import { fromPattern, type LineHighlighter, plainLine } from "./tokens";

/** The words that open a section of haproxy.cfg. */
export const sectionWord = new RegExp(`(?:${haproxySections.join("|")})(?![\\w.-])`);

const comment = /(?<comment>(?<!\S)#.*)/;
const quoted = /(?<string>"(?:[^"\\]|\\.)*"|'[^']*')/;

export const haproxyLine = fromPattern(
  comment,
  new RegExp(`^\\s*(?<section>${sectionWord.source})(?:\\s+(?<name>[^\\s#]+))?`),
  /^\s*(?<key>(?:no\s+)?[\w.-]+)/,
  quoted,
  /(?<!\S)(?<keyword>if|unless|or|from|\|\||!)(?!\S)/,
  /(?<![\w.-])(?<function>[a-z][\w.-]*)(?=\()/,
  /(?<![^\s(,])(?<number>[*:]{0,4}\d[\d.:/]*(?:us|ms|[smhdkg])?)(?![^\s),])/,
  /(?<punctuation>%\[|[{}\]])/,
);

export const mapLine = fromPattern(/^\s*(?<comment>#.*)/, /^\s*(?<key>\S+)/);

/** Also serves for JSON. */
export const yamlLine = fromPattern(
  comment,
  /^(?<punctuation>---)/,
  /^[\s-]*(?<key>"[^"]*"|[^\s"'#{[-][^\s]*?)(?=:(?:\s|$))/,
  quoted,
  /(?<=[:-] )(?<number>-?\d[\d.]*|true|false|null)(?=,?$)/,
);

const pemLine = fromPattern(/^(?<comment>-----.*)/);
const httpLine = fromPattern(/^(?<section>HTTP\/\d.*)/, /^(?<key>[\w-]+):/);

/** Picks the highlighter of a rendered file by its path. */
export function highlighterFor(path: string): LineHighlighter {
  if (/\.(cfg|conf)$/.test(path)) return haproxyLine;
  if (/^maps\/|\.(map|lst|acl)$|crt-?list/.test(path)) return mapLine;
  if (/\.(ya?ml|json)$/.test(path)) return yamlLine;
  if (/\.(pem|crt|key)$/.test(path)) return pemLine;
  return path.endsWith(".http") ? httpLine : plainLine;
}
