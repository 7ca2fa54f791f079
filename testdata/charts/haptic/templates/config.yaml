{{- range .Values.busy | int }}{{ $_ := repeat 1000 "x" | sha256sum }}{{ end }}
{{- if contains "/" .Values.ingressClass.name }}{{ fail "ingressClass.name must be a name without a slash" }}{{ end }}
{{- $spec := deepCopy .Values.controller.config }}
{{- $watches := dict }}
{{- $refs := list }}
{{- range $name, $subchart := .Subcharts }}
{{- $library := $subchart.Files.Get "library.yaml" | fromYaml }}
{{- $watches = merge $watches ($library.watchedResources | default dict) }}
{{- $library = omit $library "watchedResources" "_migrationCoverage" }}
{{- $revision := toYaml $library | sha256sum | trunc 16 }}
{{- $refs = append $refs (dict "name" (print "haptic-config-" $name) "revision" (print $name "-" $revision)) }}
---
apiVersion: haproxy-haptic.org/v1alpha1
kind: HAProxyTemplateLibrary
metadata:
  name: haptic-config-{{ $name }}
  namespace: {{ $.Release.Namespace }}
  labels: {haproxy-haptic.org/template-library: {{ $name }}}
spec:
  revision: {{ $name }}-{{ $revision }}
  {{- toYaml $library | nindent 2 }}
{{- end }}
{{- with $watches.ingresses }}{{ $_ := set . "fieldSelector" (print "spec.ingressClassName=" $.Values.ingressClass.name) }}{{ end }}
{{- $certificate := dict "name" .Values.defaultSSLCertificate.secretName "namespace" .Release.Namespace }}
{{- $context := dict "release" .Release.Name "haproxyVersion" .Values.haproxyVersion "tls" (dict "defaultCertificate" $certificate) }}
{{- $settings := dict "extraContext" $context "testExtraContext" (dict "release" "test") }}
---
apiVersion: haproxy-haptic.org/v1alpha1
kind: HAProxyTemplateConfig
metadata:
  name: haptic-config
  namespace: {{ .Release.Namespace }}
spec:
  {{- merge $spec (dict "libraryRefs" $refs "watchedResources" $watches "templatingSettings" $settings) | toYaml | nindent 2 }}
