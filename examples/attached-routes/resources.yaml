apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  gatewayClassName: haptic
  listeners:
    - {name: http, protocol: HTTP, port: 8080}
status:
  listeners:
    - {name: http, attachedRoutes: 1, supportedKinds: [], conditions: []}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
