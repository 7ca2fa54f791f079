title: A bad Ingress is held
topic: Changes over time
order: 655
tab: timeline
summary: >-
  One team gives its Ingress an algorithm that HAProxy does not have. That change is held, and the Ingress keeps its last
  valid revision, while another team's change is deployed. Once it is mended, it goes through.
try: Remove the last step, and the hold lasts. Or put the mistake into resources.yaml, and the Ingress stays out from the start.
