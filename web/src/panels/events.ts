import type { Event } from "../engine/protocol";
import { copyButton } from "../ui/buttons";
import { fill, h } from "../ui/dom";
import { clip } from "../ui/format";
import { icon } from "../ui/icons";
import { objectName } from "../ui/object-name";
import { paged } from "../ui/paged";
import { listPane } from "./list-pane";
import type { Mount } from "./panel";

const asLine = ({ type, reason, object, message }: Event) =>
  `${type} ${reason} ${object ? objectName(object) : ""}: ${message}\n`;

function entry({ type, reason, object, message }: Event) {
  const tone = type === "Warning" ? "warning" : "info";
  return h(
    "div",
    { class: `entry outcome ${tone}` },
    icon(tone),
    h(
      "div",
      { class: "row wraps" },
      h("strong", {}, reason),
      h("span", { class: `badge ${tone}` }, type),
      object && h("code", { class: "muted" }, objectName(object)),
    ),
    h("p", { class: "message" }, clip(message, 2000)),
  );
}

export const eventsPanel: Mount = (host, { store }, signal) => {
  const copy = copyButton("Copy the events", () => (store.state.good?.result.events ?? []).map(asLine).join(""));
  const body = listPane(host, "Events", "The Kubernetes events that the templates recorded", copy);
  store.watch(
    signal,
    (state) => [state.good?.result.events],
    (events) => fill(body, paged(events ?? [], entry)),
  );
};
