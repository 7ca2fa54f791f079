import { clip } from "./format";

/** An object as kubectl users say it: `Ingress shop/web`. */
export function objectName({ kind, namespace, name }: { kind?: string; namespace?: string; name?: string }): string {
  return clip(`${kind ?? ""} ${namespace ? `${namespace}/` : ""}${name || "(no name)"}`.trim(), 300);
}
