apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: web-4fz9d
  namespace: shop
  annotations: {example.com/balance: roundrobin}
addressType: IPv4
endpoints:
  - {addresses: [10.42.0.1], targetRef: {name: web-a}}
  - {addresses: [10.42.0.2], targetRef: {name: web-b}}
