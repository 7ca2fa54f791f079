import { button, iconButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import type { Doc } from "../../state/doc";
import { modeOf } from "../../state/mode";
import { type Action, actions, runAction } from "./actions";
import type { Playground } from "./playground";
import { versionMenu } from "./version-menu";

/** The settings that change a render and would otherwise be out of sight. */
function unusualSettings(doc: Doc): string[] {
  if (doc.bare) return ["bare template"];
  return [
    doc.schemas ? "" : "schemas off",
    doc.complete ? "completed" : "",
    doc.untyped ? "untyped" : "",
    doc.unavailable.length > 0 ? `${doc.unavailable.length} unavailable` : "",
    doc.namespace && `namespace ${doc.namespace}`,
  ].filter(Boolean);
}

export function fillMasthead(masthead: HTMLElement, playground: Playground): void {
  const { bench, current } = playground;
  const tip = ({ hint, key }: Action) => (key ? `${hint} (Alt+${key})` : hint);
  const control = (action: Action, kind = "quiet") =>
    button(action.label, () => runAction(action, playground), {
      icon: action.icon,
      class: `button ${kind}`,
      title: tip(action),
    });
  const title = h("div", { class: "work-title row muted" });
  const version = versionMenu(bench, bench.signal);
  version.classList.add("wide-only");
  bench.store.watch(
    bench.signal,
    (state) => [modeOf(state.doc) === "lynq"],
    (irrelevant) => version.toggleAttribute("hidden", irrelevant),
  );

  masthead.append(
    control(actions.examples),
    control(actions.open),
    control(actions.drafts),
    h("span", { class: "divider" }),
    title,
    version,
    h("span", { class: "divider" }),
    control(actions.settings),
    control(actions.download),
    control(actions.share, "primary"),
    iconButton("help", actions.help.label, () => runAction(actions.help, playground), { title: tip(actions.help) }),
  );

  const drawTitle = () =>
    fill(
      title,
      h("span", { class: "ellipsis", "data-testid": "title" }, current.state.work.title),
      unusualSettings(bench.store.state.doc).map((text) =>
        h("span", { class: "badge info ellipsis", title: text }, text),
      ),
    );
  current.watch(bench.signal, (state) => [state.work], drawTitle);
  bench.store.watch(bench.signal, (state) => [unusualSettings(state.doc).join()], drawTitle);
}
