{apiVersion: v2, name: ingress, version: 0.0.1}
