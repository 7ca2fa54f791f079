title: Two Ingresses claim one host
topic: Components
order: 260
tab: maps
summary: >-
  Each Ingress offers its hosts, ranked by its age, and the oldest wins. A second component reads who won, and records an
  event on the loser. No instance sees any Ingress but its own.
try: Make the Ingress of team-b the older one, or delete that of team-a, and watch shop.example.com change hands.
