steps:
  - patch: {kind: Deployment, name: acme-web, merge: {spec: {replicas: 5}}}
    manager: kube-controller-manager
    subresource: scale
    note: The autoscaler adds two pods.
  - values: {version: "1.21"}
  - reconcile: {}
