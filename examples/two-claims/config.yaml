watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]

templateSnippets:
  claims:
    requires: [ingresses]
    incremental:
      source: ingresses
      effects: [publishValue]
    template: |-
      {%%
        owner := tostring(item.metadata.namespace) + "_" + tostring(item.metadata.name)
        // The smallest rank wins, and timestamps sort as text.
        rank := tostring(item.metadata.creationTimestamp) + " " + owner
        for _, rule := range toSlice(item.spec.rules) {
          host := tostring(rule["host"])
          shared.PublishRanked("hosts", host, rank, map[string]any{"host": host, "owner": owner})
        }
      %%}

  backends:
    requires: [ingresses]
    incremental:
      source: ingresses
      consumes: [claims]
      effects: [recordEvent]
    template: |
      {%%
        name := tostring(item.metadata.namespace) + "_" + tostring(item.metadata.name)
        for _, rule := range toSlice(item.spec.rules) {
          winner, _ := shared.Select("claims", "hosts", tostring(rule["host"]))
          if winner["owner"] != name {
            recordEvent(item, "HostTaken", tostring(rule["host"]) + " belongs to " + tostring(winner["owner"]))
          }
        }
      %%}

      backend {{ name }}
        http-request return status 200 content-type text/plain string {{ name }}

haproxyConfig:
  template: |
    global
      default-path origin {{ pathResolver.GetBaseDir() }}

    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      use_backend %[req.hdr(host),lower,map({{ pathResolver.GetPath("host.map", "map") }})]
    {# A group must be rendered before those that consume it, although this one writes nothing. #}
    {{ render "claims" }}{{ render "backends" -}}

maps:
  host.map:
    template: |
      {% for _, claim := range incremental_values("claims", "hosts") %}
      {{ claim["host"] }} {{ claim["owner"] }}
      {% end %}
