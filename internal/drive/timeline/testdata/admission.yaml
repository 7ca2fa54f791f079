- name: the proposal is laid over every watch of its type
  spec: |
    watchedResources:
      cms: {labelSelector: app=shop, indexBy: [data.v]}
      hooked: {apiVersion: v1, resources: configmaps, indexBy: [kind], fieldSelector: data.v=hook, enableValidationWebhook: true}
  show: >-
    {% if renderMode == "admission" %}{{ fail(sprintf("<%v %d %d>", admissionSubject, len(cms), len(resources.cms.Fetch("1")))) }}{% end %}
  scenario: |
    steps:
    - {at: 1s, admit: {apiVersion: v1, kind: ConfigMap, metadata: {name: added, namespace: ns, labels: {app: shop}}, data: {v: hook}}}
    - {at: 2s, admit: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: ns, labels: {app: shop}}, data: {v: "1"}}}
    - {at: 3s, admit: {+a}}
    - {at: 4s, admit: {+b}}
  want: {allowed: [1s false, 2s false, 3s false, 4s false], renders: [0s initial], changes: []}
  says:
    - <map[name:added namespace:ns stores:map[cms:true hooked:true]] 2 0>
    - <map[name:a namespace:ns store:cms stores:map[cms:true]] 1 1>
    - <map[name:a namespace:ns store:cms stores:map[cms:true]] 0 0>
    - <map[] 1 0>
- name: an invalid output denies, and nothing is recorded
  spec: &hooked 'watchedResources: {cms: {enableValidationWebhook: true}}'
  show: '{% for _, c := range resources.cms.Fetch("ns", "b") %}{{ recordEvent(c, "R", "m") }}{{ "\n" }}{{ dig(c, "data", "v") }}{% end %}'
  scenario: 'steps: [{at: 1s, admit: {+b, data: {v: no-such-keyword}}}, {at: 2s, admit: {+b, data: {v: maxconn 5}}}]'
  want: {allowed: [1s false, 2s true], triggered: [1s false, 2s false], events: []}
  says: [HAProxy would refuse the output, no-such-keyword]
- name: a type without the flag is not checked
  show: '{{ fail("always") }}'
  scenario: 'steps: [{at: 1s, admit: {+b}}]'
  want: {allowed: [1s true]}
- name: an admission reads accepted content, and fetches the rest for itself
  spec: *hooked
  show: '{% known := http.Fetch("known") %}{% if renderMode == "admission" %}{{ fail("<" + known + " " + http.Fetch("own") + ">") }}{% end %}'
  scenario: |
    http: [{url: known, body: old}, {url: own, body: fresh}]
    steps: [{at: 1s, http: {url: known, body: new}}, {at: 2s, admit: {+b}}]
  want: {requests: [0s 200]}
  says: [<old fresh>]
