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
