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
        - "$.spec.template.spec.containers[?(@.name=='proxy')].image"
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
                  image: "nginx:{{ .version }}"
                - name: proxy
                  image: envoy:1.30
