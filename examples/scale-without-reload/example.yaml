title: Scaling without a reload
topic: Changes over time
order: 625
tab: timeline
summary: >-
  The backend is declared through planRegistry, so pods that come and go are runtime updates, with no pacing. Only the
  last step, which changes the balancing algorithm, reloads HAProxy.
try: Add an address in resources.yaml, and read the verdict above the output. Choose HAProxy 2.6 and add another, which reloads.
