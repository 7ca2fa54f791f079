title: A lease that renews every two seconds
topic: Changes over time
order: 600
tab: timeline
summary: >-
  A database operator keeps its leader lease in annotations, which are mirrored to the EndpointSlice. The watch
  ignores the one that ticks, so renewals cost nothing, while a failover still renders at once.
try: Delete the ignoreFields line, and every renewal renders the same output again.
