apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  annotations:
    example.com/owner: storefront-team
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"example.com/owner":"storefront-team"},"name":"web","namespace":"shop"},"spec":{"ports":[{"name":"http","port":80}]}}
  managedFields:
    - manager: kubectl-client-side-apply
      operation: Update
      apiVersion: v1
      time: "2026-03-02T09:14:55Z"
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations: {.: {}, f:example.com/owner: {}}
        f:spec:
          f:ports: {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, f:name: {}, f:port: {}}}
spec:
  clusterIP: 10.96.4.10
  ports:
    - {name: http, port: 80}
status:
  loadBalancer:
    ingress:
      - ip: 203.0.113.10
