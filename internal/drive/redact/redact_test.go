package redact

import (
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

func redacted(config, resources string) *Report {
	return Request(&protocol.Request{
		Config:    []protocol.File{{Name: "config.yaml", Text: config}},
		Resources: []protocol.File{{Name: "resources.yaml", Text: resources}},
	}, manifest.Limits{})
}

func pem(label, body string) string {
	return fmt.Sprintf("-----BEGIN %s-----\n%s\n-----END %[1]s-----\n", label, body)
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestOnlySecretValuesChange(t *testing.T) {
	const config = "watchedResources: {certs: {resources: secrets}}\n"
	key, gone := pem("EC PRIVATE KEY", "TUlJ\nQUJD"), pem("EC PRIVATE KEY", "cmVkYWN0ZWQ=")
	for _, c := range [][2]string{
		{"kind: Secret # é\ndata: {a: aHVudGVy, b: '', c: \"eA==\"}\n", "kind: Secret # é\ndata: {a: cmVkYWN0ZWQ=, b: '', c: \"cmVkYWN0ZWQ=\"}\n"},
		{"\uFEFFstringData: {🙂: x}\r\nkind: Secret\r\n", "\uFEFFstringData: {🙂: redacted}\r\nkind: Secret\r\n"},
		{"kind: Secret\r\nstringData:\r\n  a: |\r\n    one\r\n    two\r\n  pin: 1234\r\ntype: Opaque", "kind: Secret\r\nstringData:\r\n  a: |\r\n    redacted\r\n  pin: \"redacted\"\r\ntype: Opaque"},
		{`{"kind":"SecretList","items":[{"data":{"a":"eA=="}}]}`, `{"kind":"SecretList","items":[{"data":{"a":"cmVkYWN0ZWQ="}}]}`},
		{"kind: Secret\nmetadata:\n  annotations:\n    " + lastApplied + ": |\n      {\"data\":1}\n", "kind: Secret\nmetadata:\n  annotations:\n    " + lastApplied + ": |\n      redacted\n"},
		{"certs:\n- data: {a: eA==}\nother:\n- data: {a: x}\n", "certs:\n- data: {a: cmVkYWN0ZWQ=}\nother:\n- data: {a: x}\n"},
		{"steps:\n- patch: {kind: Secret, merge: {stringData: {a: x}}}\n", "steps:\n- patch: {kind: Secret, merge: {stringData: {a: redacted}}}\n"},
		{"_p: &p hunter\nsecrets:\n- stringData: {a: *p, b: *p}\n", "_p: &p redacted\nsecrets:\n- stringData: {a: *p, b: *p}\n"},
		{"kind: Secret\ndata: {k: " + encoded(key) + ", auth: " + encoded("me:hash\n") + "}", "kind: Secret\ndata: {k: " + encoded(gone) + ", auth: " + encoded("redacted:redacted") + "}"},
		{"k: " + encoded(key), "k: " + encoded(gone)},
		{fmt.Sprintf("k: %q", key), fmt.Sprintf("k: %q", gone)},
		{"k: |\n  " + strings.ReplaceAll(key, "\n", "\n  "), "k: |\n  " + strings.ReplaceAll(gone, "\n", "\n  ")},
		{"kind: Secret\nbad: [\ndata:\n  a: aHVudGVy\ntype: x\n", "kind: Secret\nbad: [\ndata:\n  a: cmVkYWN0ZWQ=\ntype: x\n"},
		{"kind: Secret\ndata: {a: eA==, a: eQ==}", "kind: Secret\ndata: {a: cmVkYWN0ZWQ=, a: cmVkYWN0ZWQ=}"},
		{"kind: Secret\nstringData: {a: x}\nkind: Service", "kind: Secret\nstringData: {a: redacted}\nkind: Service"},
		{"x: &d {a: old}\nkind: Secret\nstringData: {<<: *d, a: new}", "x: &d {a: redacted}\nkind: Secret\nstringData: {<<: *d, a: redacted}"},
		{"kind: Secret\ndata:\n  a: " + encoded("hunter-22") + " # is 'hunter-22'\n", "kind: Secret\ndata:\n  a: cmVkYWN0ZWQ= # is 'redacted'\n"},
		{"kind: Secret\nstringData: {a: '{{hunter}}', b: '{\"k\": 1}'}", "kind: Secret\nstringData: {a: 'redacted', b: '{}'}"},
		{"kind: Secret\nstringData: {a: 'me:$5$salt$0123456789abcdefghij'}", "kind: Secret\nstringData: {a: 'redacted:$5$reda$redactedredactedreda'}"},
		{"k: |\n  kind: Secret\n  data: {a: eA==}\n", "k: |\n  kind: Secret\n  data: {a: cmVkYWN0ZWQ=}\n"},
		{`k: "{\"t\":\"{{ x }}\",\"secrets\":[{\"data\":{\"a\":\"eA==\"}}]}"`, `k: "{\"t\":\"{{ x }}\",\"secrets\":[{\"data\":{\"a\":\"cmVkYWN0ZWQ=\"}}]}"`},
		{"k: |\n  kind: Secret\n  data:\n    a: {{ x }}\n", ""},
		{"patch: {kind: Secret, set: {$.data.a: eA==}}", "patch: {kind: Secret, set: {$.data.a: cmVkYWN0ZWQ=}}"},
		{"secrets: [{id: s}]\nentry: {id: s, set: {$.stringData.a: x}}", "secrets: [{id: s}]\nentry: {id: s, set: {$.stringData.a: redacted}}"},
		{"k: |\n  " + encoded("x" + key)[:40] + "\n  " + encoded("x" + key)[40:] + "\n", "k: |\n  " + encoded(gone) + "\n"},
		{"k: |\n\u00A0" + strings.ReplaceAll(key, "\n", "\n\u00A0"), "k: |\n\u00A0" + strings.ReplaceAll(gone, "\n", "\n\u00A0")},
		{`{"k": "-----BEGIN PGP PRIVATE KEY BLOCK-----\nAB\/C\u002B\n-----END"}`, `{"k": "-----BEGIN PGP PRIVATE KEY BLOCK-----\ncmVkYWN0ZWQ=\n-----END"}`},
		{`{"kind": "Secret", "data": {"a": "eA=="}`, `{"kind": "Secret", "data": {}`},
		{"kind: Secret\ndata:\n{{- if .a }}\n\u00A0a: eA==\n{{- end }}\n", "kind: Secret\ndata:\n{{- if .a }}\n\u00A0a: cmVkYWN0ZWQ=\n{{- end }}\n"},
		{"kind: ConfigMap\ndata: {a: x, c: " + encoded(pem("CERTIFICATE", "QUJD")) + "}\n", ""},
		{"secrets:\n- spec: {stringData: {a: '{{ .password }}'}}\n", ""},
	} {
		if c[1] == "" {
			c[1] = c[0]
		}
		report := redacted(config, c[0])
		if got := report.Files[1].Text; got != c[1] || report.Files[0].Text != config || (len(report.Replaced) > 0) != (c[0] != c[1]) {
			t.Errorf("%q:\n got %q, %v\nwant %q", c[0], got, report.Replaced, c[1])
		}
	}
}

func TestAPublicKeyStaysOne(t *testing.T) {
	key := pem("PUBLIC KEY", "TUlJ\nQUJD")
	report := redacted("", fmt.Sprintf("kind: Secret\ndata: {a: %s}\nstringData: {a: %q}", encoded(key), key))
	documents, _ := manifest.Parse(manifest.Source(report.Files[1]), manifest.Options{})
	for _, got := range []string{decoded(documents[0].Get("data", "a").Str()), documents[0].Get("stringData", "a").Str()} {
		if _, err := x509.ParsePKIXPublicKey([]byte(decoded(strings.Split(got, "-----")[2]))); err != nil {
			t.Errorf("%q: %v", got, err)
		}
	}
}

func TestReport(t *testing.T) {
	report := redacted(
		"haproxyConfig:\n  template: |\n    {{ http.Fetch(u, nil, map[string]any{\"token\": \"abc\"}) }}\n",
		"kind: Secret\nmetadata: {namespace: shop, name: tls}\ndata:\n  tls.key: eA==\n---\nkind: Secret\n\tdata: 1\n")
	want := "[{resources.yaml 4 Secret shop/tls, data.tls.key} {resources.yaml 7 a value in a Secret that cannot be read}]"
	if got := fmt.Sprint(report.Replaced); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if w := report.Warnings; len(w) != 2 || w[0].Line != 3 || !strings.Contains(w[1].What, "cannot be read") {
		t.Errorf("got the warnings %v", w)
	}
}

func FuzzRequest(f *testing.F) {
	f.Add("kind: Secret\nstringData:\n  a: >\n\n    x\n    y\n  b: \"a\\\n  b\"\n")
	f.Add("kind: Secret\ndata: [\n\tx: y")
	f.Fuzz(func(t *testing.T, text string) {
		report := redacted("", text)
		if len(report.Replaced) == 0 && report.Files[1].Text != text {
			t.Errorf("%q became %q, and nothing is listed", text, report.Files[1].Text)
		}
	})
}
