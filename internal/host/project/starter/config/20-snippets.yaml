templateSnippets:
  routes:
    template: |-
      {%- for _, ing := range resources.ingresses.List() %}
      {%- for _, rule := range ing.spec.rules %}
      {%- for _, path := range rule.http.paths %}
      {%- var backend = ing.metadata.namespace + "_" + path.backend.service.name %}
        use_backend {{ backend }} if { hdr(host) -i {{ rule.host }} } { path_beg {{ path.path }} }
      {%- end %}
      {%- end %}
      {%- end %}

  backends:
    template: |-
      {%- for _, ing := range resources.ingresses.List() %}
      {%- for _, path := range ing.spec.rules[*].http.paths %}
      {%- var ns, service = ing.metadata.namespace, path.backend.service.name %}
      {%- if first_seen("backend", ns, service) %}

      backend {{ ns }}_{{ service }}
        balance roundrobin
        {%- for _, slice := range resources.endpoints.Fetch(ns, service) %}
        {%- for _, endpoint := range slice.endpoints %}
        server {{ endpoint.targetRef.name }} {{ endpoint.addresses[0] }}:{{ slice.ports[0].port }} check
        {%- end %}
        {%- end %}
      {%- end %}
      {%- end %}
      {%- end %}
