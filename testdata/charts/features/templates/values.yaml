kind: Values
cached: {{ include "helpers.cached" . }}
printed: {{ .Values.large }} {{ .Values.large | int }} {{ .Values.ratio }} {{ kindOf .Values.replicas }} [{{ .Values.absent }}]
required: {{ required "name must be set, as every object takes it" .Values.name }}
dug: {{ dig "nested" "keep" "none" .Values.AsMap }}
all:
  {{- toYaml .Values | nindent 2 }}
{{- if eq .Values.name "forbidden" }}{{ fail "parts.enabled cannot go with that name" }}{{ end }}
