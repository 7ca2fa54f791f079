# Forms

- name: stream with other kinds
  config: |
    kind: ConfigMap
    ---
    apiVersion: haproxy-haptic.org/v1alpha1
    kind: HAProxyTemplateConfig
    metadata: {name: edge}
    spec: {haproxyConfig: {template: a}}
  spec: {haproxyConfig.template: a}
  says:
  - "c:1:1: info: Kubernetes resources (ConfigMap) in the config are skipped"
  - "c:4:7: info: a cluster would refuse this config, which lacks spec.podSelector.matchLabels and an entry in spec.watchedResources"
- name: API list whose items have no kind
  config: |
    {"apiVersion": "haproxy-haptic.org/v1alpha1", "kind": "HAProxyTemplateConfigList", "items": [{"metadata": {"name": "a"}, "spec": {
      "haproxyConfig": {"template": "a"}, "podSelector": {"matchLabels": {"a": "b"}},
      "watchedResources": {"pods": {"apiVersion": "v1", "resources": "pods", "indexBy": ["metadata.name"]}}}}]}
  spec: {haproxyConfig.template: a}
- name: fragment with a field beside spec
  config: "spec: {haproxyConfig: {template: a}}\nmaps: {}"
  says: ['c:2:1: warning: unknown key "maps" is ignored; it belongs at the top of the spec']
- name: library alone
  config: "kind: HAProxyTemplateLibrary\nspec: {revision: a, haproxyConfig: {template: b}}"
  spec: {haproxyConfig.template: b, revision: null}
- name: retired kind
  config: "haproxyConfig: {template: a}\n---\nkind: HAProxyValidationTests"
  says: ["c:3:7: the kind HAProxyValidationTests is retired"]
- name: misspelt kind
  config: "kind: HaproxyTemplateConfig"
  says: ['c:1:7: unknown kind "HaproxyTemplateConfig"; did you mean']
  fix: HAProxyTemplateConfig
- name: resources in place of the config
  config: "kind: Service\n---\nkind: Ingress"
  says: ["c:1:1: this input holds Kubernetes resources (Service, Ingress) but no HAProxyTemplateConfig"]
- name: keyed resources in place of the config
  config: "services: [{metadata: {name: a}}]"
  says: ["c:1:1: this input holds Kubernetes resources but no"]
- name: HAProxy text in place of the config
  config: "global\n  maxconn 10\n"
  says: ["c:1:1: this is a template or an HAProxy configuration"]
- name: template in place of the config
  config: "{% for i := range 3 %}\n{% end %}"
  says: ["c:1:1: this is a template or an HAProxy configuration"]
- name: nothing
  config: ""
  says: ["c:1:1: haproxyConfig.template is required"]
- name: a broken document hides nothing and causes nothing
  config: "haproxyConfig: [\n---\nmaps: {a: {template: 1}}\ntemplateSnippets: {a: {template: a, requires: [pods]}}"
  says: ["c:1:16: this [ is never closed", 'c:3:22: maps.a.template must be a string, but is the number 1: write "1"']

# Merging

- name: bare files blend
  config: |
    haproxyConfig: {template: a, postProcessing: [{type: template, params: {source: s}}]}
    watchedResources: {pods: {apiVersion: v1, resources: pods, indexBy: [a, b]}}
    maps: {kept: {template: k}, dropped: {template: d}}
    files: {kept: {template: k}}
    validationTests: {_global: {fixtures: {pods: [{a: 1}]}, httpResources: [{url: a}], extraContext: {a: 1}}}
    ---
    haproxyConfig: {template: b}
    watchedResources: {pods: {indexBy: [c]}}
    maps: {dropped: null}
    files:
    validationTests: {_global: {fixtures: {pods: [{a: 2}]}, httpResources: [{url: b}], extraContext: {a: 2}}}
  spec:
    haproxyConfig: {template: b, postProcessing: [{type: template, params: {source: s}}]}
    watchedResources.pods: {apiVersion: v1, resources: pods, indexBy: [c]}
    maps: {kept: {template: k}, dropped: null}
    files.kept.template: k
    validationTests._global: {fixtures: {pods: [{a: 1}, {a: 2}]}, httpResources: [{url: a}, {url: b}], extraContext: {a: 2}}
