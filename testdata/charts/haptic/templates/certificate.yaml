{{- $certificate := genSelfSignedCert "localhost" nil (list "localhost") 365 }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  name: {{ .Values.defaultSSLCertificate.secretName }}
  namespace: {{ .Release.Namespace }}
data:
  tls.crt: {{ b64enc $certificate.Cert }}
  tls.key: {{ b64enc $certificate.Key }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: {{ .Release.Name }}}
