# What each kind of event does to a store, and when it renders.
- name: a create is added
  scenario: 'steps: [{at: 1s, apply: {+b, data: {v: "1"}}}]'
  want: {changes: [1s cms added ns/b], renders: ["0s initial [a=0]", "1s watch [a=0][b=1]"], rendered: [1s 1]}
- name: an update renders even when the output stays, but is not deployed
  scenario: 'steps: [{at: 5s, patch: {@a, merge: {data: {other: x}}}}]'
  want: {changes: [5s cms updated ns/a], renders: ["0s initial [a=0]", "5s watch [a=0]"], deployments: [0s 0]}
  says: ["render at once: data.other changed, which cms keeps", the output stays the same]
- name: an update of an index value moves the object
  spec: 'watchedResources: {cms: {indexBy: [data.v]}}'
  show: '{{ len(resources.cms.Fetch("0")) }}{{ len(resources.cms.Fetch("1")) }}'
  scenario: 'steps: [{at: 1s, patch: {@a, merge: {data: {v: "1"}}}}]'
  want: {changes: [1s cms moved ns/a], renders: [0s initial 10, 1s watch 01]}
- name: ignored fields trigger nothing in a full store
  spec: 'watchedResources: {cms: {debounceInterval: "0", ignoreFields: [metadata.annotations.tick]}}'
  scenario: 'steps: [{at: 1s, patch: {@a, merge: {metadata: {annotations: {tick: "1"}}}}}]'
  want: {triggered: [1s false], changes: [1s cms ignored ns/a], renders: ["0s initial [a=0]"]}
  says: ["no render: only metadata.annotations.tick changed, which cms ignores"]
- name: ignored fields invalidate the body in an on-demand store
  spec: 'watchedResources: {cms: {store: on-demand, ignoreFields: [metadata.annotations.tick]}}'
  scenario: 'steps: [{at: 1s, patch: {@a, merge: {metadata: {annotations: {tick: "1"}}}}}]'
  want: {triggered: [1s true], reads: [0s 1, 1s 1]}
- name: a redelivery and a write that changes nothing trigger nothing
  spec: 'watchedResources: {cms: {store: on-demand}}'
  scenario: 'steps: [{at: 1s, redeliver: {@a}}, {at: 2s, patch: {@a, merge: {data: {v: "0"}}}}]'
  want: {triggered: [1s false, 2s false], changes: [1s cms ignored ns/a]}
  says: [has this resourceVersion already, nothing changed]
- name: an object leaves with a selector's match or an indexed field, and comes back
  spec: 'watchedResources: {cms: {labelSelector: app=shop, indexBy: [data.v]}}'
  scenario: |
    steps:
    - {at: 1s, patch: {@a, merge: {metadata: {labels: {app: blog}}}}}
    - {at: 2s, patch: {@a, merge: {data: {v: "1"}}}}
    - {at: 3s, patch: {@a, merge: {metadata: {labels: {app: shop}}}}}
    - {at: 4s, patch: {@a, merge: {data: {v: null}}}}
    - {at: 5s, patch: {@a, merge: {data: {v: "2"}}}}
  want:
    changes: [1s cms removed ns/a, 2s cms outside ns/a, 3s cms added ns/a, 4s cms removed ns/a, 5s cms added ns/a]
    renders: ["0s initial [a=0]", 1s watch, "3s watch [a=1]", 4s watch, "5s watch [a=2]"]
  says: ['it leaves cms, because its label app is "blog"']
- name: a delete leaves others with the same keys
  spec: 'watchedResources: {cms: {indexBy: [metadata.namespace]}}'
  show: '{% for _, c := range resources.cms.Fetch("ns") %}{{ dig(c, "metadata", "name") }}{% end %}'
  scenario: 'steps: [{at: 1s, apply: {+b}}, {at: 2s, delete: {@a}}]'
  want: {renders: [0s initial a, 1s watch ab, 2s watch b]}
