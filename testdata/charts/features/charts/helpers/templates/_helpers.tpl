{{- define "helpers.shout" }}{{ upper . }}{{ end }}
{{- define "helpers.owner" }}the library chart{{ end }}
{{- define "helpers.countdown" }}{{ . }}{{ if gt . 0 }} {{ include "helpers.countdown" (sub . 1) }}{{ end }}{{ end }}
{{- define "helpers.cached" }}
{{- if not (hasKey .Values "_cache") }}{{ $_ := set .Values "_cache" .Template.Name }}{{ end }}
{{- get .Values "_cache" }}
{{- end }}
