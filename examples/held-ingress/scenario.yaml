steps:
  - at: 5s
    note: No webhook checks Ingresses here, so the mistake reaches the cluster.
    patch: {kind: Ingress, namespace: sales, name: shop, merge: {metadata: {annotations: {example.com/balance: sideways}}}}
  - at: 10s
    note: Another team's change does not have to wait.
    patch: {kind: Ingress, namespace: press, name: blog, merge: {spec: {rules: [{host: news.example.com}]}}}
  - at: 15s
    note: The mistake is mended.
    patch: {kind: Ingress, namespace: sales, name: shop, merge: {metadata: {annotations: {example.com/balance: leastconn}}}}
until: 18s
