title: A status field that feeds back
topic: Changes over time
order: 610
tab: timeline
summary: >-
  After each new route, the controller writes a new attachedRoutes count to the Gateway's status. The watch trims
  that field from every listener, so the write does not come back as a second render.
try: Delete the ignoreFields lines, and each route costs two renders.
