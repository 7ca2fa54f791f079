title: A controller with declared backends
topic: Complete configs
order: 315
summary: >-
  The style of HAPTIC's current chart, in small. Components publish routes for a map, and hand each backend to
  planRegistry with a record of its servers. That record lets HAPTIC add a server or a backend without a reload.
try: >-
  Add an endpoint to web, and read the verdict above the output. Then click a server line, to see which component wrote
  it, and for which Ingress.
