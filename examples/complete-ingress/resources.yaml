apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations:
    example.com/balance: leastconn
spec:
  ingressClassName: haptic
  tls:
    - hosts: [shop.example.com]
      secretName: shop-tls
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  number: 80
          - path: /api
            pathType: Prefix
            backend:
              service:
                name: api
                port:
                  name: http
          - path: /healthz
            pathType: Exact
            backend:
              service:
                name: api
                port:
                  name: http
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  namespace: shop
  annotations:
    example.com/allow: 10.0.0.0/8,192.168.0.0/16
    example.com/timeout: 5m
spec:
  ingressClassName: haptic
  rules:
    - host: admin.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: api
                port:
                  name: http
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  selector:
    app: web
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: shop
spec:
  selector:
    app: api
  ports:
    - name: http
      port: 80
      targetPort: 9000
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: web-x7k2p
  namespace: shop
  labels:
    kubernetes.io/service-name: web
addressType: IPv4
ports:
  - name: http
    port: 8080
endpoints:
  - addresses: [10.244.1.12]
    conditions: {ready: true}
    targetRef: {kind: Pod, name: web-0}
  - addresses: [10.244.2.7]
    conditions: {ready: false}
    targetRef: {kind: Pod, name: web-1}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: api-x7k2p
  namespace: shop
  labels:
    kubernetes.io/service-name: api
addressType: IPv4
ports:
  - name: http
    port: 9000
endpoints:
  - addresses: [10.244.1.31]
    conditions: {ready: true}
    targetRef: {kind: Pod, name: api-0}
  - addresses: [10.244.3.5]
    conditions: {ready: true}
    targetRef: {kind: Pod, name: api-1}
---
# A throwaway self-signed certificate. Its key is public, so never serve it.
apiVersion: v1
kind: Secret
metadata:
  name: shop-tls
  namespace: shop
type: kubernetes.io/tls
data:
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUNCakNDQWF5Z0F3SUJBZ0lVS3RNSVB2Y3pQdk95VW96OElORUFjcHRTbWpZd0NnWUlLb1pJemowRUF3SXcKUURFWk1CY0dBMVVFQXd3UWMyaHZjQzVsZUdGdGNHeGxMbU52YlRFak1DRUdBMVVFQ2d3YWFHRndiR0ZpSUdWNApZVzF3YkdVc0lHNXZkQ0J6WldOeVpYUXdJQmNOTWpZeE1qSTFNRFkwTVRBNVdoZ1BNakV5TmpFeU1ERXdOalF4Ck1EbGFNRUF4R1RBWEJnTlZCQU1NRUhOb2IzQXVaWGhoYlhCc1pTNWpiMjB4SXpBaEJnTlZCQW9NR21oaGNHeGgKWWlCbGVHRnRjR3hsTENCdWIzUWdjMlZqY21WME1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEUWdBRQp6V1h6ZG4vWE5GQWpXVGRzZHkrTytoTmFQcXJTREtiblNCNnptMk1WdXdubjBqdmdRdk5wWEFPOVBlTTYzdzJyClNOL09CUWRMc0JtR0hIK3RYSWZzTktPQmdUQi9NQjBHQTFVZERnUVdCQlNuOWMzdE4xbFVFakswQWlUQkNuc0oKWUtXTWpEQWZCZ05WSFNNRUdEQVdnQlNuOWMzdE4xbFVFakswQWlUQkNuc0pZS1dNakRBUEJnTlZIUk1CQWY4RQpCVEFEQVFIL01Dd0dBMVVkRVFRbE1DT0NFSE5vYjNBdVpYaGhiWEJzWlM1amIyMkNEMkZ3YVM1bGVHRnRjR3hsCkxtTnZiVEFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUVBa1k4aGxPS1ZUSVhQWjUxaU9uRU9OYzlLTGRzdkJIVFIKLzNQaUtoczJCQTRDSUNjR3VESlI4SzBFdkpPd3A0ay8xZG1mNlhSMHRMSjF5M3hhWVh1Z2N3TlUKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ2lZNG5hcHBnRWwzTkl5eHMKTm41czNxS2ptam9nU2lYSkRJVzhKNXY2N0dtaFJBTkNBQVROWmZOMmY5YzBVQ05aTjJ4M0w0NzZFMW8rcXRJTQpwdWRJSHJPYll4VzdDZWZTTytCQzgybGNBNzA5NHpyZkRhdEkzODRGQjB1d0dZWWNmNjFjaCt3MAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
