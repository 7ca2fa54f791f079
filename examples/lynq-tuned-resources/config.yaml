apiVersion: operator.lynq.sh/v1
kind: LynqForm
metadata:
  name: shop
spec:
  hubId: tenants
  deployments:
    - id: api
      nameTemplate: "{{ .uid }}-api"
      ignoreFields:
        - "$.spec.template.spec.containers[0].resources"
      spec:
        apiVersion: apps/v1
        kind: Deployment
        spec:
          selector:
            matchLabels: {app: api}
          template:
            metadata:
              labels: {app: api}
            spec:
              containers:
                - name: app
                  image: "registry.example/api:{{ .version }}"
                  resources:
                    limits: {cpu: 500m, memory: 1Gi}
