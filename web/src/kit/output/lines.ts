/** A text indexed by line, without a string for each. A final newline ends the last line and starts no other. */
export class Lines {
  readonly text: string;
  readonly length: number;
  /** The length of the longest line. */
  readonly width: number;
  #starts: Uint32Array;

  constructor(text: string) {
    let starts = new Uint32Array(1024);
    let length = 0;
    let width = 0;
    for (let at = 0; at < text.length; ) {
      const next = text.indexOf("\n", at) + 1 || text.length + 1;
      width = Math.max(width, next - 1 - at);
      if (++length === starts.length) {
        const grown = new Uint32Array(2 * length);
        grown.set(starts);
        starts = grown;
      }
      starts[length] = at = next;
    }
    this.text = text;
    this.length = length;
    this.width = width;
    this.#starts = starts;
  }

  /** The offset at which a line starts. Lines count from 0. */
  start(index: number): number {
    return this.#starts[index] ?? 0;
  }

  at(index: number): string {
    return this.slice(index, index + 1);
  }

  /** The text of the lines from one up to another, without the last line's end. */
  slice(from: number, to: number): string {
    return this.text.slice(this.start(from), this.start(to) - 1);
  }

  /** The line that holds an offset. */
  indexAt(offset: number): number {
    let [low, high] = [0, this.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.start(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
