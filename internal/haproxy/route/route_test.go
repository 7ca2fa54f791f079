package route_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"slices"
	"strings"
	"testing"
	"time"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/haproxytest"
	"haplab/internal/haproxy/route"
	"haplab/internal/haproxy/syntax"
)

// web makes a configuration of the lines of a frontend, and the backends a and b.
func web(lines string) string {
	return "defaults\n mode http\nfrontend web\n bind :80\n" + lines +
		"\nbackend a\n server s 10.0.0.1:80\nbackend b\n server s 10.0.0.2:80\n"
}

func trace(t *testing.T, in haproxy.Input, typed string) route.Route {
	t.Helper()
	request, err := route.Parse(typed)
	if err != nil {
		t.Fatal(err)
	}
	return route.New(in).Trace(request)
}

// TestTraces has what a comparison with the real HAProxy cannot show. Each wanted text is a part of the route's text.
func TestTraces(t *testing.T) {
	files := map[string]string{
		"paths.map": "a.test/api/v2/ a\na.test/ok b\n", "hosts.map": "shop.example.com a\n", "regex.map": "^/x/(?!y) a\n^/ b\n",
		"weights.map": "0 a\n1 a\n2 a\n3 b\n", "spoe.conf": "[waf]\nspoe-agent guard\n option var-prefix waf\n",
	}
	const spoe = " filter spoe engine waf config spoe.conf\n http-request send-spoe-group waf check\n default_backend a\n"
	for _, c := range []struct {
		name, config, request string
		want                  []string
	}{
		{"Lua is harmless until it decides", web(" http-request set-header X-Id %[lua.id]\n default_backend a"), "a.test",
			[]string{"-> backend a", "x-id is unknown: lua.id runs Lua"}},
		{"what comes of Lua is unknown", web(" http-request set-var(txn.v) lua.f,lower\n use_backend b if { var(txn.v) -m found }"), "a.test",
			[]string{"-> unknown", "Because lua.f runs Lua"}},
		{"an unknown term need not count", web(" use_backend b if { lua.f } { path /x }\n use_backend a if { lua.f } || TRUE"), "a.test",
			[]string{"-> backend a"}},
		{"a rule that may apply spoils its header", web(" http-request del-header Host if { lua.f }\n use_backend a if { hdr(host) x }"), "a.test",
			[]string{"-> unknown"}},
		{"an action in Lua", web(" http-request lua.auth"), "a.test", []string{"-> unknown", "lua.auth runs Lua"}},
		{"an agent's variable", web(spoe + " http-request deny if { var(txn.waf.block) -m bool }"), "a.test",
			[]string{"-> unknown", "txn.waf.block is the answer of an SPOE agent"}},
		{"another variable beside an agent", web(spoe + " http-request deny if { var(txn.block) -m bool }"), "a.test", []string{"-> backend a"}},
		{"a lookahead", web(" use_backend %[path,map_reg(regex.map)]"), "a.test/x/z", []string{"-> unknown", `RE2 cannot run the regular expression "^/x/(?!y)"`}},
		{"a lookahead that cannot match", web(" use_backend %[path,map_reg(regex.map)]"), "a.test/y", []string{"-> backend b", "regex.map:2 has ^/ b"}},
		{"a file that is not there", web(" http-request deny if { src -f /etc/block.lst }"), "a.test", []string{"/etc/block.lst is not among the files"}},
		{"the environment", web(` use_backend b if { hdr(host) "$HOST" }`), "a.test", []string{"line 5 reads an environment variable"}},
		{"a branch of the build", web(".if feature(QUIC)\n http-request deny\n.endif"), "a.test", []string{"-> unknown", "line 6 is in an .if block"}},
		{"a skipped branch", web(".if version_before(3.0)\n http-request deny\n.endif\n default_backend a"), "a.test", []string{"-> backend a"}},
		{"a cache that varies", "cache c\n process-vary on\n" + web(" http-request cache-use c\n default_backend a"), "curl -H Accept-Encoding:GZIP a.test",
			[]string{"-> backend a", "accept-encoding is unknown"}},
		{"a request line that may not be kept", web(" use_backend a if { capture.req.uri -m beg / }"), "a.test", []string{"-> unknown", "log needs it"}},
		{"signed segments", "listen l\n bind :80 tcp-md5sig x\n", "a.test", []string{"-> unknown", "tcp-md5sig"}},
		{"persistence is decided before the backend's rules", web(" default_backend c\nbackend c\n cookie S insert\n ignore-persist if { path /new }\n" +
			" http-request set-path /new\n server s1 10.0.0.1:80 cookie 1\n server s2 10.0.0.2:80 cookie 2"), "curl -b S=2 a.test/old", []string{"Forwarded to s2 as"}},
		{"a miss behind rules that did not apply", web(" http-request set-var(txn.m) base,map(paths.map)\n" +
			" http-request set-var(txn.b) var(txn.m) if { var(txn.m) -m str a b }\n use_backend %[var(txn.b)] if { var(txn.b) -m found }"), "a.test/api/v2",
			[]string{"paths.map has nothing", "the map has `/api/v2/`, and the path is `/api/v2`"}},
		{"a pattern of delimiters alone", web(" use_backend a if { path_dir / }"), "a.test/x/", []string{"-> unknown", "follows the text in memory"}},
		{"deny with a status has no error page", web(" errorloc 403 /denied\n http-request deny status 403"), "a.test", []string{"-> status 403"}},
		{"deny_status has the error page", web(" errorloc 403 /denied\n http-request deny deny_status 403"), "a.test", []string{"-> status 302 to /denied"}},
		{"a boolean has eight bytes", web(" http-request redirect location /%[bool(1),hex]"), "a.test", []string{"to /0000000000000001"}},
		{"a hashed password", "userlist u\n user ann password $6$x\n" + web(" http-request auth unless { http_auth(u) }"), "curl -u ann:x a.test",
			[]string{"the password of ann is hashed"}},
		{"bytes that need not have arrived", "listen l\n bind :443\n use_backend l if { req.ssl_sni a.test }\n", "https://a.test", []string{"may not have arrived yet"}},

		{"a split by a map", web(" http-request set-var(txn.n) rand,mod(4)\n use_backend %[var(txn.n),map(weights.map)]"), "a.test",
			[]string{"-> 75% backend a, 25% backend b", "weights.map:4 has 3 b", "a random draw"}},
		{"two draws", web(" use_backend a if { rand(10) lt 5 }\n use_backend b if { rand(10) lt 2 }"), "a.test",
			[]string{"-> 50% backend a, 40% status 503, 10% backend b"}},
		{"one draw read twice", web(" http-request set-var(txn.n) rand(10)\n use_backend a if { var(txn.n) -m int lt 6 }\n use_backend b if { var(txn.n) -m int ge 6 }"),
			"a.test", []string{"-> 60% backend a, 40% backend b\n"}},
		{"noise", web(" http-request set-header X-N %[rand(1000)]\n default_backend a"), "a.test", []string{"-> backend a\n", "x-n is unknown: a random value"}},
		{"many choices", web(strings.Repeat(" http-request add-header X-A 1 if { rand(2) 0 }\n", 30)), "a.test", []string{"more than 64 outcomes"}},
		{"a loop of hops", "listen l\n mode http\n bind :80\n server self 127.0.0.1:80\n", "a.test", []string{"goes round in a loop: it has passed 16 hops"}},
		{"a value that doubles", web(" http-request set-var(txn.v) path\n" + strings.Repeat(" http-request set-var(txn.v) var(txn.v),concat(,txn.v)\n", 60) +
			" use_backend %[var(txn.v)]"), "a.test", []string{"a value outgrows HAProxy's buffer"}},

		{"a near path", web(" use_backend %[base,map_beg(paths.map)]"), "a.test/api/v2", []string{"the map has `/api/v2/`, and the path is `/api/v2` (paths.map:1)"}},
		{"a near host", web(" use_backend %[hdr(host),map(hosts.map)]"), "shop.exmaple.com", []string{"the map has `shop.example.com`, and the host is `shop.exmaple.com`"}},
		{"a near pattern", web(" use_backend a if { path_beg /Admin }"), "a.test/admin", []string{"line 5 has `/Admin`, and the path is `/admin`"}},
		{"a near backend", web(" use_backend %[str(shop_ap)]\nbackend shop_api"), "a.test", []string{"`shop_ap`, which does not exist; there is `shop_api`"}},
		{"no server", web(" default_backend c\nbackend c"), "a.test", []string{"-> status 503", "the backend c has no usable server"}},

		{"the likeliest frontend", "frontend status\n mode http\n bind :8404\n" + strings.Replace(web(" default_backend a"), ":80", ":8080", 1), "a.test",
			[]string{"-> backend a", "so the likeliest takes the request: web, at :8080"}},
		{"a port without a frontend", web(""), "a.test:81", []string{"no frontend is bound to port 81"}},
		{"a scheme without a frontend", web(""), "https://a.test", []string{"none speaks https"}},
		{"TLS at a plain port", web(""), "https://a.test:80", []string{"-> connection closed", "the bind has no ssl"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := trace(t, haproxy.Input{Config: c.config, Files: files}, c.request)
			for _, want := range c.want {
				if text := got.Text(true); !strings.Contains(text, want) {
					t.Errorf("%q is not in:\n%s", want, syntax.Clip(text))
				}
			}
		})
	}
}

