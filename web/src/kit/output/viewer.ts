import type { LineHighlighter } from "../../base/highlight/tokens";
import { plainLine } from "../../base/highlight/tokens";
import { h } from "../../base/ui/dom";
import { Lines } from "./lines";

/** What is shown with a line. None of it becomes text in the page, so selecting and copying give the file alone. */
export interface Dressing {
  /** Stands in the margin; the line's number by default. */
  label?: string;
  classes?: string;
  /** Follows the line. */
  note?: string | undefined;
}

export interface Sheet {
  lines: Lines;
  highlight: LineHighlighter;
  /** Lines count from 0. */
  dress?(index: number): Dressing;
}

export interface ViewerOptions {
  label: string;
  /** Marks the element that holds the text; "output" by default. */
  testId?: string;
  /** A line was clicked or reached with the arrow keys, or Enter was pressed on it. */
  onPick?(index: number, enter: boolean): void;
}

/** Up to this size a text is in the page in full. A larger one has only the lines near the view, and does not wrap. */
const wholeLines = 2000;
const wholeCharacters = 500_000;
const longestLine = 20_000;
const longestHighlightedLine = 2000;
/** As in the style sheet. */
const lineHeight = 20;
const spareLines = 30;
/** Browsers cap an element's height, so beyond this a pixel of scrolling stands for more than one. */
const tallest = 8_000_000;

interface Row {
  text: string;
  element: HTMLElement;
  lineEnd: Text;
}

/** Shows read-only text of any length. The element with the test id holds that text and nothing else. */
export class Viewer {
  readonly element: HTMLElement;
  #text = h("pre", { class: "viewer-text" });
  #paper = h("div", { class: "viewer-paper" }, this.#text);
  #sheet: Sheet = { lines: new Lines(""), highlight: plainLine };
  #rows: Row[] = [];
  #first = 0;
  #picked = -1;
  #options: ViewerOptions;

