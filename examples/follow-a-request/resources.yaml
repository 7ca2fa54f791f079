apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /api/v2
            pathType: Prefix
            backend:
              service: {name: api-v2, port: {number: 8080}}
          - path: /api
            pathType: Prefix
            backend:
              service: {name: api, port: {number: 8080}}
          - path: /docs/
            pathType: Exact
            backend:
              service: {name: docs, port: {number: 80}}
