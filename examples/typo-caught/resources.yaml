apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  clusterIP: 10.96.4.10
  ports:
    - {name: http, port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: shop
spec:
  clusterIP: 10.96.4.11
  ports:
    - {name: http, port: 8080}
