apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: team-a
  creationTimestamp: "2026-03-01T09:00:00Z"
spec:
  rules:
    - host: shop.example.com
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: relaunch
  namespace: team-b
  creationTimestamp: "2026-06-15T09:00:00Z"
spec:
  rules:
    - host: shop.example.com
    - host: preview.example.com
