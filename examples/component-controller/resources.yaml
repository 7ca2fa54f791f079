apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: web-x7k2p
  namespace: shop
  labels: {kubernetes.io/service-name: web}
addressType: IPv4
ports:
  - {name: http, port: 8080}
endpoints:
  - {addresses: [10.244.1.12], targetRef: {name: web-0}}
  - {addresses: [10.244.2.7], targetRef: {name: web-1}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: api-x7k2p
  namespace: shop
  labels: {kubernetes.io/service-name: api}
addressType: IPv4
ports:
  - {name: http, port: 9000}
endpoints:
  - {addresses: [10.244.1.31], targetRef: {name: api-0}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: blog-x7k2p
  namespace: shop
  labels: {kubernetes.io/service-name: blog}
addressType: IPv4
ports:
  - {name: http, port: 2368}
endpoints:
  - {addresses: [10.244.3.20], targetRef: {name: blog-0}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: store
  namespace: shop
spec:
  ingressClassName: haptic
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: web, port: {name: http}}}
          - path: /api
            pathType: Prefix
            backend: {service: {name: api, port: {name: http}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: blog
  namespace: shop
  annotations: {example.com/balance: leastconn}
spec:
  ingressClassName: haptic
  rules:
    - host: blog.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: blog, port: {name: http}}}
