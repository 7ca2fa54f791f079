apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: orders-db-x7k2p
  namespace: data
  labels:
    kubernetes.io/service-name: orders-db
  annotations:
    leader: orders-db-0
    renewTime: "2026-03-01T09:00:00Z"
addressType: IPv4
ports:
  - {name: postgres, port: 5432}
endpoints:
  - addresses: [10.42.1.17]
    targetRef: {kind: Pod, name: orders-db-0}
