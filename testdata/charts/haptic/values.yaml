haproxyVersion: "3.2"
ingressClass:
  name: haptic
defaultSSLCertificate:
  secretName: default-ssl-cert
controller:
  templateLibraries:
    ingress: {enabled: true}
    nginxIngress: {enabled: false}
  config:
    podSelector:
      matchLabels: {app: haproxy}
