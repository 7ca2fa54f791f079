# Rules that only an unusual input reaches, and the warnings that keep a dropped value from going unnoticed.

- name: json-orders-integer-keys-as-text
  template: '{{ toJSON(map[int]int{2: 1, 10: 2}) }}'
  want: '{"10":2,"2":1}'
  basis: documented

- name: a-collection-is-no-version
  template: '{{ semver_gte(extraContext, "3.1") }} {{ semver_gte("3.2", []int{3}) }}'
  want: false false
  basis: documented

- name: own-lines-with-inherited-context
  template: '{% x := 1 %}[{{ on_own_lines(render_glob "a*" inherit_context) }}]'
  snippets: {a1: '{{ x }}', a2: '', a3: '{{ x + 1 }}'}
  want: "[\n1\n2]"
  basis: documented

- name: first-seen-keeps-its-keys-in-shared
  template: '{% shared.ComputeIfAbsent("p_80", func() any { return 1 }) %}{{ first_seen("p", 80) }} {{ first_seen("q") }} {{ shared.Get("q") }}'
  want: false true true
  basis: documented

- name: declarations-are-compared-with-their-defaults
  template: '{{ http.Fetch("http://u.example/", map[string]any{"retries": 0, "timeout": "30s"}) }}{{ http.Fetch("http://u.example/") }}ok'
  want: ok
  basis: documented

- name: two-names-that-sanitise-alike-clash
  template: '{% fileRegistry.Register("cert", "a.b.pem", "1") %}{% fileRegistry.Register("cert", "a_b.pem", "2") %}'
  error: render
  at: "fileRegistry.Register(\"c"
  mentions: [a_b.pem]
  basis: documented

- name: only-the-indent-pattern-keeps-a-carriage-return
  template: x
  spec:
    maps:
      kept:
        template: "  a\r\nb\r\n"
        postProcessing: [{type: regex_replace, params: {pattern: '^[ ]+', replace: ' '}}]
      lost:
        template: "a\r\nb\r\n"
        postProcessing: [{type: regex_replace, params: {pattern: z, replace: ''}}]
  files: {maps/kept: " a\r\nb\r\n", maps/lost: "a\nb\n"}
  basis: documented

- name: place-in-a-folded-scalar
  config: |
    haproxyConfig:
      template: >
        a
        é {{ nope }}
  error: compile
  mentions: ["undefined: nope"]
  line: 4
  column: 10
  basis: documented

- name: place-after-escapes-in-a-fenced-paste
  config: |
    ```yaml
      haproxyConfig:
        template: "a\n\u00e9 {{ nope }}"
    ```
  error: compile
  mentions: ["undefined: nope"]
  line: 3
  column: 29
  basis: documented

- name: context-numbers-that-lose-digits
  config: |
    haproxyConfig:
      template: '{{ extraContext.version }} {{ extraContext.id }}'
    templatingSettings:
      extraContext: {version: 3.10, id: 9007199254740993}
  want: 3.1 9007199254740992
  warns: ['"3.10"', '"9007199254740993"']
  basis: documented

- name: repeated-label-keeps-its-last-value
  template: &names '{% for o in s %}[{{ dig(o, "metadata", "name") }}]{% end %}'
  spec:
    watchedResources:
      s: {apiVersion: v1, resources: secrets, indexBy: [metadata.name], labelSelector: 'app=b,app=a'}
  resources: |
    {apiVersion: v1, kind: Secret, metadata: {name: a, labels: {app: a}}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: b, labels: {app: b}}}
  want: '[a]'
  basis: documented

- name: object-without-a-type-is-reported
  template: *names
  spec: &secrets
    watchedResources:
      s: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}
  resources: |
    {kind: Secret, metadata: {name: a}}
    ---
    {metadata: {name: b}}
  want: ''
  warns: ['"a" has no apiVersion,', '"b" has no apiVersion and no kind']
  basis: documented

- name: store-emptied-by-another-version-is-reported
  template: *names
  spec: *secrets
  resources: '{apiVersion: v1beta1, kind: Secret, metadata: {name: a}}'
  want: ''
  warns: ['it is v1beta1, the watch takes v1']
  basis: documented

- name: string-data-stays-where-it-is
  template: '{{ dig(s[0], "data") == nil }}'
  spec: *secrets
  resources: '{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {k: v}}'
  want: 'true'
  warns: [stringData]
  basis: documented

- name: kubectl-describe-is-recognised
  template: x
  resources: |
    Name:         web
    Labels:       <none>
  warns: [kubectl describe, -o yaml]
  basis: documented

- name: kubectl-describe-that-is-no-yaml
  template: x
  resources: |
    Name:         web
    Annotations:  team: blue
  error: resources
  at: ": blue"
  mentions: [kubectl describe]
  basis: documented

- name: one-indented-key-is-a-mistake
  template: x
  resources: |
    apiVersion: v1
      kind: Secret
    metadata: {name: a}
  error: resources
  mentions: ["this key continues the value above it: check its"]
  line: 2
  basis: documented

- name: reference-error-names-the-schema-file
  template: x
  spec: *secrets
  schemas:
    own.yaml: |
      type: object
      x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Secret}]
      properties: {data: {$ref: '#/components/schemas/Data'}}
  error: config
  at: "type: object"
  mentions: [own.yaml, $ref]
  basis: documented

- name: empty-timeline-has-its-lists
  template: x
  scenario: 'until: 1s'
  result: {/steps: [], /events: [], /metrics/haptic_http_content_rejected_total: 0}
  basis: documented

- name: deployment-of-an-invalid-output-says-so
  template: no-such-section
  scenario: 'until: 1s'
  result:
    /timeline/deployments/0/sentence: 'HAProxy takes the output of render #1, though a real HAProxy would refuse what the check objects to'
  basis: documented
