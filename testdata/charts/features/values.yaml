global: {zone: north, labels: {team: edge}}
tags: {twins: false}
parts:
  enabled: true
  data: {enabled: true}
name: shop
replicas: 2
large: 12345678
ratio: 0.5
switch: yes
octal: 0o17
unset: null
nested: {keep: 1, drop: 2, nothing: null, list: [a, b]}
greeting: '{{ include "helpers.shout" .Values.name }} in {{ .Release.Namespace }}{{ .Values.absent }}'
part: {colour: blue}
