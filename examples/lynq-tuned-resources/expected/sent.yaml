apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    lynq.sh/applied-hash: 54c9b53d5d9d2754
    lynq.sh/apply-start-time: "2026-01-01T00:00:00Z"
    lynq.sh/deletion-policy: Delete
  name: acme-api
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
      app: api
  template:
    metadata:
      labels:
        app: api
    spec:
      containers:
      - image: registry.example/api:2.4
        name: app
        resources:
          limits:
            cpu: 500m
            memory: 4Gi
          requests:
            memory: 2Gi
