package route_test

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/engine/workload"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/route"
)

// largeInput is laid out as HAPTIC's libraries lay out the workload's 1,000 Ingresses: a host map, path maps and a backend
// for each path. With rules, every Ingress also has three annotations, each of which is a rule in the frontend.
func largeInput(rules bool) haproxy.Input {
	var hosts, exact, prefixes, regexes, weights, filters, backends strings.Builder
	for i, ingress := range workload.New(workload.Size) {
		fmt.Fprintf(&hosts, "%s %[1]s\n", ingress.Host)
		if i%10 == 0 {
			fmt.Fprintf(&regexes, "^%s/items/[0-9]+$ BACKEND:%s\n", ingress.Host, ingress.Paths[0].Service)
		}
		fmt.Fprintf(&exact, "%s/split MULTIBACKEND:100:%s\n", ingress.Host, ingress.Name)
		for draw := range 100 {
			fmt.Fprintf(&weights, "%d:%s %s\n", draw, ingress.Name, ingress.Paths[draw/90].Service)
		}
		for _, path := range ingress.Paths {
			fmt.Fprintf(&exact, "%s%s BACKEND:%s\n", ingress.Host, path.Path, path.Service)
			fmt.Fprintf(&prefixes, "%s%s/ BACKEND:%s\n", ingress.Host, path.Path, path.Service)
			fmt.Fprintf(&backends, "backend %s\n", path.Service)
			for _, endpoint := range path.Endpoints {
				fmt.Fprintf(&backends, "  server %s %s:8080 check\n", endpoint.Pod, endpoint.Address)
			}
		}
		if rules {
			fmt.Fprintf(&filters, `  http-request deny if { var(txn.host) -m str %s } !{ src 192.0.2.0/24 }
  http-request redirect scheme https if { var(txn.host) -m str %[1]s } { path_beg /login } !{ ssl_fc }
  http-request set-header X-Team %s if { hdr(host) -i %[1]s }
`, ingress.Host, ingress.Namespace)
		}
	}
	const frontend = `defaults
  mode http
frontend web
  bind :80
  http-request set-var(txn.host) req.hdr(host),field(1,:),lower
  http-request set-var(txn.path) path
  http-request set-var(txn.key) var(txn.host),map(host.map),concat(,txn.path)
  http-request set-var(txn.match) var(txn.key),map(exact.map)
  http-request set-var(txn.match) var(txn.key),map_reg(regex.map) if !{ var(txn.match) -m found }
  http-request set-var(txn.match) var(txn.key),map_beg(prefix.map) if !{ var(txn.match) -m found }
  acl split var(txn.match),field(1,:) -m str MULTIBACKEND
  http-request set-var(txn.backend) var(txn.match),field(2,:) if !split
  http-request set-var(txn.total) var(txn.match),field(2,:) if split
  http-request set-var(txn.route) var(txn.match),field(3,:) if split
  http-request set-var(txn.draw) rand,mod(txn.total),concat(:,txn.route) if split
  http-request set-var(txn.backend) var(txn.draw),map(weight.map) if split
%s  use_backend %%[var(txn.backend)]
  default_backend none
backend none
  http-request return status 404
%s`
	return haproxy.Input{Config: fmt.Sprintf(frontend, &filters, &backends), Files: map[string]string{
		"host.map": hosts.String(), "exact.map": exact.String(), "prefix.map": prefixes.String(), "regex.map": regexes.String(),
		"weight.map": weights.String(),
	}}
}

// BenchmarkTrace follows a request to each host in turn, once the tree is built and a first request has passed.
func BenchmarkTrace(b *testing.B) {
	for _, layout := range []string{"maps", "rules"} {
		router := route.New(largeInput(layout == "rules"))
		for _, c := range []struct{ name, path, want string }{
			{"forward", "/api/orders", "backend app-"}, {"miss", "/apx/orders", "status 404"}, {"split", "/split", "90% backend"},
		} {
			b.Run(layout+"/"+c.name, func(b *testing.B) {
				trace := func(i int) {
					got := router.Trace(route.Request{URL: fmt.Sprintf("http://app-%05d.example.com%s", i%workload.Size, c.path)})
					if !strings.HasPrefix(got.Summary(), c.want) {
						b.Fatal(got.Text(false))
					}
				}
				trace(0)
				b.ReportAllocs()
				for i := 1; b.Loop(); i++ {
					trace(i)
				}
			})
		}
	}
}

// BenchmarkFirstTrace is what an edit costs: the tree, the frontend's rules and the maps.
func BenchmarkFirstTrace(b *testing.B) {
	in := largeInput(true)
	b.ReportAllocs()
	for b.Loop() {
		if got := route.New(in).Trace(route.Request{URL: "http://app-00500.example.com/api/orders"}); got.Outcome != route.Forward {
			b.Fatal(got.Text(false))
		}
	}
}
