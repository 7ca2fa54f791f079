// Highlighting that needs only the line in hand, so it costs the same in a text of any size.

export type TokenKind =
  "section" | "keyword" | "key" | "string" | "number" | "comment" | "function" | "name" | "punctuation";

export interface Token {
  from: number;
  to: number;
  kind: TokenKind;
}

export type LineHighlighter = (line: string) => Token[];

/** Makes a highlighter from a pattern whose named groups are kinds of token. A trailing digit lets a kind repeat. */
export function fromPattern(...alternatives: RegExp[]): LineHighlighter {
  const pattern = new RegExp(alternatives.map((each) => each.source).join("|"), "dg");
  return (line) => {
    const tokens: Token[] = [];
    for (const match of line.matchAll(pattern)) {
      for (const [name, range] of Object.entries(match.indices?.groups ?? {})) {
        if (range) tokens.push({ from: range[0], to: range[1], kind: name.replace(/\d$/, "") as TokenKind });
      }
    }
    return tokens;
  };
}

export const plainLine: LineHighlighter = () => [];
