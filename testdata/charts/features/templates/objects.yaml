kind: Objects
release: {{ toJson .Release }}
chart: {{ toJson (omit .Chart "Dependencies") }}
dependencies: {{ range .Chart.Dependencies }}{{ .Name }};{{ end }}
subcharts: {{ keys .Subcharts | sortAlpha | join "," }}
kube: {{ .Capabilities.KubeVersion }} {{ .Capabilities.KubeVersion.Minor }} {{ .Capabilities.KubeVersion.GitVersion }}
apis: {{ .Capabilities.APIVersions.Has "apps/v1" }} {{ .Capabilities.APIVersions.Has "example.com/v1/Widget" }} {{ len .Capabilities.APIVersions }}
lookup: is {{ lookup "v1" "Secret" "a" "b" | toJson }} {{ (lookup "v1" "Secret" "a" "b").data }}
cached: {{ include "helpers.cached" . }}
---
kind: Secret
type: kubernetes.io/tls
{{- $certificate := genSelfSignedCert "example.com" (list "192.0.2.1") (list "a.example.com") 365 }}
certificate: {{ $certificate.Cert | trunc 27 }}
key: {{ contains "PRIVATE KEY" $certificate.Key }}
signed: {{ (genSignedCert "b" nil nil 1 (genCA "ca" 1)).Cert | trunc 27 }}
---
kind: Job
metadata:
  annotations: {helm.sh/hook: pre-install}
---
# Only a comment.
