{{- /* What a chart does that loads data from its subcharts and computes settings from it. */}}
{{- define "features.mark" }}{{ $_ := set (index . 0) (index . 1) (index . 2) }}{{ end }}
{{- define "features.where" }}{{ .Release.Name }} {{ .Chart.Name }} {{ .Template.Name }} {{ .Values.n }} {{ .Files.Get "files/b.txt" }}{{ end }}
{{- $data := fromYaml "none: null\nzero: 0\nport: 8080\nlarge: 2592000\ntext: ''\nanchor: &a {x: [1]}\nalias: *a\nmerged: {<<: *a, z: 2}" -}}
kind: Idioms
nil: >-
  {{ eq $data.none nil }} {{ eq $data.absent nil }} {{ ne $data.zero nil }} {{ ne $data.text nil }} {{ eq $data.anchor nil }}
kinds: >-
  {{ kindIs "invalid" $data.none }} {{ kindIs "float64" $data.port }} {{ kindIs "map" .Values }} {{ kindIs "slice" $data.anchor.x }} {{ typeOf $data.anchor }}
texts: >-
  {{ toString $data.none }} {{ toString $data.large }} {{ printf "%v %d %q" $data.port $data.port $data.absent }} [{{ quote $data.none }}]
{{- include "features.mark" (list $data.alias "x" "changed") }}
aliases: {{ pick $data "anchor" "alias" "merged" | toJson }}
context: >-
  {{ include "features.where" (dict "Values" (fromJson `{"n": 1}`) "Release" .Release "Chart" .Chart "Files" .Files "Template" .Template) }}
subcharts: >-
  {{ not (index .Subcharts "absent") }} {{ (index .Subcharts "helpers").Files.Get "absent" | fromJson | keys }}
lazy: >-
  {{ and $data.absent $data.absent.deeper | default "unread" }} {{ or $data.zero $data.port }} {{ ($data.absent).deeper | default "safe" }}
{{- $found := dict }}
{{- range $i, $part := splitList "." "a.b.c.d" }}
  {{- if eq $i 0 }}{{ continue }}{{ else if gt $i (sub 3 1) }}{{ break }}{{ end }}
  {{- $_ := set $found $part (add1 $i) }}
{{- end }}
{{- range $key := keys $found | sortAlpha }}{{ if hasPrefix "b" $key }}{{ $_ := unset $found $key }}{{ end }}{{ end }}
loops: >-
  {{ toJson $found }} {{ with $data.none }}first{{ else with $data.port }}{{ . }}{{ end }}
numbers: >-
  {{ mulf ("1.5" | float64) 953.67431640625 | int }} {{ divf 2048 1048.576 | int }} {{ div (add "250" 999) 1000 }} {{ atoi "x" }} {{ max 1 (int64 "7") }}
lists: >-
  {{ concat (list 1 2) (fromJsonArray "[2]") | uniq | toJson }} {{ has "a" (list "a") }} {{ without (list 1 2) 1 }} {{ compact (list "" "a") }}
patterns: >-
  {{ regexFind "(ms|s)$" "20ms" }} {{ regexReplaceAll "-" "a-b" "_" }} {{ regexMatch "^[0-9]+$" (toString $data.large) }} {{ semverCompare ">=3.2" "3.4" }}
emptyNeverWins: {{ merge (dict "on" false "list" list "text" "") (dict "on" true "list" (list 1) "text" "a") | toJson }}
emptyWins: {{ mustMergeOverwrite (dict "on" true "map" (dict "a" 1) "gone" 1) (dict "on" false "map" dict "gone" nil) | toJson }}
included: {{ include (print .Template.BasePath "/_override.tpl") . | sha256sum | trunc 8 }}
