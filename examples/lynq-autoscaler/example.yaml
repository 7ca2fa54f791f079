title: Leave replicas to an autoscaler
topic: Lynq
order: 900
mode: lynq
values: {uid: acme, version: "1.20"}
summary: >-
  Lynq creates the Deployment with three replicas. An autoscaler then takes it to five, and the row moves to a new
  image. Because the replicas are ignored, Lynq sends the live five along with the new image.
try: Click replicas in the comparison to take its path off the list. The conflict blocks the new image too.
