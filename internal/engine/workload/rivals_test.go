package workload

import (
	"strconv"
	"strings"
	"testing"
	"text/template"
)

// The two renderers that haplab is measured against. They follow Config statement by statement, over plain structs
// in the shape of the objects, and find EndpointSlices in a map.

const preamble = `defaults
  mode http
  timeout connect 5s
  timeout client 30s
  timeout server 30s

frontend http
  bind :8080
  http-request return status 404`

type (
	metadata struct {
		Namespace, Name string
		Annotations     map[string]string
	}
	ingress struct {
		Metadata metadata
		Spec     struct{ Rules []rule }
	}
	rule struct {
		HTTP struct{ Paths []httpPath }
	}
	httpPath struct {
		Backend struct {
			Service struct {
				Name string
				Port struct{ Number int }
			}
		}
	}
	endpointSlice struct {
		Ports     []struct{ Port int }
		Endpoints []endpoint
	}
	endpoint struct {
		Addresses  []string
		Conditions struct{ Ready bool }
		TargetRef  struct{ Name string }
	}
	serviceKey struct{ namespace, name string }
)

func plainObjects(cluster Cluster) ([]*ingress, map[serviceKey][]*endpointSlice) {
	var ingresses []*ingress
	index := map[serviceKey][]*endpointSlice{}
	for _, from := range cluster {
		var r rule
		for _, path := range from.Paths {
			var p httpPath
			p.Backend.Service.Name, p.Backend.Service.Port.Number = path.Service, path.Port
			r.HTTP.Paths = append(r.HTTP.Paths, p)
			slice := &endpointSlice{Ports: []struct{ Port int }{{TargetPort}}}
			for _, pod := range path.Endpoints {
				e := endpoint{Addresses: []string{pod.Address}}
				e.Conditions.Ready, e.TargetRef.Name = pod.Ready, pod.Pod
				slice.Endpoints = append(slice.Endpoints, e)
			}
			index[serviceKey{from.Namespace, path.Service}] = []*endpointSlice{slice}
		}
		ing := &ingress{Metadata: metadata{from.Namespace, from.Name, from.Annotations}}
		ing.Spec.Rules = []rule{r}
		ingresses = append(ingresses, ing)
	}
	return ingresses, index
}

func handwritten(cluster Cluster) func() string {
	ingresses, index := plainObjects(cluster)
	var out []byte // reused, as haplab reuses its buffer
	write := func(parts ...string) {
		for _, part := range parts {
			out = append(out, part...)
		}
	}
	backend := func(ing *ingress, path *httpPath) {
		service := &path.Backend.Service
		write("\n\nbackend ", ing.Metadata.Namespace, "_", ing.Metadata.Name, "_", service.Name, "_")
		out = strconv.AppendInt(out, int64(service.Port.Number), 10)
		if balance := ing.Metadata.Annotations[BalanceAnnotation]; balance != "" {
			write("\n  balance ", balance)
		}
		for _, slice := range index[serviceKey{ing.Metadata.Namespace, service.Name}] {
			for i := range slice.Endpoints {
				if e := &slice.Endpoints[i]; e.Conditions.Ready {
					write("\n  server ", e.TargetRef.Name, " ", e.Addresses[0], ":")
					out = strconv.AppendInt(out, int64(slice.Ports[0].Port), 10)
					write(" check")
				}
			}
		}
	}
	return func() string {
		out = append(out[:0], preamble...)
		for _, ing := range ingresses {
			for _, r := range ing.Spec.Rules {
				for i := range r.HTTP.Paths {
					backend(ing, &r.HTTP.Paths[i])
				}
			}
		}
		write("\n")
		return string(out)
	}
}

// The backend is written inline, because a template takes only one argument. That spares text/template a call for each.
const goTemplate = preamble + `
{{- range $ing := . }}
{{- range .Spec.Rules }}
{{- range .HTTP.Paths }}
{{- $service := .Backend.Service }}

backend {{ $ing.Metadata.Namespace }}_{{ $ing.Metadata.Name }}_{{ $service.Name }}_{{ $service.Port.Number }}
  {{- with index $ing.Metadata.Annotations "example.com/balance" }}
  balance {{ . }}
  {{- end }}
  {{- range fetch $ing.Metadata.Namespace $service.Name }}
  {{- $port := (index .Ports 0).Port }}
  {{- range .Endpoints }}
  {{- if .Conditions.Ready }}
  server {{ .TargetRef.Name }} {{ index .Addresses 0 }}:{{ $port }} check
  {{- end }}
  {{- end }}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}
`

func textTemplate(tb testing.TB, cluster Cluster) func() string {
	ingresses, index := plainObjects(cluster)
	fetch := func(namespace, name string) []*endpointSlice { return index[serviceKey{namespace, name}] }
	parsed := template.Must(template.New("").Funcs(template.FuncMap{"fetch": fetch}).Parse(goTemplate))
	size := 0
	return func() string {
		var out strings.Builder
		out.Grow(size)
		if err := parsed.Execute(&out, ingresses); err != nil {
			tb.Fatal(err)
		}
		size = out.Len()
		return out.String()
	}
}
