kind: ConfigMap
metadata: {name: {{ .Chart.Name }}}
root: {{ .Chart.IsRoot }}
template: {{ .Template.Name }} in {{ .Template.BasePath }}
values: {{ toJson .Values }}
