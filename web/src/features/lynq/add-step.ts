// Offers Lynq's kinds of step in the form that adds to the scenario.

import { objectName } from "../../base/ui/object-name";
import type { Bench } from "../../kit/bench";
import { edit, refuseEdit } from "../../state/state";
import { type Addition, type Answers, openForm } from "../scenario/form";
import { scenarioText } from "../scenario/text";
import { withLynqStep } from "../timeline/schedule";
import { momentOf } from "./moment";
import { type StepKind, stepKinds } from "./step-kinds";

export function askForStep(bench: Bench): void {
  const moment = momentOf(bench);
  const entries = moment?.steps.at(-1)?.entries ?? [];
  const [first] = entries;
  if (!first) {
    bench.store.dispatch(refuseEdit("Give the form an entry before you add steps."));
    return;
  }
  const variables = moment?.result.form?.variables ?? [];
  const subject = (answers: Answers) => ({ entry: entries[Number(answers.entry)] ?? first, variables });
  const choices = entries.map((entry, index) => [String(index), objectName(entry.object)] as const);
  const addition = (kind: StepKind): Addition => ({
    label: kind.label,
    questions: (answers) => [
      ...(kind.forEntry ? [{ name: "entry", label: "Object", choices }] : []),
      ...(kind.questions?.(subject(answers), answers) ?? []),
    ],
    add(answers) {
      const scenario = withLynqStep(scenarioText(bench), kind.step(subject(answers), answers));
      bench.store.dispatch(edit({ scenario }));
    },
  });
  openForm(bench, {
    title: "Add a step",
    submit: "Add the step",
    remark: "The step goes at the end of scenario.yaml. Lynq reconciles after the last change.",
    additions: Object.fromEntries(Object.entries(stepKinds).map(([group, kinds]) => [group, kinds.map(addition)])),
  });
}