func TestOnlyCausesMatter(t *testing.T) {
	got := trace(t, haproxy.Input{Config: web(` http-request set-var(txn.idle) path
 http-request set-var(txn.host) hdr(host)
 http-request set-var(txn.to) var(txn.host),bytes(0,1)
 http-request deny if FALSE
 use_backend %[var(txn.to)]`)}, "b.test")
	var lines []int
	for _, step := range got.Steps {
		if step.Mattered {
			lines = append(lines, step.Line)
		}
	}
	if want := []int{4, 6, 7, 9, 12, 13}; !slices.Equal(lines, want) {
		t.Errorf("the lines %v mattered, want %v", lines, want)
	}
}

func TestIdleStepsAreCounted(t *testing.T) {
	got := trace(t, haproxy.Input{Config: web(strings.Repeat(" http-request deny if FALSE\n", 1500) + " use_backend a if { path / }")}, "a.test")
	if last := got.Steps[501]; got.OmittedSteps != 1000 || got.Backend != "a" || len(last.Saw) != 1 {
		t.Errorf("%d omitted, backend %q, and then %+v", got.OmittedSteps, got.Backend, last)
	}
}

func TestTokensAreVerified(t *testing.T) {
	rsaKey, _ := rsa.GenerateKey(rand.Reader, 1024)
	ecKey, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte("{}")) + "." + encode([]byte(`{"exp":1000}`))
	sum := sha256.Sum256([]byte(signed))
	pkcs, _ := rsa.SignPKCS1v15(nil, rsaKey, crypto.SHA256, sum[:])
	pss, _ := rsa.SignPSS(rand.Reader, rsaKey, crypto.SHA256, sum[:], nil)
	r, s, _ := ecdsa.Sign(rand.Reader, ecKey, sum[:])
	ec := append(r.FillBytes(make([]byte, 32)), s.FillBytes(make([]byte, 32))...)
	for _, c := range []struct {
		algorithm string
		key       any
		signature []byte
		now       int64
		want      string
	}{
		{"RS256", rsaKey.Public(), pkcs, 999, "backend a"}, {"PS256", rsaKey.Public(), pss, 999, "backend a"},
		{"ES256", ecKey.Public(), ec, 999, "backend a"}, {"RS256", rsaKey.Public(), pss, 999, "status 401"},
		{"RS256", rsaKey.Public(), pkcs, 1001, "status 403"},
	} {
		der, _ := x509.MarshalPKIXPublicKey(c.key)
		router := route.New(haproxy.Input{
			Files: map[string]string{"key.pem": string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))},
			Config: web(` http-request auth unless { http_auth_bearer,jwt_verify(` + c.algorithm + `,key.pem) 1 }
 http-request set-var(txn.now) date
 http-request deny if { http_auth_bearer,jwt_payload_query('$.exp',int),sub(txn.now) lt 0 }
 default_backend a`),
		})
		router.Now = time.Unix(c.now, 0)
		request := route.Request{URL: "http://a.test/"}
		request.AddHeader("Authorization", "Bearer "+signed+"."+encode(c.signature))
		if got := router.Trace(request); got.Summary() != c.want {
			t.Errorf("%s, want %s: %s", c.algorithm, c.want, got.Text(true))
		}
	}
}

// FuzzTrace holds that any configuration and request give an outcome, and that an unknown one has its reason.
func FuzzTrace(f *testing.F) {
	edge := haproxytest.Folder(f, "../testdata/edge")
	f.Add(edge.Config, "https://a.test/api/x?y=1")
	for _, c := range haproxytest.Cases(f, "../testdata", haproxy.Default) {
		f.Add(c.Config, "curl -X POST -b a=1 a.test/x")
	}
	f.Fuzz(func(t *testing.T, config, typed string) {
		request, _ := route.Parse(typed)
		got := route.New(haproxy.Input{Config: config, Files: edge.Files}).Trace(request)
		if got.Outcome == "" || got.Outcome == route.Unknown && got.Reason == "" || got.Text(true) == "" {
			t.Errorf("%+v", got)
		}
	})
}
