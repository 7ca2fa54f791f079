title: Field selector
topic: Watching resources
order: 30
summary: >-
  A fieldSelector keeps objects out of a store before any template sees them. Here it passes only the Ingresses
  of class haptic, so the one of class nginx gets no backend.
try: In the resources, change the class of the Ingress legacy from nginx to haptic. Its backend appears.
