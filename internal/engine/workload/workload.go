// Package workload generates the cluster and the configs that the benchmarks run.
//
// Each Ingress has two paths, and each path a Service and an EndpointSlice of five endpoints. Both configs write one
// backend for each path, and give the same bytes. The library is a heavier config over the same objects.
package workload

import (
	_ "embed" // for the configs
	"fmt"
	"strings"
)

// Size is the number of Ingresses in the standard workload.
const Size = 1000

// Config reads the objects through their schemas, which are the files named by Schemas.
//
//go:embed typed.yaml
var Config string

// DigConfig reads the objects with dig, and so needs no schemas.
//
//go:embed dig.yaml
var DigConfig string

// Schemas names the bundled schema files that Config needs.
var Schemas = []string{"ingresses.networking.k8s.io.json", "services.json", "endpointslices.discovery.k8s.io.json"}

// BalanceAnnotation is set on every third Ingress.
const BalanceAnnotation = "example.com/balance"

// Ingress is one Ingress with all that stands behind it.
type Ingress struct {
	Namespace, Name, Host string
	Annotations           map[string]string
	Paths                 []Path
}

// Path is one path of an Ingress, with the endpoints of its Service.
type Path struct {
	Path, Service string
	Port          int
	Endpoints     []Endpoint
}

// Endpoint is one pod.
type Endpoint struct {
	Pod, Address string
	Ready        bool
}

// TargetPort is the port on which every pod listens.
const TargetPort = 8080

// Cluster is a list of Ingresses in order of namespace and name. A benchmark may edit it before it asks for its text.
type Cluster []Ingress

// New generates a cluster of n Ingresses, with fifty to a namespace. One endpoint in ten is not ready.
func New(n int) Cluster {
	cluster := make(Cluster, n)
	pods := 0
	for i := range cluster {
		name := fmt.Sprintf("app-%05d", i)
		ingress := Ingress{Namespace: fmt.Sprintf("team-%03d", i/50), Name: name, Host: name + ".example.com"}
		if i%3 == 0 {
			ingress.Annotations = map[string]string{BalanceAnnotation: "leastconn"}
		}
		for j, part := range []string{"web", "api"} {
			path := Path{Path: "/" + part, Service: name + "-" + part, Port: 80 + j}
			for k := range 5 {
				pods++
				path.Endpoints = append(path.Endpoints, Endpoint{
					Pod:     fmt.Sprintf("%s-%d", path.Service, k),
					Address: fmt.Sprintf("10.%d.%d.%d", pods>>16, pods>>8&255, pods&255),
					Ready:   pods%10 != 0,
				})
			}
			ingress.Paths = append(ingress.Paths, path)
		}
		cluster[i] = ingress
	}
	return cluster
}

// Stream gives the objects as YAML documents.
func (c Cluster) Stream() string { return strings.Join(c.documents(), "---\n") }

// List gives the objects as the items of one List, as kubectl prints them.
func (c Cluster) List() string {
	var list strings.Builder
	list.WriteString("apiVersion: v1\nitems:\n")
	for _, document := range c.documents() {
		indent := "- "
		for line := range strings.Lines(document) {
			list.WriteString(indent)
			list.WriteString(line)
			indent = "  "
		}
	}
	list.WriteString("kind: List\n")
	return list.String()
}

func (c Cluster) documents() []string {
	var documents []string
	for _, ingress := range c {
		documents = append(documents, ingress.document())
		for _, path := range ingress.Paths {
			documents = append(documents, path.service(ingress.Namespace), path.endpointSlice(ingress.Namespace))
		}
	}
	return documents
}

func (i Ingress) document() string {
	text := fmt.Appendf(nil, "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata:\n  name: %s\n  namespace: %s\n", i.Name, i.Namespace)
	if balance, ok := i.Annotations[BalanceAnnotation]; ok {
		text = fmt.Appendf(text, "  annotations:\n    %s: %s\n", BalanceAnnotation, balance)
	}
	text = fmt.Appendf(text, "spec:\n  rules:\n  - host: %s\n    http:\n      paths:\n", i.Host)
	for _, p := range i.Paths {
		text = fmt.Appendf(text, `      - path: %s
        pathType: Prefix
        backend:
          service:
            name: %s
            port:
              number: %d
`, p.Path, p.Service, p.Port)
	}
	return string(text)
}

func (p Path) service(namespace string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Service
metadata:
  name: %[1]s
  namespace: %[2]s
spec:
  selector:
    app: %[1]s
  ports:
  - name: http
    port: %[3]d
    targetPort: %[4]d
`, p.Service, namespace, p.Port, TargetPort)
}

func (p Path) endpointSlice(namespace string) string {
	text := fmt.Appendf(nil, `apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: %[1]s-x7k2p
  namespace: %[2]s
  labels:
    kubernetes.io/service-name: %[1]s
addressType: IPv4
ports:
- name: http
  port: %[3]d
endpoints:
`, p.Service, namespace, TargetPort)
	for _, e := range p.Endpoints {
		text = fmt.Appendf(text, "- addresses:\n  - %s\n  conditions:\n    ready: %t\n  targetRef:\n    kind: Pod\n    name: %s\n", e.Address, e.Ready, e.Pod)
	}
	return string(text)
}
