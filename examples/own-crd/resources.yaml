apiVersion: traffic.example.com/v1
kind: RateLimit
metadata:
  name: api
  namespace: shop
spec:
  host: api.example.com
  requests: 100
  exempt: [10.0.0.0/8]
---
apiVersion: traffic.example.com/v1
kind: RateLimit
metadata:
  name: login
  namespace: shop
spec:
  host: login.example.com
  requests: 5
  window: 1m
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ratelimits.traffic.example.com
spec:
  group: traffic.example.com
  scope: Namespaced
  names: {kind: RateLimit, plural: ratelimits, singular: ratelimit}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [host, requests]
              properties:
                host: {type: string, description: The host name that the limit applies to.}
                requests: {type: integer, description: How many requests one client may make in a window.}
                window: {type: string, description: An HAProxy time. The default is 10s.}
                exempt:
                  type: array
                  description: Networks that are never limited.
                  items: {type: string}
