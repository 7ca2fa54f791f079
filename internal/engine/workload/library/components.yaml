templateSnippets:
  all-rules:
    requires: [ingresses]
    incremental: {source: ingresses}
    template: '{% import "parts" %}{{ Rules(item) }}'
  all-routes:
    requires: [ingresses]
    incremental: {source: ingresses}
    template: '{% import "parts" %}{{ Routes(item) }}'
  all-backends:
    requires: [ingresses]
    incremental: {source: ingresses}
    template: '{% import "parts" %}{{ Backends(item) }}'
