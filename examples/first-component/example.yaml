title: A first component
topic: Components
order: 250
tab: trace
summary: >-
  A snippet with an incremental key has no loop. Its template runs once for each Service, as item, and its text is kept
  until that Service changes. HAPTIC's chart is built of such components.
try: Change the port of one Service. Trace then says that one of the three instances ran, and why.
