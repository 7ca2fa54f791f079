title: Gateway API
topic: Complete configs
order: 320
summary: >-
  Each listener of a Gateway becomes a frontend, and each rule of an attached HTTPRoute a backend. Matches on path,
  header and method, a header filter and a weighted canary are covered, and each route is told that it was accepted.
try: >-
  Move more weight to web-canary, or point the parentRefs of the route at another Gateway and watch its rules and its
  status go.
presets: [gateway]
