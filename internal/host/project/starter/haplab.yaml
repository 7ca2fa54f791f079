# The inputs of every haplab command that is run in this folder or below it.
# Paths are relative to this file, and a flag wins over its key.
config: [config/]
resources: [manifests/]
schemas: [bundled]
requests: requests.yaml
namespace: shop
haproxyVersion: "3.4"
