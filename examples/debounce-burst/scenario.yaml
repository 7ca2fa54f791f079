# New pods (10.42.1.x) replace the old ones, one at a time.
steps:
  - at: 4000ms
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints: [{addresses: [10.42.0.1]}, {addresses: [10.42.0.2]}, {addresses: [10.42.0.3]}, {addresses: [10.42.1.1]}]
  - at: 4300ms
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints: [{addresses: [10.42.0.2]}, {addresses: [10.42.0.3]}, {addresses: [10.42.1.1]}]
  - at: 4600ms
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints: [{addresses: [10.42.0.2]}, {addresses: [10.42.0.3]}, {addresses: [10.42.1.1]}, {addresses: [10.42.1.2]}]
  - at: 4900ms
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints: [{addresses: [10.42.0.3]}, {addresses: [10.42.1.1]}, {addresses: [10.42.1.2]}]
  - at: 5300ms
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints: [{addresses: [10.42.0.3]}, {addresses: [10.42.1.1]}, {addresses: [10.42.1.2]}, {addresses: [10.42.1.3]}]
  - at: 5700ms
    patch:
      kind: EndpointSlice
      namespace: shop
      name: web-4fz9d
      merge:
        endpoints: [{addresses: [10.42.1.1]}, {addresses: [10.42.1.2]}, {addresses: [10.42.1.3]}]
until: 10s
