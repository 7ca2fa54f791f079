title: Keep hand-tuned resources
topic: Lynq
order: 910
mode: lynq
values: {uid: acme, version: "2.4"}
summary: >-
  Someone raised this tenant's memory limit and added a request with kubectl edit. The path names the whole
  resources mapping, so both stay while the image moves on.
try: Add .limits.cpu to the path. The memory limit is no longer covered, and conflicts.
