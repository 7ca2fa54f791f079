apiVersion: v1
kind: Service
metadata:
  name: reports
  namespace: shop
  labels: {expose: "true", tier: internal}
spec:
  clusterIP: 10.96.4.21
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  labels: {expose: "true", tier: public}
spec:
  clusterIP: 10.96.4.10
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: redis
  namespace: shop
  labels: {tier: public}
spec:
  clusterIP: 10.96.4.33
  ports:
    - {name: http, port: 6379}
