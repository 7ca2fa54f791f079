_migrationCoverage:
  - source: ingress-nginx
    detect: {ingressClasses: [nginx], annotationPrefixes: [nginx.ingress.kubernetes.io/]}
    annotations:
      nginx.ingress.kubernetes.io/proxy-connect-timeout: {status: supported, note: From the test chart.}
templateSnippets:
  frontend-nginx:
    template: "  # nginx annotations are on\n"
