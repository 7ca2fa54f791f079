# spec is the spec of a whole form, and form a config as text. The row is uid=acme and version=1, plus values.
# steps has, for each step, every entry's id and outcome. says lists words that the diagnostics must hold, and error
# the place of the first error. holds maps "Kind name /json/pointer" to a value, or to null for nothing there.

- name: entries go by depth, then by list
  spec: |
    configMaps: [{id: c, nameTemplate: c, spec: &map {apiVersion: v1, kind: ConfigMap}}]
    serviceAccounts: [{id: late, nameTemplate: late, dependIds: [c], spec: *map}, {id: s, nameTemplate: s, spec: *map}]
  steps: [s created c created late created]

- name: a failure skips dependants and spares the rest
  spec: |
    configMaps:
      - {id: a, nameTemplate: a, spec: {apiVersion: v1, kind: ConfigMap, data: {k: "{{ .versoin }}"}}}
      - {id: b, nameTemplate: b, dependIds: [a], spec: &map {apiVersion: v1, kind: ConfigMap}}
      - {id: c, nameTemplate: c, dependIds: [b], spec: *map}
      - {id: d, nameTemplate: d, dependIds: [a], skipOnDependencyFailure: false, spec: *map}
      - {id: e, nameTemplate: e, spec: *map}
  steps: [a failed e created b skipped d created c skipped]
  says: [the row has no value "versoin", did you mean "version"]

- name: dependants wait until ready, or until the timeout fails
  spec: |
    jobs: [{id: job, nameTemplate: job, timeoutSeconds: 60, spec: {apiVersion: batch/v1, kind: Job}}]
    configMaps: [{id: c, nameTemplate: c, dependIds: [job], spec: {apiVersion: v1, kind: ConfigMap}}]
  scenario: |
    notReady: [job]
    steps: [{at: 59s, reconcile: {}}, {at: 60s, reconcile: {}}, {ready: job}]
  steps: [job created c waiting, job unchanged c waiting, job failed c skipped, job idle c idle, job unchanged c created]

- name: a ConfigMap is ready at once, and waitForReady can be off
  spec: |
    jobs: [{id: job, nameTemplate: job, waitForReady: false, spec: {apiVersion: batch/v1, kind: Job}}]
    configMaps:
      - {id: a, nameTemplate: a, spec: &map {apiVersion: v1, kind: ConfigMap}}
      - {id: b, nameTemplate: b, dependIds: [a, job], spec: *map}
  scenario: "notReady: [a, job]"
  steps: [a created job created b created]
  says: [ready at once]

- name: drift lasts until the forced resync
  spec: &forced |
    configMaps: [{id: c, nameTemplate: c, conflictPolicy: Force, spec: {apiVersion: v1, kind: ConfigMap, data: {k: ours}}}]
  scenario: |
    steps: [{patch: {kind: ConfigMap, name: c, merge: {data: {k: theirs}}}}, {reconcile: {}}]
    until: 10m
  steps: [c created, c idle, c unchanged, c applied]
  holds: {ConfigMap c /data/k: ours, ConfigMap c /metadata/annotations/lynq.sh~1apply-start-time: "2026-01-01T00:00:00Z"}
  says: [ForceApply]

- name: a deleted object comes back
  spec: *forced
  scenario: "steps: [{delete: {kind: ConfigMap, name: c}}]"
  steps: [c created, c idle, c created]

- name: another applier conflicts unless it forces
  spec: *forced
  scenario: |
    steps:
      - {manager: argo, apply: &theirs {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {k: theirs}}}
      - {manager: argo, apply: *theirs, force: true}
  holds: {ConfigMap c /data/k: theirs}
  says: [".data.k is owned by lynq-operator"]

- name: merge keeps other keys and replaces lists
  spec: |
    services:
      - {id: s, nameTemplate: s, patchStrategy: merge, ignoreFields: [$.spec.type], spec: {apiVersion: v1, kind: Service, spec: {type: A, ports: [{port: 1}]}}}
  resources: &service |
    {apiVersion: v1, kind: Service, metadata: {name: s, labels: {their: label}}, spec: {type: B, ports: [{port: 2}]}, status: {conditions: []}}
  holds: {Service s /metadata/labels/their: label, Service s /spec: {type: B, ports: [{port: 1}]}, Service s /metadata/managedFields/0/manager: manager}
  says: [strategic merge]

