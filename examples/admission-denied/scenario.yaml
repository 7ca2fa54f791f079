steps:
  - at: 2s
    admit:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: preview, namespace: staging}
      spec:
        rules:
          - host: shop.example.com
  - at: 4s
    admit:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: preview
        namespace: staging
        annotations: {example.com/balance: leastcon}
      spec:
        rules:
          - host: preview.example.com
  - at: 6s
    admit: &preview
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: preview
        namespace: staging
        annotations: {example.com/balance: leastconn}
      spec:
        rules:
          - host: preview.example.com
  - at: 6500ms
    apply: *preview
until: 8s