  constructor(options: ViewerOptions) {
    this.#options = options;
    this.#text.dataset.testid = options.testId ?? "output";
    this.element = h(
      "div",
      {
        class: options.onPick ? "viewer pickable" : "viewer",
        role: "group",
        "aria-label": options.label,
        tabindex: 0,
        onscroll: () => this.#follow(),
        onclick: (event) => this.#clicked(event),
        onkeydown: (event) => this.#pressed(event),
      },
      this.#paper,
    );
    new ResizeObserver(() => this.#follow()).observe(this.element);
  }

  /** Lines that are the same as before keep their elements, so showing a sheet again is cheap. */
  show(sheet: Sheet): void {
    const [wasWindowed, { highlight }] = [this.#windowed, this.#sheet];
    this.#sheet = sheet;
    const windowed = this.#windowed;
    if (sheet.highlight !== highlight || (windowed && !wasWindowed)) this.#replaceRows([]);
    const { length, width } = sheet.lines;
    this.element.classList.toggle("windowed", windowed);
    this.element.style.setProperty("--digits", String(Math.max(2, String(length).length)));
    this.#paper.style.height = windowed ? `${Math.min(tallest, length * lineHeight)}px` : "";
    this.#paper.style.width = windowed ? `${Math.min(width, longestLine) + 16}ch` : "";
    this.#draw();
  }

  /** The lines in view: from the first up to the last, which is left out. */
  get visible(): [number, number] {
    const { clientHeight, scrollTop } = this.element;
    if (this.#windowed) return [Math.ceil(this.#topLine), Math.floor(this.#topLine + clientHeight / lineHeight)];
    const firstBelow = (y: number) => {
      let [low, high] = [0, this.#rows.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((this.#rows[middle] as Row).element.offsetTop < y) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    return [firstBelow(scrollTop), firstBelow(scrollTop + clientHeight - lineHeight)];
  }

  /** Brings a line into view, unless it is there. The arrow keys go on from it. */
  reveal(index: number): void {
    this.#picked = index;
    const [from, to] = this.visible;
    if (index >= from && index < to) return;
    const { clientHeight } = this.element;
    const room = index === to ? clientHeight - 2 * lineHeight : index === from - 1 ? 0 : clientHeight / 3;
    const top = this.#windowed ? index * lineHeight : (this.#rows[index]?.element.offsetTop ?? 0);
    this.element.scrollTop = (top - room) / this.#scale;
    this.#follow();
  }

  get #windowed(): boolean {
    const { length, text } = this.#sheet.lines;
    return length > wholeLines || text.length > wholeCharacters;
  }

  get #scale(): number {
    const { clientHeight } = this.element;
    return Math.max(1, (this.#sheet.lines.length * lineHeight - clientHeight) / (tallest - clientHeight));
  }

  get #topLine(): number {
    return Math.min((this.element.scrollTop * this.#scale) / lineHeight, this.#sheet.lines.length - 1);
  }

  #follow(): void {
    if (!this.#windowed) return;
    const [from, to] = this.visible;
    const end = Math.min(to + 1, this.#sheet.lines.length);
    if (this.#scale > 1 || Math.max(0, from - 1) < this.#first || end > this.#first + this.#rows.length) this.#draw();
  }

  #draw(): void {
    const { lines, dress } = this.#sheet;
    let [first, end, top] = [0, lines.length, 0];
    if (this.#windowed) {
      const [from, to] = this.visible;
      [first, end] = [Math.max(0, from - spareLines), Math.min(end, to + spareLines)];
      top = this.element.scrollTop - (this.#topLine - first) * lineHeight;
    }
    const longest = this.#windowed ? longestLine : wholeCharacters;
    const texts = Array.from({ length: end - first }, (_, row) => lines.at(first + row));
    this.#replaceRows(texts.map((text) => text.slice(0, longest)));
    this.#first = first;
    this.#text.style.top = `${top}px`;
    this.#rows.forEach(({ element, lineEnd }, row) => {
      const index = first + row;
      const { label = String(index + 1), classes, note } = dress?.(index) ?? {};
      const cut = (texts[row] ?? "").length - longest;
      update(element, "data-label", label);
      update(element, "class", classes ? `line ${classes}` : "line");
      update(element, "data-note", cut > 0 ? `and ${cut.toLocaleString("en")} more characters` : note);
      const ending = lines.start(index + 1) > lines.text.length ? "" : "\n";
      if (lineEnd.data !== ending) lineEnd.data = ending;
    });
  }

  /** Keeps the rows that are the same at the start and at the end, and builds those between. */
  #replaceRows(texts: readonly string[]): void {
    const old = this.#rows;
    const shorter = Math.min(old.length, texts.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head]?.text === texts[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail)?.text === texts.at(-1 - tail)) tail++;
    const spare = new Map<string, Row[]>();
    for (const row of old.slice(head, old.length - tail)) {
      row.element.remove();
      row.lineEnd.remove();
      if (spare.get(row.text)?.push(row) === undefined) spare.set(row.text, [row]);
    }
    const middle = texts.slice(head, texts.length - tail).map((text) => spare.get(text)?.pop() ?? this.#build(text));
    const fragment = document.createDocumentFragment();
    for (const row of middle) fragment.append(row.element, row.lineEnd);
    this.#text.insertBefore(fragment, old[old.length - tail]?.element ?? null);
    this.#rows = [...old.slice(0, head), ...middle, ...old.slice(old.length - tail)];
  }

  #build(text: string): Row {
    const element = h("span");
    let at = 0;
    for (const { from, to, kind } of text.length > longestHighlightedLine ? [] : this.#sheet.highlight(text)) {
      if (from > at) element.append(text.slice(at, from));
      element.append(h("span", { class: `tok-${kind}` }, text.slice(from, to)));
      at = to;
    }
    if (at < text.length) element.append(text.slice(at));
    return { text, element, lineEnd: document.createTextNode("\n") };
  }

  #clicked(event: MouseEvent): void {
    const row = this.#rows.findIndex(({ element }) => element.contains(event.target as Node));
    if (row < 0 || document.getSelection()?.type === "Range") return;
    this.#picked = this.#first + row;
    this.#options.onPick?.(this.#picked, false);
  }

  #pressed(event: KeyboardEvent): void {
    if (event.key === "a" && (event.ctrlKey || event.metaKey) && !this.#windowed) {
      event.preventDefault();
      document.getSelection()?.selectAllChildren(this.#text);
    }
    const { onPick } = this.#options;
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (!onPick || step === undefined || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    event.preventDefault();
    const [from, to] = this.visible;
    const wanted = this.#picked >= from - 1 && this.#picked <= to && this.#picked >= 0 ? this.#picked + step : from;
    this.reveal(Math.max(0, Math.min(this.#sheet.lines.length - 1, wanted)));
    onPick(this.#picked, step === 0);
  }
}

function update(element: Element, name: string, value: string | undefined): void {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
