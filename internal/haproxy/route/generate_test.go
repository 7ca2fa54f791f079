package route_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	cryptorand "crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/haproxy/route"
	"haplab/internal/haproxy/syntax"
)

// generator makes configurations and requests from the grammar in testdata/grammar.txt.
type generator struct {
	*rand.Rand
	version haproxy.Version
}

// grammar has the alternatives of each symbol.
var grammar = sync.OnceValue(func() map[string][]string {
	text, _ := os.ReadFile("testdata/grammar.txt")
	rules := map[string][]string{}
	for _, line := range syntax.Entries(string(text)) {
		name, alternatives, _ := strings.Cut(line.Text, " = ")
		rules[name] = append(rules[name], strings.Split(alternatives, " ¦ ")...)
	}
	return rules
})

var symbol = regexp.MustCompile(`<[a-z-]+>`)

func (g *generator) expand(text string) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		alternatives := grammar()[name]
		return g.expand(strings.NewReplacer("∅", "", "↵", "\n").Replace(alternatives[g.IntN(len(alternatives))]))
	})
}

const firstPort = 10000

// config makes frontends on the ports from firstPort on, each with backends of its own. It keeps the lines that the check
// accepts for the version.
func (g *generator) config(t *testing.T, frontends int) haproxy.Input {
	in := haproxy.Input{Version: g.version, Files: map[string]string{
		"certs/default.pem": certificate(t, "default.test"), "certs/shop.pem": certificate(t, "shop.test", "*.shop.test"),
		"certs/other.pem": certificate(t, "a.test"),
		"sites.list":      "certs/default.pem\ncerts/shop.pem\ncerts/other.pem [alpn http/1.1] *.test !a.test\n",
		"prefix.map":      "/a 1\n/api 2\n",
		"moved.http":      "HTTP/1.1 307 Moved\r\nLocation: /sorry\r\nContent-Length: 0\r\n\r\n",
	}}
	for _, name := range []string{"path", "host", "regex", "net", "number"} {
		for i := range 12 {
			in.Files[name+".map"] += g.expand("<"+name+"> ") + []string{"a", "b", "/v2", "7"}[i%4] + "\n"
			in.Files[name+".list"] += g.expand("<"+name+">") + "\n"
		}
	}
	in.Config = g.expand("<head>\n")
	for i := range frontends {
		port := func(offset int) string { return strconv.Itoa(firstPort + offset + i) }
		numbers := strings.NewReplacer("§", strconv.Itoa(i), ":PORT", ":"+port(0), ":TLS", ":"+port(1000), ":HOP", ":"+port(2000))
		in.Config += numbers.Replace(g.expand("<site>\n"))
	}
	for report := check.Static(in); !report.Valid(); report = check.Static(in) {
		lines := strings.Split(in.Config, "\n")
		for _, f := range report.Findings {
			if f.File != haproxy.ConfigName {
				t.Fatal(f)
			}
			if f.Severity == diag.Error {
				lines[f.Line-1] = ""
			}
		}
		in.Config = strings.Join(lines, "\n")
	}
	return in
}

func certificate(t *testing.T, names ...string) string {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), cryptorand.Reader)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: names[0]}, DNSNames: names, NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(cryptorand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	keyDER, _ := x509.MarshalPKCS8PrivateKey(key)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})) +
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
}

// request makes one for the frontend of a port, which takes TLS 1000 ports higher.
func (g *generator) request(port int) route.Request {
	scheme := "http"
	if g.IntN(4) == 0 {
		scheme, port = "https", port+1000
	}
	r := route.Request{URL: g.expand(fmt.Sprintf("%s://<host>:%d<path><query>", scheme, port))}
	r.Method, r.Source = g.expand("<method>"), g.expand("<source>")
	if g.IntN(2) == 0 {
		r.AddHeader("Host", g.expand("<host>"))
	}
	for range g.IntN(6) {
		_ = r.AddHeaderLine(g.expand("<header>"))
	}
	return r
}

// variant changes one or two things of a request, as a user or a stray client would.
func (g *generator) variant(r route.Request) route.Request {
	r.Headers = maps.Clone(r.Headers)
	scheme, rest, _ := strings.Cut(r.URL, "://")
	host, uri, _ := strings.Cut(rest, "/")
	path, query, _ := strings.Cut("/"+uri, "?")
	for range 1 + g.IntN(2) {
		switch g.IntN(12) {
		case 0, 1, 2:
			path += g.expand("<path-suffix>")
		case 3:
			path = path[:1+g.IntN(len(path))]
		case 4:
			path = []string{strings.ToUpper(path), "/" + path, "/x/.." + path, g.expand("<path>")}[g.IntN(4)]
		case 5:
			_, parent, _ := strings.Cut(host, ".")
			host = []string{strings.ToUpper(host), "sub." + host, "other." + parent, "unknown.test"}[g.IntN(4)]
		case 6:
			scheme = map[string]string{"http": "https", "https": "http"}[scheme]
		case 7:
			query = strings.TrimPrefix(g.expand("<query>"), "?")
		case 8:
			r.Method = g.expand("<method>")
		case 9:
			r.Source = g.expand("<source>")
		case 10:
			r.Headers = nil
		default:
			_ = r.AddHeaderLine(g.expand("<header>"))
		}
	}
	r.URL = scheme + "://" + host + strings.TrimSuffix(path+"?"+query, "?")
	return r
}
