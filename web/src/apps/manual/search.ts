// Finds the sections of the manual that hold every word of a query.

/** tools/site/manual_search.go writes these. A table's row is one line of `text`. */
export interface Section {
  readonly url: string;
  readonly page: string;
  readonly heading: string;
  readonly text: string;
}

export interface Hit {
  readonly section: Section;
  /** The line that matches best. Its parts alternate between plain text and a match, and begin with plain text. */
  readonly excerpt: string[];
}

const [excerptLength, excerptLead] = [150, 40];

const escaped = (word: string) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export function search(sections: readonly Section[], query: string): Hit[] {
  // The reference lists a method, such as http.Fetch, below the name of its type.
  const words = [...new Set(query.split(/[\s"`]+|(?<=[a-z])\.(?=[A-Z])/).filter(Boolean))].map(escaped);
  if (words.length === 0) return [];
  const patterns = words.map((word) => ({
    anywhere: new RegExp(word, "i"),
    whole: new RegExp(`(?<![\\w-])${word}s?(?![\\w-])`, "gi"),
    // The first cell of a row is what the row defines.
    defined: new RegExp(`^(?:[^\\s·]+, )*-*${word}(?![\\w-])[^·\\n]* ·`, "im"),
  }));
  const weight = (text: string) =>
    patterns.reduce(
      (sum, { anywhere, whole, defined }) =>
        sum +
        2 * Number(anywhere.test(text)) +
        Math.min(text.match(whole)?.length ?? 0, 3) +
        6 * Number(defined.test(text)),
      0,
    );
  const anyWord = new RegExp(`(${words.toSorted((a, b) => b.length - a.length).join("|")})`, "i");

  function excerptOf(text: string): string[] {
    const line = text.split("\n").reduce((best, each) => (weight(each) > weight(best) ? each : best));
    const first = line.search(anyWord);
    const start = first > excerptLength - excerptLead ? line.indexOf(" ", first - excerptLead) + 1 : 0;
    const from = Math.min(start, Math.max(first, 0));
    const part = line.slice(from, from + excerptLength);
    return `${from > 0 ? "…" : ""}${part}${from + excerptLength < line.length ? "…" : ""}`.split(anyWord);
  }

  return sections
    .filter(({ page, heading, text }) => patterns.every(({ anywhere }) => anywhere.test(`${page} ${heading} ${text}`)))
    .map((section) => ({ section, score: 4 * weight(section.heading) + weight(section.page) + weight(section.text) }))
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => ({ section, excerpt: excerptOf(section.text) }));
}
