{apiVersion: v2, name: nginx-ingress, version: 0.0.1}
