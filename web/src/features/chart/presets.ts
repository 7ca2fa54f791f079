// The presets that the site's owner made with `haplab presets`.

import { hostedPreset, hostedText, presetUrl } from "../../kit/presets";
import type { Work } from "../saved/work";

export interface Preset {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
}

const presets: readonly Preset[] = [
  { id: "ingress", title: "Ingress", summary: "Two Ingresses through the chart's own libraries." },
  { id: "extend", title: "An annotation of your own", summary: "One snippet gives the shop a request ID header." },
  { id: "gateway", title: "Gateway API", summary: "A Gateway and an HTTPRoute through the Gateway library." },
  {
    id: "haptic-annotations",
    title: "HAPTIC's annotations",
    summary: "The shop with haproxy-haptic.org/ annotations.",
  },
  { id: "haproxytech", title: "haproxytech's annotations", summary: "The shop with haproxy.org/ annotations." },
  {
    id: "haproxy-ingress",
    title: "haproxy-ingress's annotations",
    summary: "The shop with haproxy-ingress.github.io/ annotations.",
  },
  {
    id: "nginx-ingress",
    title: "ingress-nginx's annotations",
    summary: "The shop with nginx.ingress.kubernetes.io/ annotations.",
  },
  {
    id: "all",
    title: "All libraries",
    summary: "Ingresses and a route, with every routing and annotation library on.",
  },
];

const isHosted = async ({ id }: Preset) =>
  (await hostedText(presetUrl(location.href, id, "config"), "HEAD").catch(() => undefined)) !== undefined;

/** Every site that has presets has the first, so one that has none is asked only once. */
export async function hostedPresets(): Promise<Preset[]> {
  if (!(await isHosted(presets[0] as Preset))) return [];
  const hosted = await Promise.all(presets.map(isHosted));
  return presets.filter((_, i) => hosted[i]);
}

export async function presetWork(id: string): Promise<Work | undefined> {
  const doc = await hostedPreset(location.href, id);
  const title = presets.find((preset) => preset.id === id)?.title ?? id;
  return doc && { doc, title: `Preset: ${title}`, address: `?preset=${encodeURIComponent(id)}` };
}