- name: replace drops what is not ignored
  spec: |
    services:
      - {id: s, nameTemplate: s, patchStrategy: replace, ignoreFields: [$.spec.type], spec: {apiVersion: v1, kind: Service, spec: {type: A}}}
  resources: *service
  holds: {Service s /metadata/labels: null, Service s /spec: {type: B}, Service s /status: {conditions: []}}

- name: a paste without managedFields is unowned
  spec: |
    services: [{id: s, nameTemplate: s, spec: {apiVersion: v1, kind: Service, spec: {type: A}}}]
  resources: *service
  holds: {Service s /spec: {type: A, ports: [{port: 2}]}}
  says: [--show-managed-fields]

- name: Once writes an unmarked object one time
  spec: |
    services: [{id: s, nameTemplate: s, creationPolicy: Once, ignoreFields: [$.spec.type], spec: {apiVersion: v1, kind: Service, spec: {type: "A{{ .version }}"}}}]
  resources: *service
  scenario: "steps: [{values: {version: 2}}, {reconcile: {resync: true}}]"
  steps: [s applied, s idle, s unchanged]
  holds: {Service s /spec/type: A1}
  says: [not by existence]

- name: an inactive row deletes whoever's object has the name
  spec: |
    services: [{id: s, nameTemplate: s, spec: {apiVersion: v1, kind: Service}}]
  values: {activate: "no"}
  resources: *service
  holds: {Service s: null}

- name: an orphan is adopted again
  spec: |
    configMaps: [{id: c, nameTemplate: c, deletionPolicy: Retain, spec: {apiVersion: v1, kind: ConfigMap}}]
  scenario: "steps: [{deleteNode: true}, {reconcile: {}}, {values: {activate: yes}}]"
  steps: [c created, c orphaned, c idle, c idle, c applied]
  holds: {ConfigMap c /metadata/labels: {lynq.sh/node: acme-f, lynq.sh/node-namespace: default}}

- name: entries that leave the form
  spec: &leaving |
    configMaps:
      - {id: gone, nameTemplate: gone, spec: &map {apiVersion: v1, kind: ConfigMap}}
      - {id: kept, nameTemplate: kept, deletionPolicy: Retain, spec: *map}
      - {id: old, nameTemplate: same, spec: *map}
    horizontalPodAutoscalers: [{id: hpa, nameTemplate: hpa, spec: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}}]
  scenario: |
    steps:
      - entry: {id: gone, remove: true}
      - entry: {id: kept, remove: true}
      - entry: {id: hpa, remove: true}
      - entry: {id: old, merge: {id: new}}
  steps:
    - gone created kept created old created hpa created
    - kept idle old idle hpa idle
    - old idle hpa idle
    - old idle
    - new idle
    - gone deleted kept orphaned old deleted hpa idle new created
  holds:
    ConfigMap gone: null
    ConfigMap kept /metadata/annotations/lynq.sh~1orphaned-reason: RemovedFromTemplate
    HorizontalPodAutoscaler hpa /metadata/name: hpa
  says: [misses the kind HorizontalPodAutoscaler]

- name: what the clean-up missed goes with the node
  spec: *leaving
  scenario: "steps: [{entry: {id: hpa, remove: true}}, {reconcile: {}}, {deleteNode: true}]"
  holds: {HorizontalPodAutoscaler hpa: null, ConfigMap kept /metadata/labels: {lynq.sh/orphaned: "true"}}

- name: set reaches into lists, in the form and in the cluster
  form: "services: [{id: s, ignoreFields: ['$.spec.ports[0].name'], spec: {ports: [{port: 1, name: a}, {port: 2, name: b}, {port: 3}]}}]"
  scenario: |
    steps:
      - patch: {kind: Service, name: acme-s, set: {"$.spec.ports[?(@.port==1)].name": theirs}}
      - entry: {id: s, set: {"$.spec.ports[*].name": "v{{ .version }}"}}
      - entry: {id: s, set: {"$.spec.ports[2]": null}}
      - entry: {id: s, set: {$.spec.type: A}}
  holds: {Service acme-s /spec/ports: [{port: 1, name: theirs}, {port: 2, name: v1}]}
  says: [$.spec.type matches nothing]

