import { count } from "../../base/ui/format";
import type { Badge } from "../../base/ui/tabs";
import { type FileTab, pathsIn } from "../../kit/output/kinds";
import type { Panel } from "../../kit/panel";
import { mainFile } from "../../state/doc";
import { modeOf } from "../../state/mode";
import type { State } from "../../state/state";
import { offersMigration } from "../migration/offer";
import { explained } from "./explained";
import { filePanel } from "./file";

const templated = ["haptic", "bare"] as const;

/** A tab that shows while it has something, and says how much. */
function counted(size: (state: State) => number | undefined): Pick<Panel, "shown" | "badge"> {
  return { shown: (state) => Boolean(size(state)), badge: (state) => ({ text: String(size(state)) }) };
}

const filesIn = (tab: FileTab) => counted((state) => pathsIn(state.good?.result, tab).length);

function findings({ good }: State): Badge | undefined {
  const errors = good?.result.diagnostics.filter(
    (each) => each.class === "haproxy" && each.severity === "error",
  ).length;
  return errors ? { text: String(errors), tone: "error", title: count(errors, "error") } : undefined;
}

function surprises(state: State): Badge | undefined {
  const { leftOut = 0, misses = [], moreMisses = 0 } = explained(state)?.result.explain ?? {};
  const missed = misses.length + moreMisses;
  const title = `${count(leftOut, "object")} in no store, and ${count(missed, "lookup")} that found nothing`;
  return leftOut + missed > 0 ? { text: String(leftOut + missed), tone: "warning", title } : undefined;
}

function failedRequests({ checks }: State): Badge | undefined {
  const failed = checks.requests?.diagnostics.length;
  return failed
    ? { text: String(failed), tone: "error", title: `${count(failed, "problem")} with saved requests` }
    : undefined;
}

/** The output tabs, in order. Their ids are those of HAPTIC's own playground, where it has the tab. */
export const panels: readonly Panel[] = [
  { id: mainFile, label: mainFile, modes: templated, badge: findings, load: () => filePanel(mainFile) },
  { id: "maps", label: "Maps", modes: templated, ...filesIn("maps"), load: () => filePanel("maps") },
  { id: "files", label: "Files", modes: templated, ...filesIn("files"), load: () => filePanel("files") },
  {
    id: "certs",
    label: "Certificates",
    modes: templated,
    ...filesIn("certs"),
    load: async () => filePanel("certs", (await import("./certificates")).certificateList),
  },
  {
    id: "status",
    label: "Status",
    modes: templated,
    ...counted((state) => state.good?.result.statusPatches?.length),
    load: async () => (await import("./objects")).statusPanel,
  },
  {
    id: "events",
    label: "Events",
    modes: templated,
    ...counted((state) => state.good?.result.events?.length),
    load: async () => (await import("./events")).eventsPanel,
  },
  {
    id: "applied",
    label: "Applied",
    modes: templated,
    ...counted((state) => state.good?.result.applied?.flatMap((each) => each.objects ?? []).length),
    load: async () => (await import("./objects")).appliedPanel,
  },
  {
    id: "resources",
    label: "Resources",
    modes: ["haptic"],
    badge: surprises,
    want: { explain: true },
    independent: true,
    load: async () => (await import("./resources")).resourcesPanel,
  },
  {
    id: "migration",
    label: "Migration",
    modes: ["haptic"],
    shown: offersMigration,
    independent: true,
    load: async () => (await import("../migration/panel")).migrationPanel,
  },
  {
    id: "requests",
    label: "Requests",
    modes: templated,
    shown: ({ doc, good }) => Boolean(doc.requests) || /^[ \t]*bind /m.test(good?.result.files?.[mainFile] ?? ""),
    badge: failedRequests,
    want: { origins: true },
    load: async () => (await import("../route/panel")).requestsPanel,
  },
  {
    id: "timeline",
    label: "Timeline",
    modes: ["haptic"],
    want: { explain: true },
    independent: true,
    load: async () => (await import("../timeline/panel")).timelinePanel,
  },
  {
    id: "tests",
    label: "Tests",
    modes: ["haptic"],
    ...counted(({ answer, good }) => (answer?.result.testNames ?? good?.result.testNames)?.length),
    independent: true,
    load: async () => (await import("./tests")).testsPanel,
  },
  {
    id: "trace",
    label: "Trace",
    modes: templated,
    want: { trace: true },
    load: async () => (await import("./trace")).tracePanel,
  },
  {
    id: "diff",
    label: "Diff",
    modes: templated,
    // Without a pin it is reached from the bar with the verdict, so that an edit adds no tab.
    shown: ({ pinned, doc }) => Boolean(pinned) || doc.tab === "diff",
    load: async () => (await import("../diff/panel")).diffPanel,
  },
  { id: "fields", label: "Fields", modes: ["lynq"], load: async () => (await import("../lynq/fields")).fieldsPanel },
  { id: "sent", label: "Lynq sends", modes: ["lynq"], load: async () => (await import("../lynq/texts")).sentPanel },
  {
    id: "cluster",
    label: "Cluster holds",
    modes: ["lynq"],
    load: async () => (await import("../lynq/texts")).clusterPanel,
  },
  {
    id: "steps",
    label: "Timeline",
    modes: ["lynq"],
    load: async () => (await import("../lynq/timeline")).timelinePanel,
  },
];

export function shownPanels(state: State): Panel[] {
  const mode = modeOf(state.doc);
  const shown = panels.filter((panel) => panel.modes.includes(mode) && (panel.shown?.(state) ?? true));
  return shown.length > 0 ? shown : panels.slice(0, 1);
}

/** The document's tab, or the first while that one has nothing to show. */
export function openPanel(state: State): Panel {
  const shown = shownPanels(state);
  return shown.find(({ id }) => id === state.doc.tab) ?? (shown[0] as Panel);
}
