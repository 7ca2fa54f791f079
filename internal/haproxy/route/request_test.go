package route_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/plain"
	"haplab/internal/haproxy/route"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		" a.test/x?u=http://b ": `{"url":"http://a.test/x?u=http://b"}`,
		"POST https://a.test":   `{"url":"https://a.test","method":"POST"}`,
		"$ curl -sSkXPUT 'https://a.test/a b' \\\n -H \"X-A: it's\" -H 'X-B;'": `{"url":"https://a.test/a b","method":"PUT","headers":{"X-A":["it's"],"X-B":[""]}}`,
		`curl --url a.test \  -b a=1 -u ann:apple --compressed -I`:             `{"url":"http://a.test","method":"HEAD","headers":{"Authorization":["Basic YW5uOmFwcGxl"],"Cookie":["a=1"]}}`,
		"curl a.test --json {} -o /dev/null":                                   `{"url":"http://a.test","method":"POST","headers":{"Content-Length":["2"],"Content-Type":["application/json"]}}`,
		"curl -G a.test/ -d a=1":                                               `{"url":"http://a.test/?a=1"}`,
		"curl a.test --http2":                                                  `haplab does not know curl's option "http2": leave it out`,
		"curl 'a.test":                                                         "the curl command has an unmatched quote",
		"curl -v":                                                              "the curl command has no URL",
		"curl a.test -H X-A":                                                   `the header "X-A" has no colon`,
	} {
		request, err := route.Parse(typed)
		got := plain.JSON(request)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", typed, got, want)
		}
	}
}

func TestReadReportsEachMistakeAtItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"url: http://a.test":                              "r:1:1: a requests file is a list",
		"- {url: a.test, mehtod: PUT}":                    `r:1:17: |did you mean method?`,
		"- name: a":                                       "r:1:3: |url",
		"- ftp://a.test":                                  "r:1:3: |must begin with http:// or https://",
		"- url: a.test/a b":                               "r:1:8: |has a space",
		"- url: a.test:0":                                 `r:1:8: the port "0" is not a number from 1 to 65535`,
		"- url: a.test\n  source: 10.1":                   `r:2:11: the source "10.1" is no IP address`,
		"- url: a.test\n  headers: {X-A: \"a\\nb\"}":      "r:2:12: |line break",
		"- url: a.test\n  expect: {status: ok}":           "r:2:20: |status",
		"- url: a.test\n  expect: {outcome: unknown}":     "r:2:21: |forward",
		"- url: a.test/" + strings.Repeat("a", 20_000):    "r:1:8: the request has more than the limit of 14000 bytes",
		strings.Repeat("- a.test\n", route.MaxRequests+1): "r:10001:3: |limit of 10000 requests",
	} {
		_, problems := route.Read(manifest.Source{Name: "r", Text: text}, yaml.Limits{})
		place, words, _ := strings.Cut(want, "|")
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), place) || !strings.Contains(problems[0].Message, words) {
			t.Errorf("%q gives %v, want %s", syntax.Clip(text), problems, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	const resources = `
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata: {name: shop}
spec:
  tls: [{hosts: [shop.test]}]
  rules:
    - {host: shop.test, http: {paths: [{path: /api}, {path: /api}, {path: '/u/([0-9]+)(/|$)(.*)'}]}}
    - {host: "*.shop.test"}
---
kind: Gateway
apiVersion: gateway.networking.k8s.io/v1
metadata: {name: edge}
spec:
  listeners:
    - {name: web, protocol: HTTP, port: 8080, hostname: "*.a.test"}
    - {name: other, protocol: HTTPS, port: 443, hostname: b.test}
---
kind: HTTPRoute
apiVersion: gateway.networking.k8s.io/v1
metadata: {name: api}
spec:
  parentRefs: [{name: edge}]
  hostnames: [api.a.test]
  rules: [{matches: [{path: {value: /v2}, method: POST, headers: [{name: X-A, value: b}], queryParams: [{name: q, value: c}]}]}]
---
kind: GRPCRoute
apiVersion: gateway.networking.k8s.io/v1
metadata: {name: rpc}
spec:
  parentRefs: [{name: edge, sectionName: other}]
  rules: [{matches: [{method: {service: shop.Cart, method: Add}}]}]
`
	objects, _ := new(manifest.Reader).Read([]manifest.Source{{Text: resources}}, manifest.Options{})
	var got []string
	for _, r := range route.Suggest(objects.Items) {
		got = append(got, fmt.Sprint(r.Object.Name, " ", r.Label(), " ", r.Headers))
	}
	want := []string{
		"shop GET https://shop.test/api map[]", "shop GET https://shop.test/u/1/ map[]", "shop GET http://www.shop.test/ map[]",
		"api POST http://api.a.test:8080/v2?q=c map[X-A:[b]]", "rpc POST https://b.test/shop.Cart/Add map[Content-Type:[application/grpc]]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
