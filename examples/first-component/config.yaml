watchedResources:
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]

templateSnippets:
  backends:
    requires: [services]
    incremental:
      source: services
      # A Service without this annotation is skipped.
      whenAnyPathExists: ["metadata.annotations['example.com/expose']"]
    template: |

      backend {{ item.metadata.namespace }}_{{ item.metadata.name }}
        server cluster {{ item.spec.clusterIP }}:{{ toSlice(item.spec.ports)[0]["port"] }} check

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      use_backend shop_%[req.hdr(host),field(1,.)]
    {{ render "backends" -}}
