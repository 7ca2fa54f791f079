// The rule of internal/lynq/detect, which says why it goes by keys alone. Both are tested on the same cases.

const separator = String.raw`[\s"'{}[\],]`;
const key = (names: string) => new RegExp(`(?<=^|:|${separator})(?:${names})${separator}*:`);

const haptic = key("haproxyConfig|watchedResources|templateSnippets|k8sResources|validationTests");
const kind = new RegExp(`${key("kind").source}${separator}*LynqForm(?=$|:|${separator})`);
const hub = key("hubId");
const entry = key("id|nameTemplate");
const list = key(
  "serviceAccounts|deployments|statefulSets|daemonSets|services|ingresses|configMaps|secrets|persistentVolumeClaims|" +
    "jobs|cronJobs|podDisruptionBudgets|networkPolicies|horizontalPodAutoscalers|namespaces|manifests",
);

/** Whether a text holds a LynqForm or a fragment of one. */
export function isLynqForm(text: string): boolean {
  if (haptic.test(text)) return false;
  if (kind.test(text) || hub.test(text)) return true;
  const start = text.search(list);
  return start >= 0 && entry.test(text.slice(start));
}
