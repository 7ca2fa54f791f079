title: Label selector
topic: Watching resources
order: 40
summary: >-
  A labelSelector is a list of key=value pairs that must all hold. Only the Service with both labels reaches the
  template, and the Resources tab names the label that keeps each other one out.
try: >-
  Change the tier of the Service reports from internal to public. Then try tier!=internal as the selector: HAPTIC has no
  such operator.
