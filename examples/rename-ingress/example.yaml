title: Rename the Ingress
topic: Watching resources
order: 10
summary: >-
  Ingress rules become routes and backends, Services give the ports, and EndpointSlices give the servers.
  Change any object and the configuration follows.
try: In the resources, rename the Ingress storefront to checkout. Its backends and routes take the new name.
presets: [starter]
