# The life cycle of a URL. A body of "bad" fails validation.
- name: content is pending, then provisional, then accepted
  show: &show '{% body := http.Fetch("u", map[string]any{"interval": "10s"}) %}{% if body == "bad" %}{{ fail("bad body") }}{% end %}[{{ body }}] {{ http.Pending("u") }}'
  scenario: 'http: [{url: u, body: one, latency: 20ms}]'
  want:
    renders: ["0s initial [] true", "20ms http [one] false"]
    states: [0s firstPending, 20ms provisional one, 2s accepted one]
- name: a failed first fetch is retried, and a later attempt can succeed
  show: *show
  scenario: |
    http: [{url: u, status: 404}]
    steps: [{at: 3s, apply: {+b}}, {at: 8s, http: {url: u, body: one}}]
    until: 15s
  want:
    requests: [0s 404, 500ms 404, 1.5s 404, 3s 404, 3.5s 404, 4.5s 404, 14.5s 200]
    renders: ["0s initial [] true", "3s watch [] false", "14.5s http [one] false"]
    states: [0s firstPending, 1.5s failed, 14.5s firstPending, 14.5s provisional one, 14.5s accepted one]
- name: a retry sees the answer of its own moment
  show: *show
  scenario: '{http: [{url: u, latency: 1h}], steps: [{at: 1s, http: {url: u, body: one}}]}'
  want: {requests: [0s 0, 30.5s 200]}
  says: [no answer within the timeout of 30s]
- name: a URL without a response fails at once
  show: *show
  scenario: '{}'
  want: {states: [0s firstPending, 0s failed], requests: [0s 0]}
- name: a first body that fails validation is not accepted, and not counted
  show: *show
  scenario: '{http: [{url: u, body: bad}], until: 5s}'
  want: {renders: ["0s initial [] true"], states: [0s firstPending, 0s firstPending], events: [], rejected: [5s 0]}
- name: a critical source fails the render while it is pending or failed
  show: '{{ http.Fetch("u", map[string]any{"critical": true}) }}'
  scenario: '{http: [{url: u, error: refused}], steps: [{at: 5s, apply: {+b}}, {at: 5200ms, http: {url: u, body: one}}]}'
  want: {renders: [0s initial fails, 5s watch fails, 5.5s http one], deployments: [5.5s 2]}
  says: [it is pending, "has no content: refused"]
- name: critical sources are validated together
  show: '{% for _, url := range []string{"u", "w"} %}{{ http.Fetch(url, map[string]any{"critical": true}) }}{% end %}'
  scenario: 'http: [{url: u, body: one, latency: 1s}, {url: w, body: two, latency: 1s}]'
  want: {renders: [0s initial fails, 2s http onetwo]}
- name: a refresh with 304, the same body or a failure changes nothing
  show: *show
  scenario: |
    http: [{url: u, body: one, etag: v1}]
    steps: [{at: 15s, http: {url: u, body: one}}, {at: 25s, http: {url: u, status: 500}}]
    until: 35s
  want:
    requests: [0s 200, 10s 304 conditional, 20s 200 conditional, 30s 500, 30.5s 500, 31.5s 500]
    renders: ["0s initial [] true", "0s http [one] false"]
- name: a new body is validated, accepted and rendered
  show: *show
  scenario: '{http: [{url: u, body: one}], steps: [{at: 5s, http: {url: u, body: two}}], until: 15s}'
  want:
    states: [0s firstPending, 0s provisional one, 2s accepted one, 10s refreshPending one, 10s provisional two, 10s accepted two]
    renders: ["0s initial [] true", "0s http [one] false", "10s http [two] false"]
- name: a bad version is counted once, and validators are forgotten so that a repair under the same tag is seen
  show: *show
  scenario: |
    http: [{url: u, body: one, etag: v1}]
    steps: [{at: 5s, http: {url: u, body: bad, etag: v2}}, {at: 25s, http: {url: u, body: two, etag: v2}}]
    until: 40s
  want:
    requests: [0s 200, 10s 200 conditional, 20s 200, 30s 200, 40s 304 conditional]
    renders: ["0s initial [] true", "0s http [one] false", "30s http [two] false"]
    events: [10s HTTPContentRejected]
    rejected: [40s 1]
