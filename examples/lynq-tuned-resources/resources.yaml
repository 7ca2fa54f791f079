# From kubectl get -o yaml --show-managed-fields
apiVersion: apps/v1
kind: Deployment
metadata:
  name: acme-api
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
                k:{"name":"app"}:
                  .: {}
                  f:name: {}
                  f:image: {}
                  f:resources: {f:limits: {f:cpu: {}}}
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
                  f:resources:
                    f:limits: {f:memory: {}}
                    f:requests: {.: {}, f:memory: {}}
spec:
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: app
          image: registry.example/api:2.3
          resources:
            limits: {cpu: 500m, memory: 4Gi}
            requests: {memory: 2Gi}
