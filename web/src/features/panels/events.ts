import { copyButton } from "../../base/ui/buttons";
import { fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { objectName } from "../../base/ui/object-name";
import { paged } from "../../base/ui/paged";
import type { Event } from "../../engine/protocol";
import type { Mount } from "../../kit/panel";
import { listPane } from "./list-pane";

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