- name: references decide the order, and the config replaces entries
  config: |
    libraryRefs: [{name: one, revision: a}, {name: two, revision: b}]
    haproxyConfig: {template: own}
    ---
    {kind: HAProxyTemplateLibrary, metadata: {name: two}, spec: {revision: b, templatingSettings: {extraContext: {a: {b: 2}}}}}
    ---
    kind: HAProxyTemplateLibrary
    metadata: {name: one}
    spec:
      revision: a
      haproxyConfig: {template: a, postProcessing: [{type: template, params: {source: s}}]}
      templatingSettings: {extraContext: {a: {b: 1, c: 1}}}
    ---
    {kind: HAProxyTemplateLibrary, metadata: {name: idle}, spec: {revision: c, maps: {m: {template: m}}}}
  spec: {haproxyConfig: {template: own}, templatingSettings.extraContext.a: {b: 2, c: 1}, maps: null}
  says: ['c:13:8: warning: the library "idle" is not used']
- name: libraries clash
  config: |
    kind: HAProxyTemplateLibrary
    metadata: {name: one}
    spec: {revision: a, maps: {m: {template: a}}, validationTests: {t: {assertions: [{}]}, _global: {extraContext: {a: 1, b: 1}}}}
    ---
    kind: HAProxyTemplateLibrary
    metadata: {name: two}
    spec: {revision: b, maps: {m: {template: a}}, watchedResources: {}}
    ---
    libraryRefs: [{name: one, revision: a}, {name: two, revision: c}]
    haproxyConfig: {template: a}
    validationTests: {t: {assertions: [{}]}, _global: {extraContext: {a: 1, b: 2}}}
  says:
  - 'c:7:47: the library "two" cannot carry watchedResources'
  - 'c:7:28: maps.m is defined by HAProxyTemplateLibrary "one" (c:3:28) and again by HAProxyTemplateLibrary "two"'
  - 'c:9:63: libraryRefs[1] asks for revision "c" of the library "two", which is at revision "b"'
  - 'c:11:19: validationTests.t is defined by HAProxyTemplateLibrary "one" (c:3:65) and again by the config'
  - 'c:11:76: validationTests._global has two different values for "b"'
- name: references that lead nowhere
  config: "libraryRefs: [{name: a}, {name: b, revision: r}]"
  says: ["c:1:15: libraryRefs[0] needs both", 'c:1:33: libraryRefs[1]: the input has no HAProxyTemplateLibrary named "b"']

# Helm values

- name: values come last and become settings
  config: |
    replicas: 2
    haproxyVersion: "3.2"
    ingressClass: {name: edge}
    controller: {defaultSSLCertificate: {secretName: tls}, config: {haproxyConfig: {template: values}}}
    ---
    haproxyConfig: {template: library}
    watchedResources:
      ingresses: {apiVersion: a/v1, resources: ingresses, indexBy: [a]}
      gateways: {apiVersion: a/v1, resources: gateways, indexBy: [a]}
  spec:
    haproxyConfig.template: values
    watchedResources.ingresses.fieldSelector: spec.ingressClassName=edge
    watchedResources.gateways.fieldSelector: spec.gatewayClassName=haproxy
    templatingSettings.extraContext: {default_ssl_cert_name: tls, default_ssl_cert_namespace: default, haproxyVersion: "3.2"}
  says: ["c:1:1: info: as in the Helm chart, gatewayClass.name defaults to haproxy"]
- name: values pick and order the chart's files
  files:
  - {name: lib/haproxy-ingress.yaml, text: "haproxyConfig: {template: later}"}
  - {name: lib/base.yaml, text: "haproxyConfig: {template: base}"}
  - {name: lib/ssl.yaml, text: "maps: {a: {template: a}}"}
  - {name: lib/path-regex-last.yaml, text: "files: {a: {template: a}}"}
  - {name: v, text: "controller: {templateLibraries: {ssl: {enabled: false}, haproxyIngress: {enabled: true}, gateway: {enabled: true}}}"}
  spec: {haproxyConfig.template: later, maps: null, files: null}
  says: ['v:1:90: info: haplab does not carry the chart''s libraries: to use "gateway"']
- name: values alone
  config: "controller: {config: {maps: {}}}"
  says: ["c:1:1: haproxyConfig.template is required: these Helm values have none"]

# Rendered output

- name: a merged spec keeps libraryRefs and revision, which mean nothing
  config: "{haproxyConfig: {template: a}, libraryRefs: [{name: base, revision: '1'}], revision: base-1}"
  spec: {haproxyConfig.template: a, revision: null}
- name: a config without any of its libraries
  config: |
    kind: HAProxyTemplateConfig
    spec:
      libraryRefs: [{name: base, revision: "1"}, {name: ssl, revision: "1"}]
  says: ['c:3:24: libraryRefs[0]: the input has no HAProxyTemplateLibrary named "base", nor any other. A config needs its libraries: `kubectl get htplcfg,htpllib']
