- name: an object is read once in a render, and a miss costs nothing
  spec: &onDemand 'watchedResources: {cms: {store: on-demand, enableValidationWebhook: true}}'
  show: &single '{% resources.cms.Fetch("ns", "zz") %}{% resources.cms.Fetch("ns", "a") %}{{ dig(resources.cms.GetSingle("ns", "a"), "data", "v") }}'
  scenario: 'steps: [{at: 1s, apply: {+b}}, {at: 2s, patch: {@a, merge: {data: {v: "1"}}}}, {at: 3s, delete: {@a}}]'
  want: {reads: [0s 1, 1s 0, 2s 1, 3s 0], renders: [0s initial 0, 1s watch 0, 2s watch 1, 3s watch]}
- name: List reads everything, with a warning
  spec: *onDemand
  scenario: 'steps: [{at: 0s, apply: {+b}}, {at: 1s, apply: {+c}}]'
  want: {reads: [0s 1, 0s 1, 1s 1]}
  says: ['warning: List() on the on-demand store "cms"']
- name: a hit restarts an entry's life
  spec: *onDemand
  show: *single
  scenario: 'until: 3m'
  want: {reads: [0s 1, 1m0s 0, 2m0s 0, 3m0s 0]}
- name: an entry that is not read lives 2.2 drift intervals
  spec: *onDemand
  show: &whenB '{% if resources.cms.GetSingle("ns", "b") != nil || isNil(currentConfig) %}{% resources.cms.Fetch("ns", "a") %}{% end %}'
  scenario: 'steps: [{at: 131s, apply: {+b}}]'
  want: {reads: [0s 1, 1m0s 0, 2m0s 0, 2m11s 1]}
- name: and then is read again
  spec: *onDemand
  show: *whenB
  scenario: 'steps: [{at: 133s, apply: {+b}}]'
  want: {reads: [0s 1, 1m0s 0, 2m0s 0, 2m13s 2]}
- name: an API error fails only a render that needs the API
  spec: *onDemand
  show: *single
  scenario: |
    steps:
    - {at: 1s, api: {error: etcd is slow}}
    - {at: 2s, apply: {+b}}
    - {at: 3s, patch: {@a, merge: {data: {v: "1"}}}}
    - {at: 4s, api: {}}
    - {at: 5s, delete: {@b}}
  want: {renders: [0s initial 0, 2s watch 0, 3s watch fails, 5s watch 1], failed: [5s false]}
  says: ['store "cms" could not read ns/a: etcd is slow']
- name: an admission leaves nothing in the cache
  spec: *onDemand
  show: '{% if len(resources.cms.Fetch("ns", "b")) > 0 %}{% resources.cms.Fetch("ns", "a") %}{% end %}'
  scenario: 'steps: [{at: 1s, admit: {+b}}, {at: 2s, apply: {+b}}]'
  want: {allowed: [1s true], reads: [0s 0, 2s 2]}
