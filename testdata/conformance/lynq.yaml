# Lynq conformance cases.
# form: a LynqForm. values: one row. resources: the live objects before the reconcile.
# objects: the cluster after ONE reconcile; only the listed JSON pointers are checked.
# error: config means the form is refused, with each of `mentions` in the message.
# basis: documented (Lynq's documentation promises it) or lynq-run (what Lynq's own code does).

- name: creation-applies-ignored-fields-too
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web-app
          creationPolicy: WhenNeeded
          ignoreFields:
            - "$.spec.replicas"
            - "$.spec.template.spec.containers[0].resources"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: "{{ .uid }}-web"
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      resources:
                        limits: {memory: 2Gi}
  values: {uid: acme, version: '1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 3
        "/spec/template/spec/containers/0/image": "nginx:1.20"
        "/spec/template/spec/containers/0/resources/limits/memory": "2Gi"
  basis: documented

- name: hpa-replicas-kept-while-image-syncs
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kube-controller-manager
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 5
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

# Leaving the field out of the apply, instead of copying it, would lose the 3.
- name: ignored-field-kept-when-lynq-is-its-only-owner
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 7
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 3
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

- name: default-policy-syncs-every-field
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 7
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 7
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

- name: nested-object-kept
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.securityContext"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  securityContext: {runAsUser: 1000, fsGroup: 2000}
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:securityContext': {'f:runAsUser': {}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          securityContext: {runAsUser: 4242}
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/securityContext/runAsUser": 4242
        "/spec/template/spec/containers/0/image": "nginx:1.21"
      absent: ["/spec/template/spec/securityContext/fsGroup"]
  basis: documented

- name: ignored-image-does-not-follow-the-template
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[0].image"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      env:
                        - {name: MODE, value: new}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: nginx:1.20
              env:
                - {name: MODE, value: old}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "nginx:1.20"
        "/spec/template/spec/containers/0/env/0/value": "new"
  basis: documented

- name: index-selects-one-container-and-one-init-container
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[1].resources"
            - "$.spec.template.spec.initContainers[0].resources"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  initContainers:
                    - name: setup
                      image: busybox:1.37
                      resources:
                        limits: {memory: 32Mi}
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      resources:
                        limits: {memory: 2Gi}
                    - name: sidecar
                      image: sidecar:stable
                      resources:
                        limits: {memory: 64Mi}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:initContainers': {'k:{"name":"setup"}': {.: {}, 'f:name': {}, 'f:image': {}}}, 'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}, 'f:resources': {'f:limits': {'f:memory': {}}}}, 'k:{"name":"sidecar"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:initContainers': {'k:{"name":"setup"}': {'f:resources': {'f:limits': {'f:memory': {}}}}}, 'f:containers': {'k:{"name":"sidecar"}': {'f:resources': {'f:limits': {'f:memory': {}}}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          initContainers:
            - name: setup
              image: busybox:1.36
              resources:
                limits: {memory: 96Mi}
          containers:
            - name: app
              image: nginx:1.20
              resources:
                limits: {memory: 1Gi}
            - name: sidecar
              image: sidecar:stable
              resources:
                limits: {memory: 256Mi}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/resources/limits/memory": "2Gi"
        "/spec/template/spec/containers/1/resources/limits/memory": "256Mi"
        "/spec/template/spec/initContainers/0/resources/limits/memory": "96Mi"
        "/spec/template/spec/initContainers/0/image": "busybox:1.37"
  basis: documented

- name: manual-resource-tuning-kept
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[0].resources"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "backend:{{ .version }}"
                      resources:
                        limits: {memory: 2Gi}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:resources': {'f:limits': {'f:memory': {}}, 'f:requests': {'f:memory': {}}}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: backend:1.20
              resources:
                limits: {memory: 4Gi}
                requests: {memory: 1Gi}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "backend:1.21"
        "/spec/template/spec/containers/0/resources/limits/memory": "4Gi"
        "/spec/template/spec/containers/0/resources/requests/memory": "1Gi"
  basis: documented

- name: different-ignores-per-container
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[0].resources"
            - "$.spec.template.spec.containers[1].image"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: app:latest
                      resources:
                        limits: {memory: 1Gi}
                    - name: sidecar
                      image: sidecar:stable
                      resources:
                        limits: {memory: 128Mi}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}, 'k:{"name":"sidecar"}': {.: {}, 'f:name': {}, 'f:resources': {'f:limits': {'f:memory': {}}}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:resources': {'f:limits': {'f:memory': {}}}}, 'k:{"name":"sidecar"}': {'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: app:old
              resources:
                limits: {memory: 3Gi}
            - name: sidecar
              image: sidecar:hotfix
              resources:
                limits: {memory: 64Mi}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "app:latest"
        "/spec/template/spec/containers/0/resources/limits/memory": "3Gi"
        "/spec/template/spec/containers/1/image": "sidecar:hotfix"
        "/spec/template/spec/containers/1/resources/limits/memory": "128Mi"
  basis: documented

- name: wildcard-keeps-equal-images-and-env
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[*].image"
            - "$.spec.template.spec.containers[*].env"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 4
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      env:
                        - {name: LOG, value: info}
                    - name: sidecar
                      image: "nginx:{{ .version }}"
                      env:
                        - {name: LOG, value: info}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:env': {'k:{"name":"LOG"}': {.: {}, 'f:name': {}}}}, 'k:{"name":"sidecar"}': {.: {}, 'f:name': {}, 'f:env': {'k:{"name":"LOG"}': {.: {}, 'f:name': {}}}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:image': {}, 'f:env': {'k:{"name":"LOG"}': {'f:value': {}}}}, 'k:{"name":"sidecar"}': {'f:image': {}, 'f:env': {'k:{"name":"LOG"}': {'f:value': {}}}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: nginx:1.19
              env:
                - {name: LOG, value: debug}
            - name: sidecar
              image: nginx:1.19
              env:
                - {name: LOG, value: debug}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "nginx:1.19"
        "/spec/template/spec/containers/1/image": "nginx:1.19"
        "/spec/template/spec/containers/0/env/0/value": "debug"
        "/spec/template/spec/containers/1/env/0/value": "debug"
        "/spec/replicas": 4
  basis: documented

- name: wildcard-keeps-equal-init-container-resources
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.initContainers[*].resources"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  initContainers:
                    - name: setup
                      image: busybox:1.37
                      resources:
                        limits: {memory: 32Mi}
                    - name: migrate
                      image: busybox:1.37
                      resources:
                        limits: {memory: 48Mi}
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:initContainers': {'k:{"name":"setup"}': {.: {}, 'f:name': {}, 'f:image': {}}, 'k:{"name":"migrate"}': {.: {}, 'f:name': {}, 'f:image': {}}}, 'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:initContainers': {'k:{"name":"setup"}': {'f:resources': {'f:limits': {'f:memory': {}}}}, 'k:{"name":"migrate"}': {'f:resources': {'f:limits': {'f:memory': {}}}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          initContainers:
            - name: setup
              image: busybox:1.37
              resources:
                limits: {memory: 96Mi}
            - name: migrate
              image: busybox:1.37
              resources:
                limits: {memory: 96Mi}
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/initContainers/0/resources/limits/memory": "96Mi"
        "/spec/template/spec/initContainers/1/resources/limits/memory": "96Mi"
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

- name: wildcard-keeps-equal-limits-and-probes
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[*].resources.limits"
            - "$.spec.template.spec.containers[*].livenessProbe"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      resources:
                        limits: {memory: 1Gi}
                        requests: {memory: 256Mi}
                      livenessProbe:
                        exec:
                          command: [/bin/check]
                        periodSeconds: 10
                    - name: sidecar
                      image: sidecar:stable
                      resources:
                        limits: {memory: 1Gi}
                        requests: {memory: 64Mi}
                      livenessProbe:
                        exec:
                          command: [/bin/check]
                        periodSeconds: 10
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}, 'f:resources': {'f:requests': {'f:memory': {}}}, 'f:livenessProbe': {'f:exec': {'f:command': {}}}}, 'k:{"name":"sidecar"}': {.: {}, 'f:name': {}, 'f:image': {}, 'f:resources': {'f:requests': {'f:memory': {}}}, 'f:livenessProbe': {'f:exec': {'f:command': {}}}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:resources': {'f:limits': {'f:memory': {}}}, 'f:livenessProbe': {'f:periodSeconds': {}}}, 'k:{"name":"sidecar"}': {'f:resources': {'f:limits': {'f:memory': {}}}, 'f:livenessProbe': {'f:periodSeconds': {}}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: nginx:1.20
              resources:
                limits: {memory: 2Gi}
                requests: {memory: 128Mi}
              livenessProbe:
                exec:
                  command: [/bin/check]
                periodSeconds: 45
            - name: sidecar
              image: sidecar:stable
              resources:
                limits: {memory: 2Gi}
                requests: {memory: 32Mi}
              livenessProbe:
                exec:
                  command: [/bin/check]
                periodSeconds: 45
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/resources/limits/memory": "2Gi"
        "/spec/template/spec/containers/1/resources/limits/memory": "2Gi"
        "/spec/template/spec/containers/0/livenessProbe/periodSeconds": 45
        "/spec/template/spec/containers/1/livenessProbe/periodSeconds": 45
        "/spec/template/spec/containers/0/resources/requests/memory": "256Mi"
        "/spec/template/spec/containers/1/resources/requests/memory": "64Mi"
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

# The guide implies that the sidecar keeps sidecar:stable.
- name: wildcard-keeps-each-containers-own-value
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[*].image"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                    - {name: sidecar, image: 'sidecar:stable'}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}, 'k:{"name":"sidecar"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
            - {name: sidecar, image: 'sidecar:stable'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "nginx:1.20"
        "/spec/template/spec/containers/1/image": "sidecar:stable"
  basis: documented

- name: annotation-and-label-keys-with-dots-and-slashes
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          labelsTemplate:
            app.kubernetes.io/managed-by: lynq
            tenant: "{{ .uid }}"
          annotationsTemplate:
            app.kubernetes.io/version: v1
            example.com/hub: "{{ .hubId }}"
          ignoreFields:
            - "$.metadata.annotations['app.kubernetes.io/version']"
            - "$.metadata.labels['app.kubernetes.io/managed-by']"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      labels: {app.kubernetes.io/managed-by: ops, tenant: old}
      annotations: {app.kubernetes.io/version: v9}
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:metadata': {'f:labels': {'f:tenant': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:metadata': {'f:labels': {'f:app.kubernetes.io/managed-by': {}}, 'f:annotations': {'f:app.kubernetes.io/version': {}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/metadata/annotations/app.kubernetes.io~1version": "v9"
        "/metadata/annotations/example.com~1hub": "tenants"
        "/metadata/labels/app.kubernetes.io~1managed-by": "ops"
        "/metadata/labels/tenant": "acme"
  basis: documented

- name: configmap-key-with-a-dot
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      configMaps:
        - id: conf
          nameTemplate: "{{ .uid }}-conf"
          ignoreFields:
            - "$.data['application.properties']"
          spec:
            apiVersion: v1
            kind: ConfigMap
            data:
              application.properties: pool=5
              release: "{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: acme-conf
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1: {'f:data': {'f:release': {}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1: {'f:data': {'f:application.properties': {}}}
    data: {application.properties: pool=50, release: '1.20'}
  objects:
    - kind: ConfigMap
      name: acme-conf
      fields:
        "/data/application.properties": "pool=50"
        "/data/release": "1.21"
  basis: documented

# This follows the guide; Lynq itself accepts the path.
- name: path-without-dollar-is-refused
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields: [spec.replicas]
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  error: config
  at: "spec.replicas]"
  mentions: ["invalid JSONPath", "spec.replicas"]
  basis: documented

- name: unclosed-bracket-is-refused
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$[invalid"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  error: config
  at: "\"$[invalid"
  mentions: ["invalid JSONPath", "$[invalid"]
  basis: documented

- name: misspelt-or-missing-path-protects-nothing
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.container[0].image"
            - "$.spec.nothing.here"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "nginx:1.21"
      absent: ["/spec/template/spec/container", "/spec/nothing"]
  basis: documented

- name: index-out-of-bounds-is-skipped
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[5].image"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "nginx:1.21"
      absent: ["/spec/template/spec/containers/1"]
  basis: documented

- name: type-mismatch-is-skipped
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.replicas.count"
            - "$.spec.replicas[0]"
            - "$.spec.template.spec.containers.image"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 4
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 4
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

- name: ignored-field-missing-from-live-is-never-added
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.template.spec.containers[0].resources"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      resources:
                        limits: {memory: 2Gi}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/template/spec/containers/0/image": "nginx:1.21"
      absent: ["/spec/template/spec/containers/0/resources/limits"]
  basis: lynq-run

- name: once-creates-everything-and-marks-it
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          creationPolicy: Once
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 3
        "/spec/template/spec/containers/0/image": "nginx:1.21"
        "/metadata/annotations/lynq.sh~1created-once": "true"
  basis: documented

- name: once-never-syncs-any-field
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          creationPolicy: Once
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      annotations: {lynq.sh/created-once: 'true'}
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:metadata': {'f:annotations': {'f:lynq.sh/created-once': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kube-controller-manager
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 5
        "/spec/template/spec/containers/0/image": "nginx:1.20"
  basis: documented

- name: stuck-sees-no-conflict-on-an-ignored-field
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          conflictPolicy: Stuck
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: other-controller
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
    spec:
      replicas: 8
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 8
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

- name: retain-is-tracked-the-same-with-ignore-fields
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          deletionPolicy: Retain
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 3
        "/metadata/annotations/lynq.sh~1deletion-policy": "Retain"
        "/metadata/labels/lynq.sh~1node": "acme-stack"
        "/metadata/labels/lynq.sh~1node-namespace": "default"
      absent: ["/metadata/ownerReferences", "/metadata/labels/lynq.sh~1orphaned"]
  basis: documented

- name: ignore-added-to-a-manually-scaled-deployment
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      env:
                        - {name: FEATURE, value: enabled}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
    spec:
      replicas: 10
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.21'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 10
        "/spec/template/spec/containers/0/env/0/value": "enabled"
  basis: documented

- name: ignore-removed-with-force-resets-the-field
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          conflictPolicy: Force
          ignoreFields: []
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
    spec:
      replicas: 10
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 3
        "/spec/template/spec/containers/0/image": "nginx:1.21"
  basis: documented

# The guide promises 3, but the default policy ends in a conflict.
- name: ignore-removed-with-stuck-blocks-the-whole-object
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields: []
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
    spec:
      replicas: 10
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: 'nginx:1.20'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 10
        "/spec/template/spec/containers/0/image": "nginx:1.20"
  basis: lynq-run

# Needs keyed lists: containers and env merge by name.
- name: foreign-container-and-env-survive-an-apply
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      env:
                        - {name: MODE, value: new}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:image': {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}}}}}}}
        - manager: kube-controller-manager
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
        - manager: injector
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"sidecar"}': {.: {}, 'f:name': {}, 'f:image': {}}}}}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:env': {'k:{"name":"EXTRA"}': {.: {}, 'f:name': {}, 'f:value': {}}}}}}}}}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: nginx:1.20
              env:
                - {name: MODE, value: old}
                - {name: EXTRA, value: mine}
            - {name: sidecar, image: 'proxy:1'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 5
        "/spec/template/spec/containers/0/image": "nginx:1.21"
        "/spec/template/spec/containers/0/env/0/value": "new"
        "/spec/template/spec/containers/0/env/1/name": "EXTRA"
        "/spec/template/spec/containers/1/image": "proxy:1"
  basis: lynq-run

- name: stuck-still-conflicts-on-a-field-that-is-not-ignored
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          conflictPolicy: Stuck
          ignoreFields:
            - "$.spec.replicas"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
                      env:
                        - {name: MODE, value: new}
  values: {uid: acme, version: '1.21'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: acme-web
      namespace: default
      managedFields:
        - manager: lynq-operator
          operation: Apply
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:name': {}, 'f:env': {'k:{"name":"MODE"}': {.: {}, 'f:name': {}, 'f:value': {}}}}}}}}}
        - manager: kube-controller-manager
          operation: Update
          apiVersion: apps/v1
          subresource: scale
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:replicas': {}}}
        - manager: kubectl-edit
          operation: Update
          apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:image': {}}}}}}}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: nginx:hotfix
              env:
                - {name: MODE, value: old}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 5
        "/spec/template/spec/containers/0/image": "nginx:hotfix"
        "/spec/template/spec/containers/0/env/0/value": "old"
  basis: documented

- name: metadata-templates-replace-the-manifest-maps
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      configMaps:
        - id: conf
          nameTemplate: "{{ .uid }}-conf"
          labelsTemplate:
            form: "{{ .templateRef }}"
          spec:
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: unused
              labels: {inline: x}
              annotations: {inline: x}
            data: {a: b}
  values: {uid: acme, version: '1.21'}
  objects:
    - kind: ConfigMap
      name: acme-conf
      fields:
        "/metadata/namespace": "default"
        "/metadata/labels/form": "stack"
        "/metadata/annotations/lynq.sh~1deletion-policy": "Delete"
        "/metadata/ownerReferences/0/kind": "LynqNode"
        "/metadata/ownerReferences/0/name": "acme-stack"
        "/metadata/ownerReferences/0/controller": true
      absent: ["/metadata/labels/inline", "/metadata/annotations/inline", "/metadata/labels/lynq.sh~1node"]
  basis: lynq-run

- name: typed-functions-and-string-only-places
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-web"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: "{{ .size | int }}"
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  automountServiceAccountToken: "{{ .token | bool }}"
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
      configMaps:
        - id: conf
          nameTemplate: "{{ .uid }}-conf"
          spec:
            apiVersion: v1
            kind: ConfigMap
            data:
              size: "{{ .size | int }}"
              host: "{{ .url | toHost }}"
              tier: '{{ index . "tier" | default "free" | upper }}'
  values: {uid: acme, version: '1.21', size: '4', token: 'Yes', url: 'https://acme.example.com:8443/app'}
  objects:
    - kind: Deployment
      name: acme-web
      fields:
        "/spec/replicas": 4
        "/spec/template/spec/automountServiceAccountToken": true
    - kind: ConfigMap
      name: acme-conf
      fields:
        "/data/size": "4"
        "/data/host": "acme.example.com"
        "/data/tier": "FREE"
  basis: lynq-run

- name: extra-variable-in-name-template-is-refused
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      deployments:
        - id: web
          nameTemplate: "{{ .uid }}-{{ .plan }}"
          spec:
            apiVersion: apps/v1
            kind: Deployment
            spec:
              replicas: 3
              selector:
                matchLabels: {app: web}
              template:
                metadata:
                  labels: {app: web}
                spec:
                  containers:
                    - name: app
                      image: "nginx:{{ .version }}"
  values: {uid: acme, version: '1.21', plan: gold}
  error: config
  at: ".plan }}"
  mentions: ["web", "plan"]
  basis: lynq-run

- name: dependency-cycle-is-refused
  form: |
    apiVersion: operator.lynq.sh/v1
    kind: LynqForm
    metadata: {name: stack}
    spec:
      hubId: tenants
      configMaps:
        - id: first
          nameTemplate: "{{ .uid }}-first"
          dependIds: [second]
          spec:
            apiVersion: v1
            kind: ConfigMap
            data: {a: b}
        - id: second
          nameTemplate: "{{ .uid }}-second"
          dependIds: [first]
          spec:
            apiVersion: v1
            kind: ConfigMap
            data: {a: b}
  values: {uid: acme, version: '1.21'}
  error: config
  at: "first]"
  mentions: ["circular", "first", "second"]
  basis: lynq-run

- name: fragment-that-starts-at-a-list
  form: |
    deployments:
      - id: api
        ignoreFields: ["$.spec.replicas"]
        spec:
          replicas: 2
  values: {uid: acme}
  objects:
    - kind: Deployment
      name: acme-api
      fields:
        "/spec/replicas": 2
  basis: documented
