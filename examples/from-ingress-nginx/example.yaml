title: Coming from ingress-nginx
topic: Complete configs
order: 330
tab: migration
summary: >-
  The Migration tab tells what HAPTIC's chart makes of each annotation and ConfigMap key of ingress-nginx,
  haproxy-ingress and haproxytech. It reads only the resources, so you can paste your own.
try: >-
  Click proxy-read-timeout, and step to its other occurrence with the arrows. Then mend the misspelt enable-cros, and
  watch it become supported.
