// The dialog that adds to the scenario, so that nobody has to know its YAML.

import { openDialog } from "../../base/ui/dialog";
import { type Child, fill, h, uniqueId } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import type { Bench } from "../../kit/bench";

export interface Question {
  readonly name: string;
  readonly label: string;
  /** Values with their labels. Without them, the answer is free text. */
  readonly choices?: readonly (readonly [value: string, label: string])[];
  readonly suggestions?: readonly string[];
  readonly initial?: string;
  readonly placeholder?: string;
  /** The height of an answer of several lines. */
  readonly rows?: number;
  /** Says what is wrong with an answer, if anything is. */
  objection?(answer: string): string | false;
}

export type Answers = Readonly<Record<string, string>>;

/** One thing that the form can add. */
export interface Addition {
  readonly label: string;
  /** A question may depend on the choices before it. */
  questions(answers: Answers): Question[];
  add(answers: Answers): void;
}

export interface Form {
  readonly title: string;
  readonly submit: string;
  readonly remark: string;
  /** By the heading that they stand under. With only one, there is nothing to choose. */
  readonly additions: Readonly<Record<string, readonly Addition[]>>;
}

export function openForm(bench: Bench, form: Form): void {
  const additions = Object.values(form.additions).flat();
  let answers: Record<string, string> = {};
  /** What was typed, by the question and its first answer, so that another choice does not wipe it. */
  const typed = new Map<string, string>();
  const keyOf = ({ name, initial }: Question) => `${name} ${initial}`;
  const addition = () => additions[picker.selectedIndex] as Addition;
  const questions = () => addition().questions(answers);

  function control(question: Question): Child {
    const { name, choices, suggestions, placeholder, rows } = question;
    const common = { class: "field mono", "data-key": name };
    if (choices) {
      const options = choices.map(([value, label]) =>
        h("option", { value, selected: value === answers[name] }, clip(label, 200)),
      );
      const select: HTMLSelectElement = h("select", { ...common, onchange: () => choose(name, select.value) }, options);
      return choices.length > 0 ? select : h("span", { class: "muted" }, "There is none to choose.");
    }
    const list = uniqueId();
    const free = { ...common, placeholder, spellcheck: "false", autocomplete: "off" };
    const input = rows ? h("textarea", { ...free, rows, wrap: "off" }) : h("input", { ...free, list });
    input.value = answers[name] ?? "";
    input.addEventListener("input", () => {
      answers[name] = input.value;
      typed.set(keyOf(question), input.value);
      fill(objection);
    });
    const options = suggestions?.map((value) => h("option", { value }));
    return [input, h("datalist", { id: list }, options)];
  }

  /** Takes a choice, and gives the questions after it their first answers, as those may depend on it. */
  function choose(name: string, value: string) {
    const names = questions().map((question) => question.name);
    const kept = names.slice(0, names.indexOf(name) + 1);
    answers = { ...Object.fromEntries(kept.map((each) => [each, answers[each] ?? ""])), [name]: value };
    for (let index = kept.length; index < questions().length; index++) {
      const next = questions()[index] as Question;
      const own = next.choices ? undefined : typed.get(keyOf(next));
      answers[next.name] = own ?? next.initial ?? next.choices?.[0]?.[0] ?? "";
    }
    fill(
      details,
      questions().map((question) => h("label", {}, question.label, control(question))),
    );
    fill(objection);
    submit.disabled = questions().some(({ choices }) => choices?.length === 0);
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    for (const question of questions()) {
      const wrong = question.objection?.(answers[question.name] ?? "");
      if (!wrong) continue;
      fill(objection, wrong);
      details.querySelector<HTMLElement>(`[data-key="${question.name}"]`)?.focus();
      return;
    }
    addition().add(answers);
    dialog.close();
  }

  const group = ([label, members]: [string, readonly Addition[]]) =>
    h(
      "optgroup",
      { label },
      members.map((each) => h("option", {}, each.label)),
    );
  const picker = h(
    "select",
    { class: "field", autofocus: additions.length > 1, onchange: () => choose("", "") },
    Object.entries(form.additions).map(group),
  );
  const details = h("div", {});
  const objection = h("span", { class: "objection grow", role: "alert" });
  const submit = h("button", { class: "button primary" }, form.submit);
  const dialog = openDialog(
    bench.element,
    form.title,
    "narrow",
    h(
      "form",
      { class: "step-form", onsubmit },
      h("label", { hidden: additions.length === 1 }, "What happens", picker),
      details,
      h("p", { class: "row" }, objection, submit),
    ),
    h("p", { class: "small muted message" }, form.remark),
  );
  choose("", "");
  if (additions.length === 1) details.querySelector<HTMLElement>("[data-key]")?.focus();
}
