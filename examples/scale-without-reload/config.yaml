watchedResources:
  slices:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy: [metadata.namespace, metadata.name]
    debounceInterval: "0"

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      default_backend web

    {%%
      slice := resources.slices.GetSingle("shop", "web-4fz9d")
      balance := slice.metadata.annotations["example.com/balance"]
      // HAProxy reads the text. The record tells the controller what that text means.
      text := "backend web\n  balance " + balance + "\n"
      servers := []any{}
      for _, endpoint := range slice.endpoints {
        name, address := endpoint.targetRef.name, endpoint.addresses[0]
        text += sprintf("  server %s %s:8080\n", name, address)
        servers = append(servers, map[string]any{"name": name, "address": address, "port": 8080})
      }
      token, err := planRegistry.Backend(map[string]any{"name": "web", "balance": balance, "servers": servers}, text)
      if err != nil {
        fail(err.Error())
      }
      show token
    %%}
