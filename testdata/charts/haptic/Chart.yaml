apiVersion: v2
name: haptic
description: A small chart with the values and the output of HAPTIC's, for haplab's tests
version: 0.0.1
dependencies:
  - {name: base, version: 0.0.1}
  - {name: ingress, version: 0.0.1, condition: controller.templateLibraries.ingress.enabled}
  - {name: nginx-ingress, version: 0.0.1, condition: controller.templateLibraries.nginxIngress.enabled}
