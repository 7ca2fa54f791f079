apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    lynq.sh/applied-hash: 354fe9723b8e250b
    lynq.sh/apply-start-time: "2026-01-01T00:00:00Z"
    lynq.sh/deletion-policy: Delete
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:lynq.sh/applied-hash: {}
          f:lynq.sh/apply-start-time: {}
          f:lynq.sh/deletion-policy: {}
        f:ownerReferences:
          k:{"uid":"eb1bbaed-670f-5f88-77e3-882127c2003a"}: {}
      f:spec:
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
              k:{"name":"proxy"}:
                .: {}
                f:image: {}
                f:name: {}
    manager: lynq-operator
    operation: Apply
    time: "2026-01-01T00:00:00Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:containers:
              k:{"name":"proxy"}:
                f:image: {}
    manager: mesh-updater
    operation: Update
  name: acme-web
  namespace: default
  ownerReferences:
  - apiVersion: operator.lynq.sh/v1
    blockOwnerDeletion: true
    controller: true
    kind: LynqNode
    name: acme-shop
    uid: eb1bbaed-670f-5f88-77e3-882127c2003a
spec:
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
      - image: envoy:1.32
        name: proxy