- name: a refused change leaves the form as it was
  spec: *forced
  scenario: |
    steps:
      - entry: {id: c, merge: {ignoreFields: ["$["]}}
      - form: {kind: LynqForm, metadata: {name: f}, spec: {hubId: other}}
      - ready: cc
  steps: [c created, c idle, c idle, c idle, c unchanged]
  says: [invalid JSONPath, hubId cannot change, no entry "cc"]

- name: other namespaces are tracked by labels
  spec: |
    namespaces: [{id: ns, nameTemplate: "{{ .uid }}", spec: {apiVersion: v1, kind: Namespace, metadata: {labels: {a: b}}}}]
    secrets:
      - {id: s, nameTemplate: s, targetNamespace: "{{ .host }}", spec: {apiVersion: v1, kind: Secret, stringData: {port: "{{ 1 | int }}"}}}
  holds:
    Namespace acme /metadata/namespace: null
    Namespace acme /metadata/labels: &tracked {lynq.sh/node: acme-f, lynq.sh/node-namespace: default}
    Secret s /metadata/labels: *tracked
    Secret s /metadata/namespace: acme
    Secret s /data/port: MQ==
  says: [discards the labels]

- name: templates make no structure
  spec: |
    manifests:
      - {id: m, nameTemplate: m, spec: {apiVersion: a.example/v1, kind: M, "{{ .uid }}": [["{{ .uid }}"], "{{ 1.5 | float }}", "a{{ 1 | int }}"]}}
  holds: {"M m /{{ .uid }}": [["{{ .uid }}"], 1.5, a__LYNQ_TYPE_INT__1]}
  says: [prefix is left]

- name: a number needs int
  spec: |
    deployments: [{id: d, nameTemplate: d, spec: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: "{{ .version }}"}}}]
  steps: [d failed]
  says: [expected numeric, "| int"]

- name: a whole form's entry needs a name
  spec: "configMaps: [{id: c, spec: {apiVersion: v1, kind: ConfigMap}}]"
  steps: [c failed]

- name: a failing name stops the row
  spec: |
    configMaps: [{id: a, nameTemplate: a, spec: &map {apiVersion: v1, kind: ConfigMap}}, {id: b, nameTemplate: "{{ .host }}", spec: *map}]
  holds: {ConfigMap a: null}
  says: [nothing is written]

- name: Lynq's own wildcard would conflict
  spec: |
    configMaps: [{id: c, nameTemplate: c, ignoreFields: ["$.data.*"], spec: {apiVersion: v1, kind: ConfigMap, data: {a: one, b: one}}}]
  scenario: "steps: [{patch: {kind: ConfigMap, name: c, merge: {data: {b: two}}}}]"
  holds: {ConfigMap c /data: {a: one, b: two}}
  says: ["it would send one for data.b, and be stuck in a conflict", "both: $.data.a, $.data.b"]

- name: paths that do not do what was meant
  spec: |
    services:
      - id: s
        nameTemplate: s
        ignoreFields: [$.spec.typ, "$.spec.ports[?(@.port==2)]", $.spec.clusterIP]
        spec: {apiVersion: v1, kind: Service, spec: {type: A, clusterIP: c}}
  resources: *service
  says: [nearest path that matches is $.spec.type, ends in a filter, never added]

- name: a fragment that starts at spec
  form: "spec: {configMaps: [{id: c, spec: {data: {a: '{{ .hubId }}/{{ .templateRef }}'}}}]}"
  holds: {ConfigMap acme-c /data/a: hub/form}
  says: [fragment]

- name: a fragment's spec beside its metadata
  form: "deployments: [{id: w, spec: {metadata: {labels: {a: b}}, replicas: 2}}]"
  holds: {Deployment acme-w /spec/replicas: 2, Deployment acme-w /metadata/labels/a: b}