- name: events outside every store trigger nothing
  spec: 'watchedResources: {cms: {labelSelector: app=shop}}'
  scenario: 'steps: [{at: 1s, apply: {+b}}, {at: 2s, delete: {@b}}, {at: 3s, apply: {apiVersion: v1, kind: Pod, metadata: {name: p}}}]'
  want: {triggered: [1s false, 2s false, 3s false], renders: ["0s initial [a=0]"]}
  says: [no watch takes]
- name: resource versions count on from the highest
  resources: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: ns, resourceVersion: "41"}}'
  show: '{% for _, c := range cms %}{{ dig(c, "metadata", "resourceVersion") }};{% end %}'
  scenario: 'steps: [{at: 1s, apply: {+b}}, {at: 2s, apply: {+a, data: {}}}]'
  want: {renders: [0s initial 41;, 1s watch 41;42;, 2s watch 43;42;]}
- name: a patch needs its object, and keeps its identity
  scenario: 'steps: [{at: 1s, patch: {@b, merge: {}}}, {at: 2s, patch: {@a, merge: {metadata: {name: z}}}}]'
  want: {failed: [2s true], triggered: [1s false, 2s false]}
  says: ["scenario:1:64: there is no ConfigMap ns/b at 1s; did you mean ConfigMap ns/a?", a patch cannot change]
- name: deleting what is not there is only a warning
  scenario: 'steps: [{at: 1s, delete: {@b}}]'
  want: {failed: [1s false]}
  says: ["warning: there is no ConfigMap ns/b"]

- name: an unreadable debounce means 100ms, and changes never postpone its timer
  spec: 'watchedResources: {cms: {debounceInterval: fast}}'
  scenario: &burst |
    steps:
    - {at: 0ms, patch: {@a, merge: {data: {v: "1"}}}}
    - {at: 30ms, patch: {@a, merge: {data: {v: "2"}}}}
    - {at: 60ms, patch: {@a, merge: {data: {v: "3"}}}}
    - {at: 150ms, patch: {@a, merge: {data: {v: "4"}}}}
    - {at: 400ms, patch: {@a, merge: {data: {v: "5"}}}}
  want:
    renders: ["0s initial [a=0]", "0s watch [a=1]", "100ms watch [a=3]", "200ms watch [a=4]", "400ms watch [a=5]"]
    rendered: [0s 1, 30ms 2, 60ms 2, 150ms 3, 400ms 4]
    deployments: [0s 0, 2s 4]
  says: ["render at 100ms, when the debounce ends", pacing held changes back for 2s]
- name: a debounce of 0 fires on every change
  spec: '{watchedResources: {cms: {debounceInterval: "0"}}, dataplane: {minDeploymentInterval: 100ms}}'
  scenario: *burst
  want: {rendered: [0s 1, 30ms 2, 60ms 3, 150ms 4, 400ms 5], deployments: [0s 0, 100ms 3, 200ms 4, 400ms 5]}
- name: the timeline lasts until the last debounce has ended
  spec: 'watchedResources: {cms: {debounceInterval: 10s}}'
  scenario: *burst
  want: {renders: ["0s initial [a=0]", "0s watch [a=1]", "10s watch [a=5]"], failed: [10s false]}
- name: each watch has its own debounce, and one change is one render
  spec: 'watchedResources: {slow: {apiVersion: v1, resources: configmaps, indexBy: [kind], debounceInterval: 5s}}'
  scenario: 'steps: [{at: 1s, apply: {+b}}, {at: 2s, delete: {@b}}]'
  want: {renders: ["0s initial [a=0]", "1s watch [a=0][b=]", "2s watch [a=0]", "6s watch [a=0]"]}
- name: triggers during a render merge into one
  spec: 'watchedResources: {cms: {debounceInterval: "0"}}'
  scenario: |
    renderTime: 1s
    steps:
    - {at: 200ms, patch: {@a, merge: {data: {v: "1"}}}}
    - {at: 400ms, patch: {@a, merge: {data: {v: "2"}}}}
  want: {renders: ["0s initial [a=0]", "1s watch [a=2]"], rendered: [200ms 1, 400ms 1], deployments: [1s 0, 3s 1]}
  says: ["render at 1s, after the one that is running"]
- name: a change that is undone while pacing holds it is never deployed
  scenario: 'steps: [{at: 500ms, apply: {+b}}, {at: 1s, delete: {@b}}]'
  want: {deployments: [0s 0]}
