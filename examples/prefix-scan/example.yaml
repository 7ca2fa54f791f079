title: Prefix scan
topic: Watching resources
order: 20
summary: >-
  A store indexed by namespace and name answers to the namespace alone. Fetch("shop") finds the two Ingresses
  of that namespace without looking at the others.
try: Change Fetch("shop") to Fetch("content"), then to Fetch("shop", "api"). Fetch("sh") finds nothing, as a key is matched whole.
