apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  annotations: {example.com/expose: "true"}
spec:
  clusterIP: 10.96.0.10
  ports:
    - port: 80
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: shop
  annotations: {example.com/expose: "true"}
spec:
  clusterIP: 10.96.0.11
  ports:
    - port: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: search
  namespace: shop
  annotations: {example.com/expose: "true"}
spec:
  clusterIP: 10.96.0.12
  ports:
    - port: 9200
---
apiVersion: v1
kind: Service
metadata:
  name: database
  namespace: shop
spec:
  clusterIP: 10.96.0.13
  ports:
    - port: 5432
