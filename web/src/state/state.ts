// The state of one playground, and the changes to it. A change is a pure function for Store.dispatch.

import type { Diagnostic, Place, Result, Want } from "../engine/protocol";
import { chosenVersion, type Doc, type Input, readDoc, type SourceFile, sameValue, sameWork } from "./doc";
import { filesOf, withTexts } from "./files";
import { modeOf } from "./mode";

export type Files = Readonly<Record<string, string>>;

/** A result, with the document that it is about. */
export interface Answer {
  readonly doc: Doc;
  readonly want: Want;
  readonly result: Result;
  /** Absent for an output that was rendered ahead of time. */
  readonly ms?: number;
}

/** `slow` is a run long enough to offer Stop. Nothing renders while `halted`, until an edit or `resume`. */
export type Run = "idle" | "running" | "slow" | "halted";

export interface Notice {
  /** A notice replaces the one with the same key. */
  readonly key: string;
  readonly tone: "error" | "warning" | "info";
  readonly text: string;
  /** It is about the work as it stands, so the next edit takes it away. */
  readonly untilEdit?: boolean;
  readonly action?: { readonly label: string; run(): void };
}

/** Lines of a rendered file, counted from 1 and inclusive. Line 0 selects the file alone. */
export interface OutputRange {
  readonly path: string;
  readonly from: number;
  readonly to: number;
}

/** The line that holds the cursor, in the config file that is shown. `revealed` means that the page put it there. */
export interface Cursor {
  readonly line: number;
  readonly how: "typed" | "moved" | "revealed";
}

export interface State {
  readonly doc: Doc;
  /** Counts the documents opened. Undo and "changed by the last edit" do not reach across an opening. */
  readonly opened: number;
  /** The editor in front, where they share a pane. */
  readonly input: Input;
  /** The name of the file that was last chosen in each editor. */
  readonly chosen: Readonly<Partial<Record<Input, string>>>;
  readonly wrap: boolean;
  readonly run: Run;
  /** The newest answer, failed or not. */
  readonly answer?: Answer | undefined;
  /** The newest answer that did not fail. Its output is the one shown. */
  readonly good?: Answer | undefined;
  /** The files before the last edit. */
  readonly before?: Files | undefined;
  /** The documents that the output is compared with: the pinned one, or else the one that gave `before`. */
  readonly pinned?: Doc | undefined;
  readonly previous?: Doc | undefined;
  /** Diagnostics of checks that run apart from the render, by the name of the check. */
  readonly checks: Readonly<Record<string, Checked>>;
  /** The output shows what the cursor's line wrote, or where its selected lines came from: never both. */
  readonly cursor?: Cursor | undefined;
  readonly selected?: OutputRange | undefined;
  /** A large input is rendered without the origins of its lines, until the user asks about one. */
  readonly originsAsked?: boolean;
  /** A place in a file of the chart, which is shown instead of the values. */
  readonly viewed?: { readonly place: Place; readonly focus: boolean } | undefined;
  readonly notices: readonly Notice[];
  /** Counts the times that the open tab was told to try its download again. */
  readonly tabRetries?: number;
}

export interface Checked {
  readonly doc: Doc;
  readonly diagnostics: readonly Diagnostic[];
}

export type Change = (state: State) => State;

export function initialState(doc: Doc): State {
  const pinned = doc.pin && readDoc(doc.pin);
  return { doc, pinned, opened: 0, input: "config", chosen: {}, wrap: false, run: "idle", checks: {}, notices: [] };
}

/** Sets fields that no other field depends on. */
export function set(fields: Partial<Pick<State, "input" | "wrap" | "run" | "originsAsked" | "viewed">>): Change {
  return (state) => ({ ...state, ...fields });
}

export function edit(fields: Partial<Doc>): Change {
  return (state) => {
    const doc = { ...state.doc, ...fields };
    if (sameWork(doc, state.doc)) return sameValue(doc, state.doc) ? state : { ...state, doc };
    // A pin that was brought along from other work is saved once this work is.
    return resume({
      ...state,
      doc: { ...doc, pin: state.pinned },
      selected: fileOnly(state.selected),
      originsAsked: false,
      notices: state.notices.some(({ untilEdit }) => untilEdit)
        ? state.notices.filter(({ untilEdit }) => !untilEdit)
        : state.notices,
    });
  };
}

/** Pins the output of a document, or with undefined unpins. The pin is that document, so it is saved with the draft. */
export function pin(doc: Doc | undefined): Change {
  const pinned = doc && { ...doc, pin: undefined, startingResources: undefined, recordedResources: undefined };
  return (state) => ({ ...state, pinned, doc: { ...state.doc, pin: pinned } });
}

const fileOnly = (range: OutputRange | undefined) => (range?.from ? { ...range, from: 0, to: 0 } : range);

export function select(selected: OutputRange): Change {
  return (state) => ({ ...state, selected, cursor: selected.from ? undefined : state.cursor });
}

