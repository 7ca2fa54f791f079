// The dialog that adds a step to the scenario, so that nobody has to know its YAML.

import { notify } from "../state/state";
import { openDialog } from "../ui/dialog";
import { type Child, fill, h, uniqueId } from "../ui/dom";
import { clip } from "../ui/format";
import { objectName } from "../ui/object-name";
import type { Bench } from "../workbench/bench";
import { momentOf } from "./moment";
import { addStep } from "./scenario-text";
import { type Question, type StepKind, stepKinds } from "./step-kinds";

const kinds = Object.values(stepKinds).flat();

export function askForStep(bench: Bench): void {
  const moment = momentOf(bench);
  const entries = moment?.steps.at(-1)?.entries ?? [];
  const [first] = entries;
  if (!first) {
    bench.store.dispatch(notify({ key: "fix", tone: "info", text: "Give the form an entry before you add steps." }));
    return;
  }
  const variables = moment?.result.form?.variables ?? [];
  let answers: Record<string, string> = {};
  const kind = () => kinds[picker.selectedIndex] as StepKind;
  const subject = () => ({ entry: entries[Number(answers.entry)] ?? first, variables });

  function questions(): Question[] {
    const choices = entries.map((entry, index) => [String(index), objectName(entry.object)] as const);
    const which = kind().forEntry ? [{ name: "entry", label: "Object", choices }] : [];
    return [...which, ...(kind().questions?.(subject(), answers) ?? [])];
  }

  function control({ name, choices, suggestions }: Question): Child {
    const common = { class: "field mono", "data-key": name };
    if (choices) {
      const options = choices.map(([value, label]) =>
        h("option", { value, selected: value === answers[name] }, clip(label, 200)),
      );
      const select: HTMLSelectElement = h("select", { ...common, onchange: () => choose(name, select.value) }, options);
      return choices.length > 0 ? select : h("span", { class: "muted" }, "There is none to choose.");
    }
    const list = uniqueId();
    const input = h("input", { ...common, list, value: answers[name], spellcheck: "false", autocomplete: "off" });
    input.addEventListener("input", () => {
      answers[name] = input.value;
    });
    return [
      input,
      h(
        "datalist",
        { id: list },
        suggestions?.map((value) => h("option", { value })),
      ),
    ];
  }

  /** Takes a choice, and gives the questions after it their first answers, as those may depend on it. */
  function choose(name: string, value: string) {
    const names = questions().map((question) => question.name);
    const kept = names.slice(0, names.indexOf(name) + 1);
    answers = { ...Object.fromEntries(kept.map((each) => [each, answers[each] ?? ""])), [name]: value };
    for (let index = kept.length; index < questions().length; index++) {
      const { name: next, initial, choices } = questions()[index] as Question;
      answers[next] = initial ?? choices?.[0]?.[0] ?? "";
    }
    fill(
      details,
      questions().map((question) => h("label", {}, question.label, control(question))),
    );
    submit.disabled = questions().some(({ choices }) => choices?.length === 0);
  }

  const picker = h(
    "select",
    { class: "field", autofocus: true, onchange: () => choose("", "") },
    Object.entries(stepKinds).map(([label, group]) =>
      h(
        "optgroup",
        { label },
        group.map((each) => h("option", {}, each.label)),
      ),
    ),
  );
  const details = h("div", {});
  const submit = h("button", { class: "button primary" }, "Add the step");
  const onsubmit = (event: Event) => {
    event.preventDefault();
    addStep(bench, kind().step(subject(), answers));
    dialog.close();
  };
  const dialog = openDialog(
    bench.element,
    "Add a step",
    "narrow",
    h("form", { class: "lynq-form", onsubmit }, h("label", {}, "What happens", picker), details, submit),
    h(
      "p",
      { class: "small muted" },
      "The step goes at the end of scenario.yaml. Lynq reconciles after the last change.",
    ),
  );
  choose("", "");
}
