steps:
  - at: 3s
    apply:
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: api, namespace: shop}
      spec:
        parentRefs: [{name: edge}]
        hostnames: [api.example.com]
        rules:
          - backendRefs: [{name: api, port: 8080}]
  - at: 3500ms
    note: The controller reports the new route.
    patch:
      kind: Gateway
      namespace: shop
      name: edge
      merge:
        status:
          listeners:
            - {name: http, attachedRoutes: 2, supportedKinds: [], conditions: []}
  - at: 6s
    delete: {kind: HTTPRoute, namespace: shop, name: web}
  - at: 6500ms
    note: The controller reports that one is gone.
    patch:
      kind: Gateway
      namespace: shop
      name: edge
      merge:
        status:
          listeners:
            - {name: http, attachedRoutes: 1, supportedKinds: [], conditions: []}
until: 8s
