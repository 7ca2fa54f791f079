http:
  - url: https://lists.example.com/blocked.txt
    etag: v1
    latency: 200ms
    body: |
      192.0.2.7
      198.51.100.0/24
steps:
  - at: 15s
    note: A proxy in front of the list answers with its own page.
    http:
      url: https://lists.example.com/blocked.txt
      latency: 200ms
      body: |
        <h1>We'll be back soon</h1>
  - at: 35s
    note: The list is back, with one more address.
    http:
      url: https://lists.example.com/blocked.txt
      etag: v2
      latency: 200ms
      body: |
        192.0.2.7
        198.51.100.0/24
        203.0.113.99
until: 55s
