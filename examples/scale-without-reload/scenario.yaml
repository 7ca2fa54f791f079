steps:
  - at: 1s
    note: The Deployment is scaled up to three pods.
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints:
          - {addresses: [10.42.0.1], targetRef: {name: web-a}}
          - {addresses: [10.42.0.2], targetRef: {name: web-b}}
          - {addresses: [10.42.0.3], targetRef: {name: web-c}}
  - at: 4s
    note: And down to two again.
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints:
          - {addresses: [10.42.0.2], targetRef: {name: web-b}}
          - {addresses: [10.42.0.3], targetRef: {name: web-c}}
  - at: 7s
    note: No runtime command changes the algorithm.
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge: {metadata: {annotations: {example.com/balance: leastconn}}}
until: 8s
