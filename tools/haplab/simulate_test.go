package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"haplab/internal/render/fetch"
)

const fetchingConfig = `haproxyConfig:
  template: |
    defaults
      mode http
    frontend web
      bind :8080
    # [{{ http.Fetch(%q, map[string]any{"interval": "1s", "timeout": "5s"}, map[string]any{"type": "bearer", "token": "t"}) }}]
`

func TestRealRequestsAreMadeOnlyWhenAllowed(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if fmt.Fprint(w, r.Header.Get("Authorization")); r.URL.Path == "/large" {
			fmt.Fprint(w, strings.Repeat("x", fetch.MaxBody))
		}
	}))
	defer server.Close()
	inFolder(t, map[string]string{
		"config.yaml":   fmt.Sprintf(fetchingConfig, server.URL),
		"large.yaml":    fmt.Sprintf(fetchingConfig, server.URL+"/large"),
		"long.yaml":     "until: 30s",
		"answered.yaml": fmt.Sprintf("http: [{url: %q, body: canned}]", server.URL),
	})
	for _, c := range []struct {
		args, want string
		requests   int32
	}{
		{"render -f config.yaml", "# []", 0},
		{"render -f config.yaml --allow-http", "# [Bearer t]", 1},
		{"render -f config.yaml --allow-http --scenario answered.yaml", "# [canned]", 0},
		{"render -f large.yaml --allow-http", "exceeds maximum size of 10485760 bytes", 3},
		{"simulate -f config.yaml --scenario long.yaml", "no response is supplied", 0},
		{"simulate -f config.yaml --scenario long.yaml --allow-http", "+ # [Bearer t]", 1},
	} {
		requests.Store(0)
		got := haplab(t, "", strings.Fields(c.args)...)
		if got.status != exitOK || !strings.Contains(got.stdout+got.stderr, c.want) || requests.Load() != c.requests {
			t.Errorf("%s: %d requests, %+v", c.args, requests.Load(), got)
		}
	}
}

func TestSimulateTellsEachStepAndKeepsSecretsOut(t *testing.T) {
	inFolder(t, map[string]string{
		"config.yaml": `{watchedResources: {secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}},
  haproxyConfig: {template: "# {{ len(secrets) }}"}, sslCertificates: {c.pem: {template: "private {{ len(secrets) }}"}}}`,
		"scenario.yaml": `steps: [{at: 1s, apply: {apiVersion: v1, kind: Secret, metadata: {name: "s\e[2J"}}}]`,
		"wrong.yaml":    `steps: [{at: soon, api: {}}]`,
	})
	got := haplab(t, "", "simulate", "-f", "config.yaml", "--scenario", "scenario.yaml")
	for _, want := range []string{`1s  apply      Secret s\x1b[2J`, "render at once: it is added to secrets", "+ # 1", "2 renders, 2 deployments and 0 API reads in 2s."} {
		if got.status != exitOK || !strings.Contains(got.stdout, want) || strings.Contains(got.stdout, "private") {
			t.Errorf("want %q in %+v", want, got)
		}
	}
	if got = haplab(t, "", "simulate", "-f", "config.yaml", "--scenario", "wrong.yaml"); got.status != exitFailed || !strings.Contains(got.stderr, "wrong.yaml:1:14") {
		t.Errorf("got %+v", got)
	}
	if got = haplab(t, "", "simulate", "-f", "config.yaml"); got.status != exitUsage {
		t.Errorf("got %+v", got)
	}
}