/** Following a selected line to its template leaves that line selected. */
export function moveCursor(cursor: Cursor | undefined): Change {
  return (state) => {
    const same = cursor?.line === state.cursor?.line && cursor?.how === state.cursor?.how;
    if (same || (cursor?.how === "revealed" && state.selected?.from)) return state;
    return { ...state, cursor, selected: fileOnly(state.selected) };
  };
}

/** Replaces the document. `files` is its output, where that is known without the engine. */
export function open(doc: Doc, files?: Files): Change {
  return (state) => ({
    ...initialState(doc),
    opened: state.opened + 1,
    wrap: state.wrap,
    pinned: doc.pin ? readDoc(doc.pin) : state.pinned,
    notices: state.notices.filter((notice) => notice.key !== halted),
    good: files && { doc, want: {}, result: { files, diagnostics: [] } },
  });
}

export function answered(answer: Answer): Change {
  return (state) => {
    // The output of a HAPTIC config cannot stand in for that of a LynqForm, nor the other way round.
    const otherKind = state.good && (modeOf(state.good.doc) === "lynq") !== (modeOf(answer.doc) === "lynq");
    if (failed(answer.result)) return { ...state, answer, good: otherKind ? undefined : state.good };
    const edited = state.good && !sameWork(state.good.doc, answer.doc);
    const earlier = edited && { before: state.good?.result.files, previous: state.good?.doc };
    return { ...state, answer, good: answer, ...earlier };
  };
}

export function checked(name: string, outcome: Checked): Change {
  return (state) => ({ ...state, checks: { ...state.checks, [name]: outcome } });
}

export function notify(notice: Notice): Change {
  return (state) => ({ ...state, notices: [...state.notices.filter(({ key }) => key !== notice.key), notice] });
}

/** Says why an edit that the user asked for was not made. */
export function refuseEdit(text: string): Change {
  return notify({ key: "fix", tone: "info", text, untilEdit: true });
}

export function dismiss(key: string): Change {
  return (state) => {
    const notices = state.notices.filter((notice) => notice.key !== key);
    return notices.length === state.notices.length ? state : { ...state, notices };
  };
}

const halted = "halted";

/** Stops rendering, and says why. */
export function halt(notice: Omit<Notice, "key">): Change {
  return (state) => notify({ ...notice, key: halted })({ ...state, run: "halted" });
}

export const resume: Change = (state) => (state.run === "halted" ? dismiss(halted)({ ...state, run: "idle" }) : state);

/** The key of the notice that the open tab lacks a module. */
export const tabFailure = "tab";

export const retryTab: Change = (state) => ({ ...state, tabRetries: (state.tabRetries ?? 0) + 1 });

/** What stands in place of an answer that is awaited. While the engine is halted, none is on its way. */
export function waitingText({ run }: State, text: string): string {
  return run === "halted" ? "Nothing to show yet: the engine is not running." : text;
}

/** A finding of the HAProxy check is about an output that was rendered, so it is no failure. */
export function failed(result: Result): boolean {
  return result.diagnostics.some(({ severity, class: kind }) => severity === "error" && kind !== "haproxy");
}

/** Whether the output that is shown belongs to an earlier text, and no render is about to replace it. */
export function isStale({ good, answer, run, doc }: State): boolean {
  if (!good || sameWork(good.doc, doc)) return false;
  return run === "halted" || run === "slow" || answer !== good;
}

/** The HAProxy version in force: the user's choice, or else the one that the config names, or else the default. */
export function versionOf({ doc, answer, good }: State): string {
  const named = answer?.result.watches ? answer : (good ?? answer);
  return chosenVersion(doc) ?? named?.result.configVersion ?? doc.haproxyVersion;
}

/** The diagnostics of the newest answer and of every check, less those that two of them found. */
export function diagnosticsOf({ answer, checks }: Pick<State, "answer" | "checks">): Problem[] {
  const sources = [
    ...(answer ? [{ doc: answer.doc, diagnostics: answer.result.diagnostics }] : []),
    ...Object.values(checks),
  ];
  const problems = new Map<string, Problem>();
  for (const { doc, diagnostics } of sources) {
    for (const each of diagnostics) {
      const key = [each.file, each.line, each.column, each.output?.line, each.message].join("\0");
      if (!problems.has(key)) problems.set(key, { ...each, doc });
    }
  }
  return [...problems.values()];
}

/** A diagnostic, with the document that its places refer to. */
export interface Problem extends Diagnostic {
  readonly doc: Doc;
}

/** The file that an input's editor shows: the one chosen, or else the last config and the first of any other. */
export function shownFile({ doc, chosen }: Pick<State, "doc" | "chosen">, input: Input): SourceFile | undefined {
  const files = filesOf(doc, input);
  return files.find(({ name }) => name === chosen[input]) ?? files.at(input === "config" ? -1 : 0);
}

export function chooseFile(input: Input, name: string): Change {
  return (state) => {
    if (shownFile(state, input)?.name === name) return state;
    return { ...state, chosen: { ...state.chosen, [input]: name }, cursor: undefined };
  };
}

/** Replaces the text of one file. */
export function editFile(file: SourceFile): Change {
  return (state) => edit(withTexts(state.doc, [file]))(state);
}
