apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: sales
  annotations: {example.com/balance: roundrobin}
spec:
  rules: [{host: shop.example.com}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: blog
  namespace: press
  annotations: {example.com/balance: roundrobin}
spec:
  rules: [{host: blog.example.com}]
