# A value of "bad" fails the render, and one of "sideways" is refused by the HAProxy check.
- name: a bad change is held until it is mended, and others go on
  show: &show >-
    {% for _, c := range cms %}{% v := dig(c, "data", "v") %}{% if v == "bad" %}{{ fail("bad value") }}{% end %}[{{ dig(c, "metadata", "name") }}={{ v }}]{% if v == "sideways" %}{{ "\nbalance sideways\n#" }}{% end %}{% end %}
  scenario: |
    steps:
    - {at: 1s, patch: {@a, merge: {data: {v: bad}}}}
    - {at: 2s, apply: {+b, data: {v: "1"}}}
    - {at: 3s, patch: {@a, merge: {data: {v: "2"}}}}
  want:
    renders: ["0s initial [a=0]", "1s watch [a=0]", "2s watch [a=0][b=1]", "3s watch [a=2][b=1]"]
    events: [1s InputRejected]
    holds: [1s ns/a until 3s]
    held: [4s 0]
  says: ["keeps its last valid revision: bad value", it holds back ConfigMap ns/a, it no longer holds back ConfigMap ns/a]
- name: a new object that HAProxy would refuse stays out
  show: *show
  scenario: 'steps: [{at: 5s, apply: {+b, data: {v: sideways}}}]'
  want: {renders: ["0s initial [a=0]", "5s watch [a=0]"], deployments: [0s 0], holds: [5s ns/b], held: [5s 1]}
  says: ["stays out: HAProxy would refuse the output"]
- name: a bad object is held from the start, and its deletion ends that
  show: *show
  resources: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: ns}, data: {v: bad}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: ns}, data: {v: x}}"
  scenario: 'steps: [{at: 1s, delete: {@a}}]'
  want: {renders: ["0s initial [b=x]", "1s watch [b=x]"], holds: [0s ns/a until 1s]}
- name: a deletion is held until nothing needs the object
  show: '{% if len(resources.cms.Fetch("ns", "b")) > len(resources.cms.Fetch("ns", "a")) %}{{ fail("b needs a") }}{% end %}{{ len(cms) }}'
  scenario: 'steps: [{at: 1s, apply: {+b}}, {at: 2s, delete: {@a}}, {at: 3s, delete: {@b}}]'
  want: {renders: [0s initial 1, 1s watch 2, 2s watch 2, 3s watch 0], holds: [2s ns/a until 3s]}
- name: an on-demand store keeps the last valid body
  spec: 'watchedResources: {cms: {store: on-demand}}'
  show: *show
  scenario: 'steps: [{at: 1s, patch: {@a, merge: {data: {v: bad}}}}]'
  want: {renders: ["0s initial [a=0]", "1s watch [a=0]"]}
- name: a fault of the templates holds nothing
  show: '{% if !isNil(currentConfig) %}{{ fail("always") }}{% end %}'
  scenario: 'steps: [{at: 1s, apply: {+b}}]'
  want: {renders: [0s initial, 1s watch fails], holds: [], events: []}
- name: admission leaves aside what is held, and judges the rest
  spec: 'watchedResources: {cms: {enableValidationWebhook: true}}'
  show: *show
  scenario: |
    steps:
    - {at: 1s, patch: {@a, merge: {data: {v: bad}}}}
    - {at: 2s, admit: {+b, data: {v: "1"}}}
    - {at: 3s, admit: {+b, data: {v: sideways}}}
    - {at: 4s, admit: {+a, data: {v: bad}}}
    - {at: 5s, admit: {+a, data: {v: "1"}}}
  want: {allowed: [2s true, 3s false, 4s false, 5s true]}
  says: ["HAProxy would refuse the output, leaving aside what is held"]
- name: refreshed content is validated as an admission, beside what is held
  show: >-
    {% body := http.Fetch("u", map[string]any{"interval": "10s"}) %}{% if dig(cms[0], "data", "v") == "bad" %}{{ fail("bad value") }}{% end %}{% if
    body == "odd" %}{{ fail(renderMode + " " + admissionSubject["httpURLs"].([]string)[0]) }}{% end %}{{ body }}
  scenario: |
    http: [{url: u, body: one}]
    steps: [{at: 1s, patch: {@a, merge: {data: {v: bad}}}}, {at: 2s, http: {url: u, body: two}}, {at: 12s, http: {url: u, body: odd}}]
    until: 25s
  want: {renders: [0s initial, 0s http one, 1s watch one, 10s http two]}
  says: ["the old one stays: admission u"]
