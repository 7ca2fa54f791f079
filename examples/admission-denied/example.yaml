title: An Ingress denied at admission
topic: Changes over time
order: 650
tab: timeline
summary: >-
  The webhook renders with the proposed Ingress laid over the stores. One is denied by the template, because its host
  is taken, and one by the HAProxy check, because of a misspelt annotation. The third is allowed, and then applied.
try: Remove enableValidationWebhook and all three are allowed. Or change the first admit to apply, and the template records an event instead of failing.
