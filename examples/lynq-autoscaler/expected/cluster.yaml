apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    lynq.sh/applied-hash: c76c1ba4647d21af
    lynq.sh/apply-start-time: "2026-01-01T00:01:30Z"
    lynq.sh/deletion-policy: Retain
  labels:
    lynq.sh/node: acme-shop
    lynq.sh/node-namespace: default
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:lynq.sh/applied-hash: {}
          f:lynq.sh/apply-start-time: {}
          f:lynq.sh/deletion-policy: {}
        f:labels:
          f:lynq.sh/node: {}
          f:lynq.sh/node-namespace: {}
      f:spec:
        f:replicas: {}
        f:selector: {}
        f:template:
          f:metadata:
            f:labels:
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"app"}:
                .: {}
                f:image: {}
                f:name: {}
    manager: lynq-operator
    operation: Apply
    time: "2026-01-01T00:01:30Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:replicas: {}
    manager: kube-controller-manager
    operation: Update
    subresource: scale
    time: "2026-01-01T00:00:30Z"
  name: acme-web
  namespace: default
spec:
  replicas: 5
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - image: nginx:1.21
        name: app
