title: Leave a sidecar's image to its own updater
topic: Lynq
order: 920
mode: lynq
values: {uid: acme, version: "1.21"}
summary: >-
  Another controller rolls out the proxy. A filter picks that container by name, so its image stays at 1.32
  wherever it stands in the list, and the application's image follows the row.
try: Change the filter to [0]. Now the application's image is kept, and the proxy's conflicts.
