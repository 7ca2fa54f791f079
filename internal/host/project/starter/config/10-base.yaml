# The files of this folder merge in name order.
watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
  endpoints:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy:
      - metadata.namespace
      - metadata.labels.kubernetes\.io/service-name

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
    {{- render "routes" }}
      default_backend not_found

    backend not_found
      http-request return status 404
    {{- render "backends" }}
