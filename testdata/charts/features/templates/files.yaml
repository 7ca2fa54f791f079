kind: Files
names: {{ range $name, $_ := .Files.Glob "**" }}{{ $name }};{{ end }}
shallow: {{ range $name, $_ := .Files.Glob "files/*.{txt,md}" }}{{ $name }};{{ end }}
get: {{ .Files.Get "files/a.txt" | quote }}
absent: {{ .Files.Get "templates/files.yaml" | quote }}
lines: {{ .Files.Lines "files/a.txt" | toJson }}
bytes: {{ .Files.GetBytes "files/b.txt" | toJson }}
config:
  {{- (.Files.Glob "files/*").AsConfig | nindent 2 }}
secrets:
  {{- (.Files.Glob "files/*").AsSecrets | nindent 2 }}
{{- with index .Subcharts "data" }}
{{- $merged := .Files.Get "first.yaml" | fromYaml }}
{{- range $name, $_ := .Files.Glob "*/*.yaml" }}
{{- $merged = mustMergeOverwrite $merged ($.Subcharts.data.Files.Get $name | fromYaml) }}
{{- end }}
digest: {{ toYaml $merged | sha256sum | trunc 16 }}
merged:
  {{- toYaml $merged | nindent 2 }}
{{- end }}
