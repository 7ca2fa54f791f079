package main

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

const reviewedConfig = `watchedResources:
  ingresses: {apiVersion: networking.k8s.io/v1, resources: ingresses, indexBy: [metadata.name]}
  secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 5s
      timeout server 5s
    frontend web
      bind :80
      http-request deny if { method DELETE }
      use_backend %[base,map_beg(maps/path.map,none)]
    backend none
      http-request return status 404
    backend A
      server a 10.0.0.1:80
    backend B
      server b 10.0.0.2:80
    # {{ now().UnixNano() }} {{ randBytes(8) | b64encode() }}
maps:
  path.map:
    template: |
      {%- for _, i := range ingresses %}
      {%- recordEvent(i, "Routed", tostring(dig(i, "metadata", "labels", "to"))) %}
      {%- statusPatch(i, map[string]any{"deployed": map[string]any{"to": dig(i, "metadata", "labels", "to")}}) %}
      shop.example.com/{{ dig(i, "metadata", "name") }} {{ dig(i, "metadata", "labels", "to") }}
      {%- end %}
  keys.map: {template: '{% for _, s := range secrets %}{{ dig(s, "data", "token") | tostring() | b64decode() }} ok{% end %}'}
sslCertificates:
  a.pem: {template: '{% for _, s := range secrets %}pem of {{ dig(s, "data", "token") }}{% end %}'}
k8sResources:
  copy:
    template: |
      {apiVersion: v1, kind: Secret, metadata: {name: copy}, stringData: {size: "{{ len(ingresses) }}"}}
validationTests:
  one:
    fixtures:
      ingresses: [{metadata: {name: fixed, labels: {to: A}}}]
    assertions: [{type: haproxy_valid}]
`

func reviewedFiles() map[string]string {
	ingress := func(name, to string) string {
		const form = "---\n{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s, labels: {to: %s}}, " +
			"spec: {rules: [{host: shop.example.com, http: {paths: [{path: /%[1]s}]}}]}}\n"
		return fmt.Sprintf(form, name, to)
	}
	secret := func(token string) string {
		return "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {token: " + base64.StdEncoding.EncodeToString([]byte(token)) + "}}\n"
	}
	return map[string]string{
		"config.yaml":   reviewedConfig,
		"other.yaml":    strings.NewReplacer("method DELETE", "method PUT", "to: A", "to: B").Replace(reviewedConfig),
		"broken.yaml":   strings.Replace(reviewedConfig, "now()", "nov()", 1),
		"old.yaml":      ingress("api", "A") + ingress("cart", "A") + ingress("web", "A") + secret("tulip-meadow-41"),
		"new.yaml":      ingress("cart", "B") + ingress("web", "A") + secret("otter-harbour-77"),
		"keyed.yaml":    "secrets: [{metadata: {name: s}, data: {token: dHVsaXAtbWVhZG93LTQx}}]",
		"requests.yaml": "- {name: removal, url: 'http://shop.example.com/web/1', method: DELETE}",
	}
}

func TestDiffTellsTheVerdictTheMovesAndTheDiffsButNoSecret(t *testing.T) {
	inFolder(t, reviewedFiles())
	for _, format := range []string{"text", "markdown", "json"} {
		got := haplab(t, "", "diff", "-f", "config.yaml", "-r", "new.yaml", "--from-resources", "old.yaml", "-o", format)
		if got.status != exitOK || format == "text" && !strings.HasPrefix(got.stdout, "runtime\n") {
			t.Fatalf("%+v", got)
		}
		mustHold(t, got.stdout, "map_del maps/path.map shop.example.com/api", "cert_set certs/a.pem",
			"http://shop.example.com/api went to A, and now gets 404 from none", "http://shop.example.com/cart went to A, and now goes to B",
			"2 of 3 requests move", "+shop.example.com/cart B", "+++ b/maps/keys.map", "+++ b/status/Ingress/cart", "+Ingress cart: Warning Routed: B")
		if format != "json" {
			mustHold(t, got.stdout, "certs/a.pem is changed; its content is secret", "applied/copy is changed; its content is secret")
		}
		for _, secret := range []string{"tulip", "otter", "pem of", "size"} {
			if strings.Contains(got.stdout+got.stderr, secret) {
				t.Errorf("-o %s shows %q:\n%s", format, secret, got.stdout)
			}
		}
	}
}

func TestDiffHidesASecretThatIsListedUnderItsWatchKey(t *testing.T) {
	inFolder(t, reviewedFiles())
	got := haplab(t, "", "diff", "-f", "config.yaml", "-r", "new.yaml", "--from-resources", "keyed.yaml")
	if !strings.Contains(got.stdout, "+++ b/maps/keys.map") || strings.Contains(got.stdout, "tulip") {
		t.Errorf("%+v", got)
	}
}