- name: a refused deployment brings back the confirmed body, and the same body then stays pending
  show: *show
  scenario: |
    http: [{url: u, body: one, etag: v1}]
    steps:
    - {at: 5s, haproxy: {error: out of memory, matching: huge}}
    - {at: 5s, http: {url: u, body: huge, etag: v2}}
    - {at: 25s, http: {url: u, body: two}}
    until: 30s
  want:
    renders: ["0s initial [] true", "0s http [one] false", "10s http [huge] false", "10s http [one] false", "30s http [two] false"]
    deployments: [0s 0, 2s 1, 10s 2 out of memory, 30s 4]
    requests: [0s 200, 10s 200 conditional, 20s 200, 30s 200]
    events: [10s HTTPContentRevoked]
    rejected: [30s 0]
  says: [so it stays pending]
- name: refused first content is pending again
  show: *show
  scenario: '{http: [{url: u, body: huge}], steps: [{at: 1s, haproxy: {error: refused, matching: huge}}], until: 15s}'
  want:
    renders: ["0s initial [] true", "0s http [huge] false", "2s http [] true"]
    events: [2s HTTPContentRevoked]
- name: another declaration starts afresh
  show: '{{ http.Fetch("u", nil, map[string]any{"type": "bearer", "token": tostring(dig(cms[0], "data", "v"))}) }}'
  scenario: |
    http: [{url: u, body: one, etag: v1, requireHeaders: {Authorization: Bearer 0}}]
    steps: [{at: 5s, patch: {@a, merge: {data: {v: "1"}}}}]
  want: {requests: [0s 200, 5s 401, 5.5s 401, 6.5s 401], renders: [0s initial, 0s http one, 5s watch]}
  says: [it is declared in another way (different auth)]
- name: a URL that no render reads is forgotten
  spec: 'dataplane: {driftPreventionInterval: 12s}'
  show: '{% if len(cms) > 0 %}{{ http.Fetch("u", map[string]any{"interval": "10s"}) }}{% end %}'
  scenario: '{http: [{url: u, body: one}], steps: [{at: 5s, delete: {@a}}], until: 1m}'
  want: {requests: [0s 200, 10s 200, 20s 200], states: [0s firstPending, 0s provisional one, 2s accepted one, 24s forgotten]}
- name: without an interval a URL is fetched once
  show: '{{ http.Fetch("u") }}'
  scenario: '{http: [{url: u, body: one}], steps: [{at: 5s, http: {url: u, body: two}}], until: 5m}'
  want: {requests: [0s 200]}
  says: [never fetched again]
- name: a critical URL without an interval is tried again every 30s
  show: '{{ http.Fetch("u", map[string]any{"critical": true, "retries": 1}) }}'
  scenario: '{http: [{url: u, status: 500}], steps: [{at: 40s, http: {url: u, body: one}}], until: 59s}'
  want: {requests: [0s 500, 500ms 500, 30.5s 500, 31s 500]}
- name: an answer that is replaced before the refresh says so
  show: *show
  scenario: '{http: [{url: u, body: one}], steps: [{at: 2s, http: {url: u, body: two}}, {at: 4s, http: {url: u, body: three}}], until: 12s}'
  says: [the step at 4s replaces this answer before the refresh at 10s, the refresh at 10s gets the new answer]
- name: content that passes only if its words resolve draws a caution
  show: '{% body := http.Fetch("u", map[string]any{"interval": "10s"}) %}{% if body != "" %}{{ "\n" }}acl blocked src {{ body }}{% end %}'
  scenario: '{http: [{url: u, body: 192.0.2.1}], steps: [{at: 2s, http: {url: u, body: Service Unavailable}}], until: 12s}'
  says: ["scenario:1:45: warning: this content is accepted, but", '"Service" is no IP address, so HAProxy starts only if it resolves']
- name: a bad first answer explains why a plain render differs
  show: *show
  scenario: '{http: [{url: u, body: bad}]}'
  says: ["scenario:1:9: warning: the first content of u fails validation", A plain render takes the answers under http as accepted]
