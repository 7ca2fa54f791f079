title: Secrets read on demand
topic: Changes over time
order: 630
tab: timeline
summary: >-
  The store keeps only the names of Secrets, and reads a body when a template asks for it. Each render shows its API
  reads: none while the cache holds the certificate, one after a renewal, and a failure while the API is down.
try: Change store to full, and the reads and the failed render disappear, at the price of holding every Secret in memory.
