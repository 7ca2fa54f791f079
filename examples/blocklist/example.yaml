title: A blocklist that goes bad
topic: Changes over time
order: 640
tab: timeline
summary: >-
  A list of addresses is fetched every ten seconds. When its server sends an error page with status 200, validation
  rejects that, the old list stays in force and an event says so. The repaired list is then accepted.
try: Make the fetch critical, and nothing is deployed until the first list is accepted. Or give the bad answer status 503, and watch the retries.
