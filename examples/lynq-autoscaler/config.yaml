apiVersion: operator.lynq.sh/v1
kind: LynqForm
metadata:
  name: shop
spec:
  hubId: tenants
  deployments:
    - id: web
      nameTemplate: "{{ .uid }}-web"
      deletionPolicy: Retain
      ignoreFields:
        - "$.spec.replicas"
      spec:
        apiVersion: apps/v1
        kind: Deployment
        spec:
          replicas: 3
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
                - name: app
                  image: "nginx:{{ .version }}"