- name: beside rendered output only written values count
  files:
  - name: out
    text: &rendered |
      apiVersion: haproxy-haptic.org/v1alpha1
      kind: HAProxyTemplateConfig
      metadata: {name: c, namespace: edge}
      spec:
        podSelector: {matchLabels: {a: b}}
        libraryRefs: [{name: c-ssl, revision: "1"}]
        watchedResources:
          ingresses: {apiVersion: a/v1, resources: ingresses, indexBy: [a], fieldSelector: spec.ingressClassName=haptic}
        templatingSettings: {extraContext: {tls: {defaultCertificate: {name: default-ssl-cert, namespace: edge}}}}
      ---
      apiVersion: haproxy-haptic.org/v1alpha1
      kind: HAProxyTemplateLibrary
      metadata: {name: c-ssl, namespace: edge, labels: {haproxy-haptic.org/template-library: ssl}}
      spec: {revision: "1", haproxyConfig: {template: edge}}
  - {name: v, text: "controller: {config: {maps: {a: {template: a}}}}"}
  spec:
    watchedResources.ingresses.fieldSelector: spec.ingressClassName=haptic
    templatingSettings.extraContext: {tls: {defaultCertificate: {name: default-ssl-cert, namespace: edge}}}
    maps.a.template: a
- name: beside rendered output a value is applied or said to be ignored
  files:
  - {name: out, text: *rendered}
  - name: v
    text: |
      USER-SUPPLIED VALUES:
      defaultSSLCertificate: {secretName: wild}
      ingressClass: {name: inner}
      haproxy: {ports: {http: 81}}
      controller:
        templateLibraries: {ssl: {enabled: true}, gateway: {enabled: false}, nginxIngress: {enabled: true}}
  spec:
    watchedResources.ingresses.fieldSelector: spec.ingressClassName=inner
    templatingSettings.extraContext.tls.defaultCertificate: {name: wild, namespace: edge}
  says:
  - "v:4:19: info: some values (haproxy.ports.http) are ignored on rendered output"
  - "v:6:96: warning: controller.templateLibraries.nginxIngress.enabled is ignored on rendered output"
- name: a HelmRelease among the configs is values
  files:
  - {name: out, text: *rendered}
  - {name: v, text: "{kind: HelmRelease, metadata: {name: haptic}, spec: {values: {ingressClass: {name: flux}}}}"}
  spec: {watchedResources.ingresses.fieldSelector: spec.ingressClassName=flux}
- name: of two installs one is chosen, with its own libraries
  config: |
    kind: List
    items:
    - {kind: HAProxyTemplateConfig, metadata: {name: c, namespace: a}, spec: {libraryRefs: [{name: base, revision: a}]}}
    - {kind: HAProxyTemplateConfig, metadata: {name: c, namespace: b}, spec: {libraryRefs: [{name: base, revision: b}], maps: {m: {template: b}}}}
    - {kind: HAProxyTemplateLibrary, metadata: {name: base, namespace: a}, spec: {revision: a, haproxyConfig: {template: a}}}
    - {kind: HAProxyTemplateLibrary, metadata: {name: base, namespace: b}, spec: {revision: b, haproxyConfig: {template: b}}}
  spec: {haproxyConfig.template: a, maps: null}
  says: ["c:3:50: warning: the input holds several installs: a/c is used, and not b/c. The namespace", "c:3:10: info: a cluster would refuse"]
- name: an archive
  config: "\x1f\x8b\x08"
  says: ["c: this is a gzip archive, such as a Helm chart's .tgz"]

# Fields

- name: unknown keys
  config: |
    haproxyConfig: {template: a, postprocessing: []}
    extraContext: {}
    snippets: {}
    _anchors: [a]
    templateSnippets: {_shared: &a text, _real: {template: *a, _note: a}}
  says:
  - 'c:1:30: warning: unknown key "postprocessing" in haproxyConfig is ignored; did you mean "postProcessing"?'
  - 'c:2:1: warning: unknown key "extraContext" is ignored; it belongs in templatingSettings'
  - 'c:3:1: warning: unknown key "snippets" is ignored; did you mean "templateSnippets"?'
  fix: postProcessing
- name: wrong types
  config: |
    watchedResourcesIgnoreFields: a, b
    haproxyConfig: global
    maps: {a: {template: a, ordered: "true"}}
    libraryRefs: {name: a}
    logging: {level: 3}
  says:
  - "c:1:31: watchedResourcesIgnoreFields must be a list of strings"
  - 'c:2:16: haproxyConfig must be a mapping, but is the string "global": put the text under a `template:` key'
  - "c:3:34: maps.a.ordered must be true or false"
  - "c:4:1: libraryRefs must be a list, but is a mapping: begin each item with a dash"
  - "c:5:18: warning: logging.level must be a string"
  fix: "['a', 'b']"
