package main

import (
	"maps"
	"strconv"
	"strings"
	"testing"

	"haplab/internal/base/plain"
)

// requestsText gives the requests of a case without what is wanted of them.
func (c *conformanceCase) requestsText() string {
	asked := make([]map[string]any, len(c.Requests))
	for i, request := range c.Requests {
		asked[i] = maps.Clone(request)
		delete(asked[i], "want")
		delete(asked[i], "absent")
	}
	return plain.JSON(asked)
}

func (c *conformanceCase) checkRoutes(t *testing.T, result any) {
	for i, request := range c.Requests {
		var absent []string
		for _, pointer := range plain.At[[]any](request, "absent") {
			absent = append(absent, pointer.(string))
		}
		found, _ := at(result, "/routes/"+strconv.Itoa(i))
		t.Run(strconv.Itoa(i), func(t *testing.T) { checkPointers(t, found, plain.At[map[string]any](request, "want"), absent) })
	}
}

func TestRoute(t *testing.T) {
	const config = "frontend web\n  mode http\n  timeout client 1s\n  bind :80\n  use_backend %[path,map(/etc/haproxy/maps/a.map)] if METH_POST\n" +
		"backend shop\n  mode http\n  http-request set-header X-B %[hdr(x-a)]\n  server s 10.0.0.1:80\n"
	inFolder(t, map[string]string{
		"out/haproxy.cfg": config, "out/maps/a.map": "/a shop\n",
		"template.txt": strings.Replace(config, "%[path,map(/etc/haproxy/maps/a.map)]", `{{ "shop" }}`, 1),
		"holds.yaml":   "- {url: a.test/a, method: POST, headers: {X-A: 1}, expect: {backend: shop, headers: {X-B: 1, X-C: []}}}",
		"fails.yaml":   "- {url: a.test/a, expect: {backend: shop}}\n- {url: 'a.test:81', expect: {outcome: close}}",
		"wrong.yaml":   "- url: a.test\n  expect: {bakend: shop}",
	})
	for _, test := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"--cfg out/haproxy.cfg a.test/a -X POST -H X-A:1", exitOK, "maps/a.map:1 has /a shop", ""},
		{"--cfg out/haproxy.cfg curl -s -X POST -H X-A:1 a.test/a", exitOK, "x-b: 1", ""},
		{"--cfg out/haproxy.cfg a.test/a --all", exitOK, "not: use_backend", ""},
		{"--bare -f template.txt a.test -X POST", exitOK, "use_backend shop if METH_POST  [template.txt:5]", ""},
		{"--cfg out/haproxy.cfg --requests holds.yaml", exitOK, "1 of 1 expectations hold", ""},
		{"--cfg out/haproxy.cfg --requests fails.yaml", exitFailed, "FAILED: the backend is absent, not shop", ""},
		{"--cfg out/haproxy.cfg --requests fails.yaml -o json", exitFailed, "the outcome is unknown: no frontend is bound to port 81", ""},
		{"--cfg out/haproxy.cfg --requests wrong.yaml", exitFailed, "", "wrong.yaml:2:12: "},
		{"--cfg absent.cfg a.test", exitFailed, "", "absent.cfg: cannot read it"},
		{"--cfg out/haproxy.cfg", exitUsage, "", "give a URL"},
		{"--cfg out/haproxy.cfg -f template.txt a.test", exitUsage, "", "takes no -f"},
		{"--cfg out/haproxy.cfg a.test --source here", exitUsage, "", `"here" is no IP address`},
	} {
		got := haplab(t, "", append([]string{"route"}, strings.Fields(test.args)...)...)
		if got.status != test.status || !strings.Contains(got.stdout, test.stdout) || !strings.Contains(got.stderr, test.stderr) {
			t.Errorf("route %s: %+v", test.args, got)
		}
	}
}
