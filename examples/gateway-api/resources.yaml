apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  namespace: shop
  generation: 3
  creationTimestamp: "2026-03-02T09:14:55Z"
spec:
  parentRefs:
    - name: edge
  hostnames: [shop.example.com]
  rules:
    - matches:
        - path: {type: PathPrefix, value: /cart}
          method: POST
        - path: {type: PathPrefix, value: /}
          headers:
            - {name: X-Preview, value: "yes"}
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - {name: X-Track, value: canary}
      backendRefs:
        - {name: web-canary, port: 80}
    - backendRefs:
        - {name: web, port: 80, weight: 90}
        - {name: web-canary, port: 80, weight: 10}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: shop
spec:
  gatewayClassName: haptic
  listeners:
    - {name: http, protocol: HTTP, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  clusterIP: 10.96.4.10
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: web-canary
  namespace: shop
spec:
  clusterIP: 10.96.4.12
  ports:
    - {name: http, port: 80}
