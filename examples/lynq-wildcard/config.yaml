apiVersion: operator.lynq.sh/v1
kind: LynqForm
metadata:
  name: shop
spec:
  hubId: tenants
  deployments:
    - id: web
      nameTemplate: "{{ .uid }}-web"
      ignoreFields:
        - "$.spec.template.spec.containers[*].resources.limits"
      spec:
        apiVersion: apps/v1
        kind: Deployment
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: nginx:1.21
                  resources:
                    limits: {memory: 1Gi}
                - name: logs
                  image: fluent-bit:3.2
                  resources:
                    limits: {memory: 64Mi}