func TestDiffHidesEveryValueOfASecret(t *testing.T) {
	const config = `watchedResources:
  secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    {%- for _, s := range secrets %}{% get := func(key string) string { return dig(s, "data", key) | tostring() | b64decode() } %}
    global
      setenv A {{ get("pin") }} {{ toUpper(get("word")) }} {{ get("host") }}
    {{ get("rules") }}
    {%- if get("pin") == "0000" %}{{ fail("not " + get("word")) }}{% end %}
    {%- end %}
files:
  trust: {template: '{% for _, s := range secrets %}{{ dig(s, "data", "ca.crt") | tostring() | b64decode() }}{% end %}'}
`
	secret := func(pin string) string {
		return `{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {pin: "` + pin + `", word: marigold, host: vault.internal,
  rules: "  setenv B quince\n  setenv C walnut", ca.crt: "-----BEGIN CERTIFICATE-----\nMIIB` + pin + `x\n-----END CERTIFICATE-----"}}`
	}
	inFolder(t, map[string]string{"config.yaml": config, "old.yaml": secret("4711"), "new.yaml": secret("9932"), "bad.yaml": secret("0000")})
	for file, says := range map[string]string{"new.yaml": "+  setenv A redacted", "bad.yaml": "the new side does not render: not redacted"} {
		got := haplab(t, "", "diff", "-f", "config.yaml", "-r", file, "--from-resources", "old.yaml", "--complete", "-o", "json")
		mustHold(t, got.stdout, says)
		for _, value := range []string{"4711", "9932", "marigold", "vault", "quince", "walnut"} {
			if strings.Contains(strings.ToLower(got.stdout), value) {
				t.Errorf("%s shows %q:\n%s", file, value, got.stdout)
			}
		}
	}
}

func TestDiffSeesAPrefixThatBecomesExact(t *testing.T) {
	files := reviewedFiles()
	files["exact.yaml"] = strings.Replace(reviewedConfig, "map_beg", "map_str", 1)
	inFolder(t, files)
	got := haplab(t, "", "diff", "-f", "exact.yaml", "--from", "config.yaml", "-r", "old.yaml", "--fail-on", "route")
	if mustHold(t, got.stdout, "http://shop.example.com/api/example went to A, and now gets 404"); got.status != exitFailed {
		t.Errorf("%+v", got)
	}
}

func TestDiffOfTwoSetsOfValues(t *testing.T) {
	chart := inRepository(t, "testdata/charts/haptic")
	inFolder(t, map[string]string{"old.yaml": "{}", "new.yaml": "controller: {config: {files: {extra.txt: {template: hello}}}}"})
	got := haplab(t, "", "diff", "--chart", chart, "--bundled-schemas", "--values", "new.yaml", "--from-values", "old.yaml")
	mustHold(t, got.stdout+got.stderr, "reload\n", "extra.txt is added", "+hello")
}

func TestDiffCalls(t *testing.T) {
	inFolder(t, reviewedFiles())
	const objects, configs = "-f config.yaml -r new.yaml --from-resources old.yaml ", "--to other.yaml --from config.yaml "
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{objects + "--fail-on reload", exitOK, "runtime\n"},
		{objects + "--fail-on reload,route", exitFailed, "runtime\n"},
		{objects + "--agent-ops map_add,map_del --fail-on reload", exitFailed, "the agent does not have the operation map_set"},
		{configs + "-r old.yaml --fail-on route", exitOK, "haproxy.cfg:8: haproxy.cfg changes outside the declared backends (core#0 is changed)"},
		{configs + "-r old.yaml --requests requests.yaml", exitOK, "DELETE http://shop.example.com/web/1 (removal) got 403, and now goes to A"},
		{configs + "--test one", exitOK, "http://shop.example.com/fixed went to A, and now goes to B"},
		{configs + "--test two", exitFailed, `the old side does not render: validationTests has no test named "two"`},
		{"--from config.yaml --fail-on reload", exitOK, "file_only\nNo file changes"},
		{"-f config.yaml --from broken.yaml", exitFailed, "broken.yaml:21:10: the old side does not render: undefined: nov"},
		{"-f broken.yaml --from config.yaml", exitFailed, "broken.yaml:21:10: the new side does not render: undefined: nov"},
		{"-f config.yaml --from gone.yaml", exitFailed, "gone.yaml: the old side does not render: cannot read it"},
		{"-f gone.yaml --from config.yaml", exitFailed, "gone.yaml: the new side does not render: cannot read it"},
		{"-f config.yaml", exitUsage, "name the old side"},
		{"-f config.yaml --from pod://a/b", exitUsage, "a side cannot be a pod"},
		{configs + "--fail-on drift", exitUsage, "want some of reload, route"},
		{configs + "--from-values old.yaml", exitUsage, "--from-values needs --chart"},
	} {
		got := haplab(t, "", strings.Fields("diff "+c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) {
			t.Errorf("%s: want status %d and %q, got %+v", c.args, c.status, c.says, got)
		}
	}
}