- name: steps that name the form and the node as objects
  form: "configMaps: [{id: c, spec: {data: {k: a}}}]"
  scenario: |
    steps:
      - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: acme-c}, data: {k: theirs}}
      - apply: {apiVersion: operator.lynq.sh/v1, kind: LynqForm, metadata: {name: form}, spec: {configMaps: [{id: c, deletionPolicy: Retain}]}}
      - patch: {kind: LynqForm, name: form, merge: {spec: {secrets: [{id: s, deletionPolicy: Retain}]}}}
      - delete: {kind: LynqNode, name: other}
      - reconcile: {}
      - delete: {kind: LynqNode, name: acme-form}
  holds: {ConfigMap acme-c /data/k: theirs, Secret acme-s /metadata/annotations/lynq.sh~1orphaned-reason: LynqNodeDeleted}
  says: ["its node is acme-form, not other"]

- name: a pasted form among other things
  form: "```yaml\r\nkind: Service\r\n---\r\nconfigMaps:\r\n- id: c\r\n  ignoreField: []\r\n```\r\n"
  steps: [c created]
  says: [belong with the resources, did you mean ignoreFields]

- {name: no form, form: "haproxyConfig: {}", error: "form:1:1", says: [haplab render]}
- {name: empty hubId, form: "hubId: ''", error: "form:1:8"}
- {name: policy case, form: "jobs:\n- {id: a, conflictPolicy: force}", error: "form:2:27", says: [did you mean Force]}
- {name: timeout range, form: "jobs:\n- {id: a, timeoutSeconds: 0}", error: "form:2:27", says: [1 to 3600]}
- {name: no kind, spec: "jobs: [{id: a, spec: {}}]", error: "form:5:18", says: ["kind: Job"]}
- {name: repeated id, form: "jobs: [{id: a}]\nsecrets: [{id: a}]", error: "form:1:13", says: [duplicate id "a"]}
- {name: unknown dependency, form: "jobs: [{id: web, dependIds: [wbe]}]", error: "form:1:30", says: [did you mean web]}
- {name: self dependency, form: "jobs: [{id: a, dependIds: [a]}]", error: "form:1:28", says: [circular]}
- {name: path without a root, form: "jobs:\n- id: a\n  ignoreFields:\n  - spec.a", error: "form:4:5", says: [Lynq itself, Write $.spec.a]}
- {name: environment, form: "jobs:\n- {id: a, spec: {a: '{{ env `HOME` }}'}}", error: "form:2:25", says: [refused]}
- {name: endless loop, form: "jobs:\n- {id: a, spec: {a: '{{ range 99999999999 }}{{ end }}'}}", error: "form:2:22", says: [step limit]}
- {name: unknown step, form: "jobs: []", scenario: "steps: [{reconcle: {}}]", error: "scenario:1:10", says: [did you mean reconcile]}
- {name: time goes back, form: "jobs: []", scenario: "steps: [{reconcile: {}}, {at: 1s, reconcile: {}}]", error: "scenario:1:31"}
- {name: nameless object, form: "jobs: []", resources: "{apiVersion: v1, kind: Secret}", error: "live:1:1"}

- name: a path that waits for its field is not called useless
  form: "configMaps: [{id: c, ignoreFields: [$.data.later, $.data.never], spec: {data: {a: b}}}]"
  scenario: "steps: [{patch: {kind: ConfigMap, name: acme-c, merge: {data: {later: x}}}}]"
  says: [$.data.never matches nothing]
  omits: [$.data.later matches nothing]

- name: a filter that the live item has stopped matching
  form: "services: [{id: s, ignoreFields: [\"$.spec.ports[?(@.name=='a')].name\"], spec: {ports: [{port: 1, name: a}]}}]"
  scenario: 'steps: [{patch: {kind: Service, name: acme-s, set: {"$.spec.ports[0].name": b}}}]'
  says: ["selects $.spec.ports[0].name in the template, but not in the live object"]

- name: stringData defeats a path into a Secret
  form: "secrets: [{id: s, ignoreFields: [$.data.password, $.data.other], spec: {stringData: {password: initial}}}]"
  resources: "{apiVersion: v1, kind: Secret, metadata: {name: acme-s, namespace: default}, data: {password: YQ==, other: Yg==}}"
  holds: {Secret acme-s /data/password: aW5pdGlhbA==, Secret acme-s /data/other: Yg==, Secret acme-s /stringData: null}
  says: ["$.data.password does not keep password", Ignore $.stringData.password instead]
  omits: [$.data.other does not]

