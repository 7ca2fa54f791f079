import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { Annotation, type ChangeSet, Compartment, EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { h } from "../../base/ui/dom";
import type { Edit, Place } from "../../engine/protocol";
import type { Cursor } from "../../state/state";
import { languageFor, type Syntax } from "./languages";
import { offsetOf, rangeOf } from "./positions";
import { setup } from "./setup";

export interface EditorOptions {
  label: string;
  testId: string;
  /** The document or shadow root that the editor will be in. */
  root: Document | ShadowRoot;
  onText(text: string): void;
  onCursor?(cursor: Cursor): void;
}

export interface Look {
  syntax: Syntax;
  wrap: boolean;
  /** Shown while the editor is empty. */
  hint: string;
}

const dress = ({ wrap, hint }: Look): Extension => [placeholder(hint), wrap ? EditorView.lineWrapping : []];

/** Saving and sending a larger text at every key would stall typing, so it is reported after a pause. */
const largestEagerText = 4_000_000;
const pauseMs = (length: number) => Math.min(400, length / 40_000);

/** Marks a transaction that is the page's and not the user's. Its text need not be reported back. */
const drawn = Annotation.define<true>();

/** A CodeMirror view that draws one text of the state and reports edits to it. */
export class Editor {
  readonly element = h("div", { class: "editor" });
  readonly view: EditorView;
  #options: EditorOptions;
  #extensions: Extension[] = [];
  #language = new Compartment();
  #dress = new Compartment();
  #look: Look = { syntax: "yaml", wrap: false, hint: "" };
  /** The text last drawn or reported. It keeps the line ends that the view normalises. */
  #text = "";
  /** The edits since then. */
  #edits: ChangeSet | undefined;
  #pending: ReturnType<typeof setTimeout> | undefined;

  constructor(options: EditorOptions) {
    this.#options = options;
    this.view = new EditorView({ parent: this.element, root: options.root, state: this.#stateFor("") });
  }

  /** Shows another document, with an undo history of its own. */
  open(text: string): void {
    this.#settle(text);
    this.view.setState(this.#stateFor(text));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Gives a function that brings back the text, cursor, scroll position and undo history as they are now. */
  bookmark(): () => void {
    const [text, state, scroll] = [this.#text, this.view.state, this.view.scrollSnapshot()];
    const known = this.#extensions.length;
    return () => {
      this.#settle(text);
      this.view.setState(state);
      this.view.dispatch({ effects: [scroll, StateEffect.appendConfig.of(this.#extensions.slice(known))] });
      this.configure(this.#look);
    };
  }

  /** Shows a change that was made elsewhere, as one step that can be undone. */
  setText(text: string): void {
    if (text === this.#text) return;
    this.#settle(text);
    const [old, next] = [this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    const shorter = Math.min(old.length, next.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === next[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: next.slice(from, next.length - kept) },
      annotations: [drawn.of(true), isolateHistory.of("full")],
    });
  }

  /** Whether the view holds exactly this text, so that places in it can be trusted. */
  shows(text: string): boolean {
    return this.#pending === undefined && text === this.#text;
  }

  /** Reports an edit that is still waiting for its pause. */
  flush(): void {
    if (this.#pending !== undefined) this.#report();
  }

  configure(look: Look): void {
    this.#look = look;
    const language = languageFor(look.syntax, this.view.state.doc.length);
    this.view.dispatch({ effects: [this.#language.reconfigure(language), this.#dress.reconfigure(dress(look))] });
  }

  /** Adds a CodeMirror extension, which stays when another document is opened. */
  extend(extension: Extension): void {
    this.#extensions.push(extension);
    this.view.dispatch({ effects: StateEffect.appendConfig.of(extension) });
  }

  mark(marks: readonly Mark[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** Puts the cursor at a place and scrolls it into view. A place with no line leaves the cursor where it is. */
  reveal(place: Place, focus: boolean): void {
    if (place.line) {
      const anchor = offsetOf(this.view.state.doc, place.line, place.column);
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      this.view.dispatch({ selection: { anchor }, effects, annotations: drawn.of(true) });
    }
    if (focus) this.view.focus();
  }

  /** Makes edits as the user would: they are reported, and undone in one step. */
  apply(edits: readonly Edit[]): void {
    const { state } = this.view;
    const ranges = edits.map((each) => ({ ...rangeOf(state.doc, each), insert: each.text }));
    const changes = state.changes(ranges);
    const anchor = changes.mapPos(ranges[0]?.to ?? state.selection.main.head, 1);
    this.view.dispatch({
      changes,
      selection: { anchor },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
    this.flush();
  }

  destroy(): void {
    this.flush();
    this.view.destroy();
  }

  #stateFor(doc: string): EditorState {
    const { label, testId } = this.#options;
    return EditorState.create({
      doc,
      extensions: [
        setup,
        this.#language.of(languageFor(this.#look.syntax, doc.length)),
        this.#dress.of(dress(this.#look)),
        // A paste can make the text too large to parse, and it must not be parsed even once.
        EditorState.transactionExtender.of((change) => {
          const language = languageFor(this.#look.syntax, change.newDoc.length);
          const same = !change.docChanged || language === this.#language.get(change.startState);
          return same ? null : { effects: this.#language.reconfigure(language) };
        }),
        EditorView.contentAttributes.of({ "aria-label": label, "data-testid": testId, tabindex: "0" }),
        EditorView.updateListener.of((update) => this.#updated(update)),
        [...this.#extensions],
      ],
    });
  }

  #updated({ changes, docChanged, selectionSet, state, transactions }: ViewUpdate): void {
    const byUser = !transactions.some((each) => each.annotation(drawn));
    if (docChanged && byUser) {
      this.#edits = this.#edits?.compose(changes) ?? changes;
      clearTimeout(this.#pending);
      if (state.doc.length <= largestEagerText) this.#report();
      else this.#pending = setTimeout(() => this.#report(), pauseMs(state.doc.length));
    }
    if (docChanged || selectionSet) {
      const how = docChanged ? "typed" : byUser ? "moved" : "revealed";
      this.#options.onCursor?.({ line: state.doc.lineAt(state.selection.main.head).number, how });
    }
  }

  #report(): void {
    // Splicing the last text is far quicker than joining the lines anew, but needs the view's line ends.
    const edits = this.#text.includes("\r") ? undefined : this.#edits;
    this.#settle(edits ? spliced(this.#text, edits) : this.view.state.doc.toString());
    this.#options.onText(this.#text);
  }

  #settle(text: string): void {
    clearTimeout(this.#pending);
    this.#pending = undefined;
    this.#edits = undefined;
    this.#text = text;
  }
}

function spliced(text: string, edits: ChangeSet): string {
  let [result, at] = ["", 0];
  edits.iterChanges((from, to, _fromNew, _toNew, inserted) => {
    result += text.slice(at, from) + inserted.toString();
    at = to;
  });
  return result + text.slice(at);
}
