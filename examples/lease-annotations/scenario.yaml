steps:
  - at: 2s
    patch:
      kind: EndpointSlice
      namespace: data
      name: orders-db-x7k2p
      merge: {metadata: {annotations: {renewTime: "2026-03-01T09:00:02Z"}}}
  - at: 4s
    patch:
      kind: EndpointSlice
      namespace: data
      name: orders-db-x7k2p
      merge: {metadata: {annotations: {renewTime: "2026-03-01T09:00:04Z"}}}
  - at: 6s
    patch:
      kind: EndpointSlice
      namespace: data
      name: orders-db-x7k2p
      merge: {metadata: {annotations: {renewTime: "2026-03-01T09:00:06Z"}}}
  - at: 7s
    note: The second pod takes over.
    patch:
      kind: EndpointSlice
      namespace: data
      name: orders-db-x7k2p
      merge:
        metadata: {annotations: {leader: orders-db-1, renewTime: "2026-03-01T09:00:07Z"}}
        endpoints:
          - addresses: [10.42.3.8]
            targetRef: {kind: Pod, name: orders-db-1}
  - at: 9s
    patch:
      kind: EndpointSlice
      namespace: data
      name: orders-db-x7k2p
      merge: {metadata: {annotations: {renewTime: "2026-03-01T09:00:09Z"}}}
  - at: 11s
    patch:
      kind: EndpointSlice
      namespace: data
      name: orders-db-x7k2p
      merge: {metadata: {annotations: {renewTime: "2026-03-01T09:00:11Z"}}}
until: 12s