- name: a runtime update is not paced, unless a reload is waiting
  spec: 'maps: {v.map: {template: ''{% for _, c := range cms %}{{ dig(c, "metadata", "name") }} {{ dig(c, "data", "v") }}{{ "\n" }}{% end %}''}}'
  show: '{{ len(cms) }}'
  scenario: |
    steps:
    - {at: 500ms, patch: {@a, merge: {data: {v: "1"}}}}
    - {at: 1s, apply: {+b}}
    - {at: 1500ms, patch: {@a, merge: {data: {v: "2"}}}}
    - {at: 2500ms, patch: {@a, merge: {data: {v: "3"}}}}
  want: {verdicts: [0s reload 0, 500ms runtime 1, 2s reload 0, 2.5s runtime 1]}
  says: ["without a reload: map_set × 1", "by a reload, after pacing held changes back for 1s: haproxy.cfg changes"]
- name: drift renders periodically, on the virtual clock
  spec: 'dataplane: {driftPreventionInterval: 30s}'
  show: '{{ now().Format("04:05") }}'
  scenario: 'until: 1m'
  want: {renders: ["0s initial 00:00", "30s drift 00:30", "1m0s drift 01:00"]}
- name: what is deployed carries over, past a failed render
  spec: 'maps: {v.map: {template: ''{{ dig(cms[0], "data", "v") }}''}}'
  show: '{% if now().Format("05") == "01" %}{{ fail("no") }}{% end %}{{ isNil(currentConfig) }} {{ strip(currentFiles["v.map"]) }}'
  scenario: 'steps: [{at: 1s, patch: {@a, merge: {data: {v: bad}}}}, {at: 2s, patch: {@a, merge: {data: {v: "2"}}}}]'
  want: {renders: [0s initial true, 1s watch fails, 2s watch false 0], failed: [2s false]}
- name: an event is listed when it first occurs
  show: '{% for _, c := range cms %}{{ recordEvent(c, "Seen", "m") }}{% end %}'
  scenario: 'steps: [{at: 1s, apply: {+b}}]'
  want: {events: [0s Seen, 1s Seen]}

- name: a config step renders with new watches, unless it does not load
  scenario: |
    steps:
    - {at: 1s, apply: {+b}}
    - {at: 2s, config: {watchedResources: {cms: {labelSelector: app=shop}}}}
    - {at: 3s, config: {templateSnippets: {show: {template: "{{ typo }}"}}}}
    - {at: 4s, config: {templateSnippets: {show: {template: "{{ len(cms) }}"}}}}
  want:
    renders: ["0s initial [a=0]", "1s watch [a=0][b=]", "2s config [a=0]", 4s config 1]
    changes: [1s cms added ns/b, 2s cms removed ns/b]
    failed: [4s false]
  says: ["scenario:4:61: warning: the config step at 3s is refused: undefined: typo"]

- name: a misspelt key in a config step draws a warning
  scenario: 'steps: [{at: 1s, config: {dataplane: {minDeploymentIntervall: 1s}}}]'
  says: ['scenario:1:39: warning: unknown key "minDeploymentIntervall" in dataplane is ignored; did you mean']

- name: the number of events is limited
  limits: {timelineEvents: 50}
  scenario: 'until: 1000h'
  says: [the limit of 50 timeline events was reached]
- name: the work of all renders is limited
  limits: {steps: 100000}
  show: '{% for %}{% end %}'
  scenario: 'until: 1000h'
  says: [renders have used 4 times the step limit]
- name: the work of changes that render nothing is limited
  limits: {steps: 100000}
  resources: |
    _a: &a [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    _b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
    _c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
    _d: [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: a, namespace: ns}
  scenario: |
    steps:
    - {at: 1s, redeliver: {@a}}
    - {at: 2s, redeliver: {@a}}
  says: ["the timeline stops at 1s: its changes and renders have used 4 times the step limit"]
- name: the outputs of all renders are limited
  limits: {outputBytes: 1000}
  scenario: 'until: 1000h'
  says: [have passed the output limit]
