{{- define "helpers.owner" }}the parent chart{{ end }}
