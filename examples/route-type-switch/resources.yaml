apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  namespace: shop
spec:
  parentRefs:
    - name: edge
  hostnames: [shop.example.com]
  rules:
    - matches:
        - path: {type: PathPrefix, value: /}
      backendRefs:
        - {name: web, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: payments
  namespace: shop
spec:
  parentRefs:
    - name: edge
  hostnames: [shop.example.com]
  rules:
    - matches:
        - method: {service: shop.Payments, method: Charge}
        - method: {service: shop.Payments, method: Refund}
      backendRefs:
        - {name: payments, port: 9090}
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
  name: payments
  namespace: shop
spec:
  clusterIP: 10.96.4.18
  ports:
    - {name: grpc, port: 9090}
