import { type Child, fill, h } from "../../base/ui/dom";
import { clip } from "../../base/ui/format";
import { icon } from "../../base/ui/icons";
import { paged } from "../../base/ui/paged";
import type { CertificateDetails } from "../../engine/protocol";
import type { Bench } from "../../kit/bench";
import { shownPath } from "../../kit/output/kinds";

const day = 24 * 60 * 60 * 1000;

function validity({ notBefore = "", notAfter = "" }: CertificateDetails, now: number): Child {
  const left = Date.parse(notAfter) - now;
  if (left < 0) return h("span", { class: "badge error" }, "expired");
  if (Date.parse(notBefore) > now) return h("span", { class: "badge warning" }, "not valid yet");
  return left < 30 * day && h("span", { class: "badge warning" }, "expires within 30 days");
}

function entry(block: CertificateDetails): HTMLElement {
  const facts = {
    Subject: block.subject,
    Names: block.names?.join(", "),
    Issuer: block.issuer,
    Valid: block.notAfter && `${block.notBefore?.slice(0, 10)} to ${block.notAfter.slice(0, 10)}`,
    Key: block.key,
    Serial: block.serial,
    "SHA-256": block.fingerprint,
  };
  const known = Object.entries(facts).flatMap(([name, value]) =>
    value ? [h("dt", {}, name), h("dd", { class: "mono" }, clip(value, 2000))] : [],
  );
  return h(
    "div",
    { class: "entry stack" },
    h(
      "div",
      { class: "row wraps" },
      h("strong", {}, block.type),
      h("span", { class: "muted small" }, `line ${block.line}`),
      block.ca && h("span", { class: "badge" }, "CA"),
      validity(block, Date.now()),
    ),
    block.problem && h("div", { class: "outcome error" }, icon("error"), h("p", {}, block.problem)),
    known.length > 0 && h("dl", { class: "facts" }, known),
  );
}

/** Decodes the PEM blocks of the file that the certificates tab shows. */
export function certificateList(bench: Bench, signal: AbortSignal): HTMLElement {
  const list = h("div", {
    class: "scroll certificates",
    role: "group",
    "aria-label": "Decoded",
    tabindex: 0,
    "data-testid": "panel",
  });
  let asked = 0;
  bench.store.watch(
    signal,
    (state) => {
      const path = shownPath(state, "certs");
      return [path, state.good?.result.files?.[path] ?? "", state.run === "halted"];
    },
    async (name, text) => {
      list.hidden = !text.includes("-----BEGIN");
      if (list.hidden) return;
      fill(list, h("p", { class: "entry muted" }, "Decoding…"));
      const turn = ++asked;
      const question = {
        config: [],
        chart: undefined,
        resources: [{ name, text }],
        scenario: undefined,
        bundledSchemas: false,
      };
      const result = await bench.ask("certificates", { ...question, op: "certificates" });
      if (turn !== asked) return;
      fill(
        list,
        result ? paged(result.certificates ?? [], entry, 20) : h("p", { class: "entry muted" }, "Not decoded."),
      );
    },
  );
  return list;
}
