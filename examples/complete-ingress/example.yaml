title: A complete Ingress controller
topic: Complete configs
order: 310
summary: >-
  TLS from Secrets, routing through a host map and two path maps, servers from EndpointSlices, four annotations, an
  error page and tests. Routes live in maps, so that HAProxy can take a new one without a reload.
try: >-
  Mark the second endpoint of web as ready, or set its balance annotation to fastest and read the error. Then run the
  tests.
presets: [ingress]
