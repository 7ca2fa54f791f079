package check_test

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/haproxy/haproxytest"
)

// marked gives the text at a finding's line and columns.
func marked(text string, f haproxy.Finding) string {
	return string([]rune(strings.Split(text, "\n")[f.Line-1])[f.Column-1 : f.EndColumn-1])
}

func TestCases(t *testing.T) {
	for _, version := range haproxy.Versions() {
		for _, c := range haproxytest.Cases(t, "../testdata", version) {
			got := check.Static(c.Input).Findings
			if len(got) != len(c.Want) {
				t.Errorf("%s (%s): found %+v, want %+v", c.Title, version, got, c.Want)
				continue
			}
			for i, want := range c.Want {
				f := got[i]
				if f.Severity != want.Severity || f.Line != want.Line || marked(c.Config, f) != want.Text || !strings.Contains(f.Message, want.Message) {
					t.Errorf("%s (%s): found %s, want %+v", c.Title, version, f.Diagnostic(), want)
				}
			}
		}
	}
}

func TestRichConfigurationsAreClean(t *testing.T) {
	for _, dir := range []string{"../testdata/edge", "../testdata/mesh"} {
		in := haproxytest.Folder(t, dir)
		for _, in.Version = range haproxy.Versions() {
			for _, f := range check.Static(in).Findings {
				t.Errorf("%s (%s): %s", dir, in.Version, f.Diagnostic())
			}
		}
	}
}

func TestWholeFiles(t *testing.T) {
	const head = "defaults\n timeout client 1s\nfrontend f\n bind :80\n"
	for _, test := range []struct {
		config string
		files  map[string]string
		want   string
	}{
		{config: "", want: `haproxy.cfg: warning: there is no "bind" line`},
		{config: "mode http\n", want: "haproxy.cfg:1:1: \"mode\" stands before the first section"},
		{config: head + " maxconn 1", want: "haproxy.cfg:5:1: the last line has no line feed"},
		{config: strings.ReplaceAll(head, "\n", "\r\n")},
		{config: head + " acl a path" + strings.Repeat(" /a", 61) + "\n"},
		{config: head + " acl a path" + strings.Repeat(" /a", 62) + "\n", want: "too many words"},
		{config: "frontend f\n bind :80\n", want: `haproxy.cfg:1:1: warning: the frontend "f" lacks "timeout client"`},
		{config: head + " bind :443 ssl crt /run/secrets/site.pem\n errorfile 503 /etc/haproxy/errors/503.http\n"},
		{config: "global\n lua-load /usr/share/a.lua\n" + head + " mode http\n http-request lua.audit 1 if { lua.ok(a),lua.not -m bool }\n"},
		{config: "global\n crt-base /etc/haproxy/ssl\n" + head + " bind :443 ssl crt a.pem\n", files: map[string]string{"ssl/a.pem": "CERTIFICATE-----"}, want: "no private key"},
		{config: head + " acl a src -f a.acl\n", files: map[string]string{"a.acl": "# list\n10.0.0.1\n 10.0.0.1000\n"}, want: `a.acl:3:2: "10.0.0.1000" is not an IP address`},
		{config: head + " bind :443 ssl crt-list l\n", files: map[string]string{"l": "a.pem [alpn h2] a\n"}, want: `l:1:1: the certificate "a.pem" is not among`},
		{config: head + " bind :443 ssl crt-list l\n", files: map[string]string{"l": "/run/a.pem [alpn h2  verify requird] a\n"}, want: `l:1:29: "crt-list" expects "none"`},
		{config: head + " acl a src,map_ip_int(m) 1\n", files: map[string]string{"m": "10.0.0.1  one\n"}, want: `m:1:11: the map is read for values of type integer`},
		{config: head + " errorfile 503 e\n", files: map[string]string{"e": "HTTP/1.1 503 No\nContent-Length: 2\n\nno\n"}, want: "body of 3 bytes, but its Content-Length is 2"},
	} {
		var got string
		for _, f := range check.Static(haproxy.Input{Config: test.config, Files: test.files}).Findings {
			got += f.Diagnostic().String()
		}
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%q: found %q, want %q", test.config, got, test.want)
		}
	}
}

func TestFindingsAreBounded(t *testing.T) {
	report := check.Static(haproxy.Input{Config: "global\n" + strings.Repeat(" nonsense\n", 1000)})
	if len(report.Findings) != 100 || report.Omitted != 900 {
		t.Errorf("%d findings, and %d omitted", len(report.Findings), report.Omitted)
	}
}

func FuzzCheck(f *testing.F) {
	edge := haproxytest.Folder(f, "../testdata/edge")
	f.Add(edge.Config, "10.0.0.1 a\n", uint8(0))
	f.Add(haproxytest.Folder(f, "../testdata/mesh").Config, "", uint8(3))
	for _, c := range haproxytest.Cases(f, "../testdata", haproxy.Default) {
		f.Add(c.Config, "certs/site.pem [a] b\n", uint8(5))
	}
	f.Fuzz(func(t *testing.T, config, other string, version uint8) {
		versions := haproxy.Versions()
		files := map[string]string{"maps/host.map": other, "general/sites.list": other, "general/blocked.acl": other, "general/503.http": other}
		haproxy.Backends(config)
		for _, found := range check.Static(haproxy.Input{Config: config, Files: files, Version: versions[int(version)%len(versions)]}).Findings {
			text := other
			if found.File == haproxy.ConfigName {
				text = config
			}
			if found.Message == "" || found.Line > 0 && strings.Contains(marked(text, found), "\n") {
				t.Errorf("a bad finding: %+v", found)
			}
		}
	})
}

// BenchmarkCheck checks 100,000 lines: 5,000 backends of 15 servers, each with an ACL and a route.
func BenchmarkCheck(b *testing.B) {
	var routes, backends strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&routes, "  acl host_%d hdr(host) -i app-%[1]d.example.com\n  use_backend shop_app-%[1]d if host_%[1]d { path_beg /api }\n", i)
		fmt.Fprintf(&backends, "backend shop_app-%d\n  balance roundrobin\n  http-request set-header X-Host %%[req.hdr(host),lower]\n", i)
		for j := range 15 {
			fmt.Fprintf(&backends, "  server SRV_%d 10.%d.%d.%[1]d:8080 check inter 2s\n", j, i/250, i%250)
		}
	}
	in := haproxy.Input{Config: "defaults\n mode http\n timeout client 1s\n timeout connect 1s\n timeout server 1s\nfrontend web\n bind :80\n" + routes.String() + backends.String()}
	b.SetBytes(int64(len(in.Config)))
	b.ReportAllocs()
	for b.Loop() {
		if report := check.Static(in); len(report.Findings) > 0 {
			b.Fatal(report.Findings[0])
		}
	}
}
