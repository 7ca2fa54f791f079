package workload

import (
	"strconv"
	"strings"
	"testing"
	"text/template"
)

// The two renderers that haplab is measured against. They read plain structs, and find endpoints in a map.

const preamble = `defaults
  mode http
  timeout connect 5s
  timeout client 30s
  timeout server 30s

frontend http
  bind :8080
  http-request return status 404`

type serviceKey struct{ namespace, name string }

type endpointSlice struct {
	Port      int
	Endpoints []Endpoint
}

func indexSlices(cluster Cluster) map[serviceKey][]endpointSlice {
	index := map[serviceKey][]endpointSlice{}
	for _, ingress := range cluster {
		for _, path := range ingress.Paths {
			index[serviceKey{ingress.Namespace, path.Service}] = []endpointSlice{{TargetPort, path.Endpoints}}
		}
	}
	return index
}

func handwritten(cluster Cluster) func() string {
	index := indexSlices(cluster)
	var out []byte // reused, as haplab reuses its buffer
	write := func(parts ...string) {
		for _, part := range parts {
			out = append(out, part...)
		}
	}
	return func() string {
		out = append(out[:0], preamble...)
		for i := range cluster {
			ingress := &cluster[i]
			for _, path := range ingress.Paths {
				write("\n\nbackend ", ingress.Namespace, "_", ingress.Name, "_", path.Service, "_")
				out = strconv.AppendInt(out, int64(path.Port), 10)
				if balance := ingress.Annotations[BalanceAnnotation]; balance != "" {
					write("\n  balance ", balance)
				}
				for _, slice := range index[serviceKey{ingress.Namespace, path.Service}] {
					for _, endpoint := range slice.Endpoints {
						if endpoint.Ready {
							write("\n  server ", endpoint.Pod, " ", endpoint.Address, ":")
							out = strconv.AppendInt(out, int64(slice.Port), 10)
							write(" check")
						}
					}
				}
			}
		}
		write("\n")
		return string(out)
	}
}

// The backend is written inline, which spares text/template a call and an argument struct for each.
const goTemplate = preamble + `
{{- range $ing := . }}
{{- range .Paths }}

backend {{ $ing.Namespace }}_{{ $ing.Name }}_{{ .Service }}_{{ .Port }}
  {{- with index $ing.Annotations "example.com/balance" }}
  balance {{ . }}
  {{- end }}
  {{- range fetch $ing.Namespace .Service }}
  {{- $port := .Port }}
  {{- range .Endpoints }}
  {{- if .Ready }}
  server {{ .Pod }} {{ .Address }}:{{ $port }} check
  {{- end }}
  {{- end }}
  {{- end }}
{{- end }}
{{- end }}
`

func textTemplate(tb testing.TB, cluster Cluster) func() string {
	index := indexSlices(cluster)
	fetch := func(namespace, name string) []endpointSlice { return index[serviceKey{namespace, name}] }
	parsed := template.Must(template.New("").Funcs(template.FuncMap{"fetch": fetch}).Parse(goTemplate))
	size := 0
	return func() string {
		var out strings.Builder
		out.Grow(size)
		if err := parsed.Execute(&out, cluster); err != nil {
			tb.Fatal(err)
		}
		size = out.Len()
		return out.String()
	}
}
