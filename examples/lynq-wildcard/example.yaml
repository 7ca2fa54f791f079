title: A wildcard, in the guide and in the code
topic: Lynq
order: 930
mode: lynq
values: {uid: acme}
summary: >-
  By Lynq's guide, containers[*] lets each container keep its own memory limit. Lynq's code copies the first
  match to all of them, so a real cluster would give the log shipper the application's 4Gi.
try: Apply the note's fix, which writes one path for each container. The guide and the code then agree.
