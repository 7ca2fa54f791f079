apiVersion: v2
name: features
description: Uses each feature of Helm that haplab runs
version: 1.2.3
appVersion: 4.5
kubeVersion: ">=1.35.0-0"
keywords: [test]
annotations: {example.com/note: kept}
maintainers: [{name: haplab}]
dependencies:
  - {name: helpers, version: 0.1.0}
  - {name: part, version: ^1.0.0, condition: "parts.first.enabled,parts.enabled", import-values: [shared, {child: limits, parent: imported.limits}]}
  - {name: part, version: ^1.0.0, alias: twin, tags: [twins]}
  - {name: data, version: 0.1.0, condition: parts.data.enabled}
