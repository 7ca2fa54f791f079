/** Holds one immutable value, and tells its watchers when a change replaces it. */
export class Store<State extends object> {
  #state: State;
  #watchers = new Set<() => void>();

  constructor(initial: State) {
    this.#state = initial;
  }

  get state(): State {
    return this.#state;
  }

  /** Applies a change: a pure function from the state to the next one. */
  dispatch(change: (state: State) => State): void {
    const next = change(this.#state);
    if (next === this.#state) return;
    this.#state = next;
    for (const watcher of [...this.#watchers]) if (this.#watchers.has(watcher)) watcher();
  }

  /** Calls `draw` now, and again whenever one of the values that `select` picks is a different one, until `signal` ends. */
  watch<const Values extends readonly unknown[]>(
    signal: AbortSignal,
    select: (state: State) => Values,
    draw: NoInfer<(...values: Values) => void>,
  ): void {
    if (signal.aborted) return;
    let last = select(this.#state);
    const watcher = () => {
      const values = select(this.#state);
      if (values.every((value, index) => Object.is(value, last[index]))) return;
      last = values;
      draw(...values);
    };
    this.#watchers.add(watcher);
    signal.addEventListener("abort", () => this.#watchers.delete(watcher));
    draw(...last);
  }
}
