title: A burst under debounce
topic: Changes over time
order: 620
tab: timeline
summary: >-
  A rollout changes an EndpointSlice six times in under two seconds. The first change renders at once, the others
  share the renders at the end of each debounce window, and pacing folds those into one more reload.
try: Set debounceInterval to "0" for a render on every change, or to 5s for only two. Then lower minDeploymentInterval.