- name: settings
  config: "haproxyConfig: {template: a}\ntemplatingSettings: {extraContext: {a: [off, true]},\n  engine: gonja}"
  says: ["c:2:41: warning: an unquoted off is the boolean false", 'c:3:11: templatingSettings.engine is "gonja"']
  fix: '"off"'
- name: post-processors
  config: |
    haproxyConfig:
      template: a
      postProcessing:
      - {type: regex_replace, params: {pattern: a, replace: ""}}
      - {type: regex_replace, params: {pattern: a}}
      - {type: regex_replace, params: {pattern: (, replace: a}}
      - {type: template}
      - {type: regex-replace}
      - {}
  says:
  - "c:5:12: haproxyConfig.postProcessing[1]: regex_replace needs"
  - "c:6:45: haproxyConfig.postProcessing[2].params.pattern is not a valid RE2 pattern"
  - "c:7:12: haproxyConfig.postProcessing[3]: a template step needs params.source"
  - 'c:8:12: haproxyConfig.postProcessing[4]: unknown post-processor type "regex-replace"'
  - "c:9:5: haproxyConfig.postProcessing[5] needs a type"
- name: snippets
  config: |
    haproxyConfig: {template: a}
    templateSnippets:
      a: {template: a, requires: [pods]}
      b: {template: b, incremental: {source: pods}}
      c: {}
  says:
  - 'c:3:31: templateSnippets.a.requires names "pods"'
  - 'c:4:42: templateSnippets.b.incremental.source names "pods", which is not a key of watchedResources'
  - "c:5:3: warning: templateSnippets.c has no template"
- name: watches
  config: |
    haproxyConfig: {template: a}
    _pods: &p {apiVersion: v1, resources: pods, indexBy: [metadata.namespace]}
    watchedResources:
      a: {}
      b: {<<: *p, apiVersions: [v1]}
      c: {<<: *p, apiVersion: a/b/c}
      d: {<<: *p, resources: Pod}
      e: {<<: *p, indexBy: [""]}
      f: {<<: *p, labelSelector: {matchLabels: {a: b}}}
      g: {<<: *p, store: lazy}
      h: {<<: *p, namespaces: []}
      i: {<<: *p, namespaces: [a, a, B]}
      j: {<<: *p, namespaces: [a], indexBy: [metadata.name]}
      k: {<<: *p, namespacesSetting: a}
      l: {<<: *p, debounceInterval: fast, namespaceSelector: {}, statusPatch: true}
  says:
  - "c:4:3: watchedResources.a needs apiVersion"
  - "c:4:3: watchedResources.a.resources is required"
  - "c:4:3: watchedResources.a.indexBy needs at least one path"
  - "c:5:15: watchedResources.b has both"
  - 'c:6:27: watchedResources.c.apiVersion has "a/b/c"'
  - 'c:7:26: watchedResources.d.resources is "Pod"'
  - "c:8:25: watchedResources.e.indexBy[0] is empty"
  - "c:9:15: watchedResources.f.labelSelector must be a string, but is a mapping"
  - 'c:10:22: watchedResources.g.store is "lazy"'
  - "c:11:15: watchedResources.h.namespaces is empty"
  - 'c:12:31: watchedResources.i.namespaces has "a" twice'
  - 'c:12:34: watchedResources.i.namespaces has "B"'
  - "c:13:42: watchedResources.j has namespaces, so its indexBy must begin"
  - "c:14:15: watchedResources.k.namespacesSetting needs namespaces"
  - 'c:15:33: warning: watchedResources.l.debounceInterval is "fast"'
- name: tests
  config: |
    haproxyConfig: {template: a}
    validationTests:
      _global: {useDeploymentWatchScopes: true}
      a: {description: none}
      b: {assertions: [{type: match_count, expected: 2}]}
      c: {assertions: [{}], httpResources: [{content: a}], requiresFields: [a.b]}
  says:
  - "c:3:39: validationTests._global cannot set useDeploymentWatchScopes"
  - "c:4:3: validationTests.a needs at least one"
  - "c:5:50: validationTests.b.assertions[0].expected must be a string"
  - "c:6:41: validationTests.c.httpResources[0] needs a url"
  - 'c:6:73: validationTests.c.requiresFields has "a.b"'
