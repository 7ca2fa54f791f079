# haplab validate runs these against their own fixtures.
validationTests:
  ingress-gets-a-backend:
    description: An Ingress is routed to a backend for its Service
    fixtures:
      ingresses:
        - apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: {name: blog, namespace: news}
          spec:
            rules:
              - host: blog.example.com
                http:
                  paths:
                    - {path: /, pathType: Prefix, backend: {service: {name: blog, port: {number: 80}}}}
    assertions:
      - {type: contains, target: haproxy.cfg, pattern: 'use_backend news_blog if .*blog\.example\.com'}
      - {type: haproxy_valid}
