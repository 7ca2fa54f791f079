// A small config and its objects, for the tests of timelines.

export const config = `watchedResources:
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]
    enableValidationWebhook: true
haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s
    frontend http
      bind :8080
    {% for _, service := range resources.services.List() %}
    backend {{ service.metadata.name }}
      balance {{ service.metadata.labels["balance"] }}
    {% end %}
`;

export const service = (name, balance = "first") => `apiVersion: v1
kind: Service
metadata:
  name: ${name}
  namespace: shop
  labels: {balance: ${balance}}
`;

export const resources = `${service("web")}---\n${service("api")}`;

export const patch = (at, labels) =>
  `  - {at: ${at}, patch: {kind: Service, namespace: shop, name: web, merge: {metadata: {labels: {${labels}}}}}}\n`;

/** The document for `openPlayground`, with the timeline tab open. */
export const timelineDoc = (fields) => ({ doc: { config, resources, tab: "timeline", ...fields } });
