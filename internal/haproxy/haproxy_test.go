package haproxy_test

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/haproxy"
)

func TestVersions(t *testing.T) {
	for text, want := range map[string]haproxy.Version{"": "3.4", "2.6": "2.6", "v3.2.11": "3.2", "2.8": "", "3.20": "", "3": ""} {
		if got, err := haproxy.ParseVersion(text); got != want || (err != nil) != (want == "") {
			t.Errorf("ParseVersion(%q) = %q, %v", text, got, err)
		}
	}
	if v := haproxy.Version("3.1"); !v.AtLeast(3, 1) || !v.AtLeast(2, 9) || v.AtLeast(3, 2) {
		t.Error("3.1 is out of order")
	}
}

func TestBackends(t *testing.T) {
	const config = `backend a # first
  server plain 10.0.0.1:80 check
  # server gone 10.0.0.2:80
server "quoted" [2001:db8::1]:443
  server portless pod.shop.svc
  server bare ::1:8080
listen l
  server other 10.0.0.3:80
backend empty from base
`
	var got []string
	for _, b := range haproxy.Backends(config) {
		got = append(got, b.Name+":")
		for _, s := range b.Servers {
			if got = append(got, s.Name, s.Address); s.Port != nil {
				got = append(got, fmt.Sprint(*s.Port))
			}
		}
	}
	const want = "a: plain 10.0.0.1 80 quoted 2001:db8::1 443 portless pod.shop.svc bare ::1 8080 empty:"
	if strings.Join(got, " ") != want {
		t.Errorf("read %q, want %q", got, want)
	}
}
