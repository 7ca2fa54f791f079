package redact

import (
	"crypto/x509"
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
	})
}

func pem(label, body string) string {
	return fmt.Sprintf("-----BEGIN %s-----\n%s\n-----END %[1]s-----\n", label, body)
}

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
		{`{"kind": "Secret", "data": {"a": "eA=="}`, `{"kind": "Secret", "data": {"a": "cmVkYWN0ZWQ="}`},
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
	want := "[{config.yaml 3 the value of token} {resources.yaml 4 Secret shop/tls, data.tls.key} " +
		"{resources.yaml 7 a value of a Secret that is commented out or cannot be read}]"
	if got := fmt.Sprint(report.Replaced); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if w := report.Warnings; len(w) != 1 || !strings.Contains(w[0].What, "cannot be read") {
		t.Errorf("got the warnings %v", w)
	}
}

func TestWhatIsInDoubtStaysWithAWarningAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"kind: Secret\nstringData:\n  a: |\n    x\n    y\n  b: shop\n---\nnamespace: shop": "8 this is also a secret value",
		"a: b\nsetting: q7Zp2Lx9Vb4Nw8Rt1Ys6":                                              "2 this looks like a key or a token",
		"# the password is swordfish":                                                      "1 this comment may give away a password",
		"SECRET: plumvelvet":                                                               "1 the value of SECRET may be a credential",
		`# password: "the blue whale sings"`:                                               "1 the value of password may be a passphrase",
		"secret: hunter2":                                                                  "1 the value of secret may be a credential",
		"release: H4sIAAAAAAAAA8tIzcnJBwCGphA2BQAAAA==":                                    "1 this is compressed data, which was not searched",
	} {
		if w := redacted("", text).Warnings; len(w) != 1 || !strings.HasPrefix(fmt.Sprint(w[0].Line, " ", w[0].What), want) {
			t.Errorf("%q: got %v, want %s", text, w, want)
		}
	}
}

func TestARowIsSearchedWithTheTexts(t *testing.T) {
	report := Request(&protocol.Request{
		Resources: []protocol.File{{Name: "live.yaml", Text: "args: [swordfish]"}},
		Values:    map[string]string{"uid": "acme", "dbPassword": "swordfish", "dsn": "mysql://a:marlin@db"},
	})
	want := "args: [redacted] map[dbPassword:redacted dsn:mysql://a:redacted@db uid:acme]"
	if got := fmt.Sprint(report.Files[0].Text, " ", report.Values); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkRequest(b *testing.B) {
	var text strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&text, "---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: s%d\ndata:\n  password: %s\n", i, encoded(fmt.Sprint("value-", i)))
		fmt.Fprintf(&text, "---\nkind: Ingress\nmetadata:\n  name: i%d\n  annotations:\n    haproxy.org/auth-secret: s%[1]d\n", i)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		redacted("", text.String())
	}
}

func FuzzRequest(f *testing.F) {
	f.Add("kind: Secret\nstringData:\n  a: >\n\n    x\n    y\n  b: \"a\\\n  b\"\n")
	f.Add("kind: Secret\ndata: [\n\tx: y")
	f.Add("# kind: Secret\n# data: {a: 'b\nurl: a://b:c@d?token=\\\"e\n{% pw := \"\" %} stats auth a:\n--password\n-")
	f.Fuzz(func(t *testing.T, text string) {
		report := redacted("", text)
		if len(report.Replaced) == 0 && report.Files[1].Text != text {
			t.Errorf("%q became %q, and nothing is listed", text, report.Files[1].Text)
		}
	})
}