- name: a path into stringData keeps the value
  form: "secrets: [{id: s, ignoreFields: [$.stringData.password], spec: {stringData: {password: initial, user: me}}}]"
  scenario: "steps: [{patch: {kind: Secret, name: acme-s, merge: {stringData: {password: a}}}}, {reconcile: {resync: true}}]"
  holds: {Secret acme-s /data/password: YQ==, Secret acme-s /data/user: bWU=}

- name: a server refuses names, namespaces and labels
  spec: |
    configMaps:
      - {id: a, nameTemplate: "{{ .uid | upper }}-web", spec: {apiVersion: v1, kind: ConfigMap}}
      - {id: b, nameTemplate: b, labelsTemplate: {plan: two words}, spec: {apiVersion: v1, kind: ConfigMap}}
      - {id: c, nameTemplate: c, targetNamespace: a.b, spec: {apiVersion: v1, kind: ConfigMap}}
      - {id: d, nameTemplate: 1.a, spec: {apiVersion: v1, kind: ConfigMap}}
    manifests:
      - {id: e, nameTemplate: 1a, spec: {apiVersion: v1, kind: Service}}
      - {id: f, nameTemplate: "A:b", spec: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}}
  steps: ["a failed b failed c failed d created e failed f created"]
  says: ['refuses the name "ACME-web"', 'refuses the label value "two words"', 'refuses the namespace "a.b"', beginning with a letter]

- name: every unknown field is named, in order
  form: "services: [{id: s, spec: {zz: 1, bb: 1, mm: 1, aa: 1}}]"
  says: [".spec.aa: field not declared in schema; .spec.bb: field not declared in schema; .spec.mm: field not declared in schema; .spec.zz"]

- name: a quantity is stored in its own form, and conflicts in any other
  form: "persistentVolumeClaims: [{id: p, spec: {resources: {requests: {storage: 1024Mi}}}}]"
  scenario: |
    steps:
      - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: acme-p}, spec: {resources: {requests: {storage: 1Gi}}}}
        manager: other
      - reconcile: {resync: true}
  steps: [p created, p idle, p conflict]
  holds: {PersistentVolumeClaim acme-p /spec/resources/requests/storage: 1Gi}

- name: what is no quantity is refused
  form: "persistentVolumeClaims: [{id: p, spec: {resources: {requests: {storage: 1GB}, limits: {storage: '1e999999999'}}}}]"
  steps: [p failed]
  says: ['.spec.resources.requests.storage: "1GB" is no quantity', '"1e999999999" is no quantity']

- name: managedFields show which lists of a custom resource merge
  form: "manifests: [{id: m, nameTemplate: m, spec: {apiVersion: a.example/v1, kind: M, spec: {items: [{n1: a}], tags: [x], whole: [1]}}}]"
  resources: |
    apiVersion: a.example/v1
    kind: M
    metadata:
      name: m
      managedFields:
        - {manager: other, operation: Apply, fieldsV1: {f:spec: {f:items: {'k:{"n1":"b"}': {.: {}, f:n1: {}}}, f:tags: {'v:"z"': {}}}}}
    spec: {items: [{n1: b}], tags: [z], whole: [2, 3]}
  holds: {M m /spec: {items: [{n1: b}, {n1: a}], tags: [z, x], whole: [1]}}

- name: a live object of another version
  form: "horizontalPodAutoscalers: [{id: h, spec: {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 1}}}]"
  resources: "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: acme-h}}"
  says: ["is given as autoscaling/v2, and the form writes autoscaling/v1"]

- name: a conflict over a field that was never ignored
  form: "deployments: [{id: d, spec: {replicas: 1}}]"
  scenario: "steps: [{patch: {kind: Deployment, name: acme-d, merge: {spec: {replicas: 5}}}, subresource: scale}, {reconcile: {resync: true}}]"
  steps: [d created, d idle, d conflict]
  omits: [taking a path off]

- name: a value that the row lacks is written as text
  form: |
    configMaps: [{id: c, nameTemplate: 'c-{{ index . "plan" }}', spec: {}}]
  says: [gives the text <no value>]

- name: a name that is a number
  form: "configMaps: [{id: c, nameTemplate: '{{ 3 | int }}', spec: {}}]"
  says: [its name is no string]
