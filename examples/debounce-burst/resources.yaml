apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web-4fz9d, namespace: shop}
addressType: IPv4
endpoints:
  - addresses: [10.42.0.1]
  - addresses: [10.42.0.2]
  - addresses: [10.42.0.3]
