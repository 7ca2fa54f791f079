# From kubectl get -o yaml --show-managed-fields
apiVersion: apps/v1
kind: Deployment
metadata:
  name: acme-web
  namespace: default
  managedFields:
    - manager: lynq-operator
      operation: Apply
      apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:selector: {}
          f:template:
            f:metadata: {f:labels: {f:app: {}}}
            f:spec:
              f:containers:
                k:{"name":"app"}: {.: {}, f:name: {}, f:image: {}}
                k:{"name":"logs"}:
                  .: {}
                  f:name: {}
                  f:image: {}
                  f:resources: {f:limits: {f:memory: {}}}
    - manager: kubectl-edit
      operation: Update
      apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  f:resources: {f:limits: {f:memory: {}}}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: nginx:1.21
          resources:
            limits: {memory: 4Gi}
        - name: logs
          image: fluent-bit:3.2
          resources:
            limits: {memory: 64Mi}
