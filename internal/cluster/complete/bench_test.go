package complete

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
)

// application is four objects as a team keeps them in git.
const application = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-%[1]d
  namespace: team-%[2]d
  labels:
    app: app-%[1]d
spec:
  replicas: 3
  selector:
    matchLabels:
      app: app-%[1]d
  template:
    metadata:
      labels:
        app: app-%[1]d
    spec:
      containers:
      - name: server
        image: example.com/app-%[1]d:1.4.2
        ports:
        - name: http
          containerPort: 8080
        env:
        - name: PORT
          value: "8080"
        readinessProbe:
          httpGet:
            path: /healthz
            port: http
        resources:
          requests:
            cpu: 100m
            memory: 64Mi
---
apiVersion: v1
kind: Service
metadata:
  name: app-%[1]d
  namespace: team-%[2]d
spec:
  selector:
    app: app-%[1]d
  ports:
  - name: http
    port: 80
    targetPort: http
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: app-%[1]d
  namespace: team-%[2]d
spec:
  tls:
  - secretName: app-%[1]d-tls
  rules:
  - host: app-%[1]d.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: app-%[1]d
            port:
              number: 80
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: app-%[1]d
  namespace: team-%[2]d
spec:
  parentRefs:
  - name: edge
  hostnames:
  - app-%[1]d.example.org
  rules:
  - backendRefs:
    - name: app-%[1]d
      port: 80
---
`

// BenchmarkTenThousand compares reading 10,000 objects with completing them, each from empty caches.
func BenchmarkTenThousand(b *testing.B) {
	var text strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&text, application, i, i%50)
	}
	read := func() *manifest.Objects {
		objects, _ := new(manifest.Reader).Read([]manifest.Source{{Text: text.String()}}, manifest.Options{Class: diag.Resources})
		return &objects
	}
	objects := read()
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			read()
		}
	})
	b.Run("complete", func(b *testing.B) {
		for b.Loop() {
			if result := new(Completer).Complete(Input{Objects: objects}); len(result.Made) != 5000 || result.Problems != nil {
				b.Fatalf("made %d objects: %v", len(result.Made), result.Problems)
			}
		}
	})
}
