kind: Functions
tpl: {{ tpl .Values.greeting . }}
again: {{ tpl .Values.greeting . }}
plain: {{ tpl "no action" . }}
defines: {{ tpl `{{ define "helpers.owner" }}tpl{{ end }}{{ include "helpers.owner" . }} {{ tpl "{{ 1 }}" . }}` . }} {{ tpl "{{ 1 }}" . }}
owner: {{ include "helpers.owner" . }} and {{ template "helpers.owner" . }}
recursion: {{ include "helpers.countdown" 20 }}
{{- $inner := dict "n" 1 }}
{{- $target := merge (dict "empty" "" "kept" 1) (dict "inner" $inner "empty" "filled" "kept" 2) }}
{{- $copy := deepCopy $target }}
{{- $_ := set $inner "n" 2 }}
shared: {{ toJson $target }}
copied: {{ toJson $copy }}
{{- $loop := dict "name" "itself" }}
{{- $_ := set $loop "self" $loop }}
loop: {{ $loop.self.self.name }}
json: {{ fromJson `{"a": [1, 2.5, "<"]}` | toJson }}
jsonArray: {{ fromJsonArray `[1, {"b": null}]` | toJson }}
yamlArray: {{ fromYamlArray "- on\n- 010\n- 1e3\n- 2026-01-02\n- ~" | toJson }}
repeated: {{ fromYaml "a: 1\na: 2\n1: x" | toJson }}
empty: is {{ fromYaml "" | toJson }} {{ fromJson "null" | toJson }} {{ toYaml nil }} {{ toYaml list }}
errors: {{ fromYaml "- a" | toJson | quote }}
broken: {{ hasKey (fromYaml "a: [") "Error" }} {{ hasKey (fromJson "{") "Error" }} {{ len (fromJsonArray "{}") }}
toml: {{ toToml (dict "a" 1 "t" (dict "b" "c")) | quote }}
fromToml: {{ fromToml "a = 1" | toJson }}
pretty: {{ toYamlPretty (dict "l" (list 1 (dict "a" "b"))) | quote }}
host: {{ getHostByName "example.com" | quote }}
written:
  {{- dict "long" (repeat 30 "word ") "version" "3.10" "truth" "on" "big" 1e21 "whole" 1e9 "a10" 1 "a9" 2 "tab" "a\tb\n" "wide" "é€😀" | toYaml | nindent 2 }}
