package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	const head = "defaults\n  mode http\n  timeout client 1s\nfrontend web\n  bind :80\n"
	inFolder(t, map[string]string{
		"good.cfg":             head,
		"typo.cfg":             head + "  default_backend shpo\nbackend shop\n",
		"new.cfg":              head + "crt-store\n",
		"warned.cfg":           head + "  balance first\n",
		"unmapped.cfg":         head + "  use_backend %[path,map(absent.map)]\n",
		"out/haproxy.cfg":      head + "  use_backend %[path,map(/etc/haproxy/maps/a.map)] if { src -f maps/b.acl }\n",
		"out/origin.cfg":       "global\n  default-path origin /etc/haproxy\n" + head + "  errorfile 400 general/400.http\n",
		"out/moved.cfg":        "global\n  default-path origin /srv/lb\n" + head + "  errorfile 400 /srv/lb/general/400.http\n  errorfile 404 general/404.http\n",
		"out/general/400.http": "HTTP/1.1 400 Bad Request\r\n\r\n",
		"out/maps/a.map":       "/ shop\n",
		"out/maps/b.acl":       "10.0.0.0/8\n",
		"out/blocklist.cfg":    head + "  http-request deny if { src -f maps/a.map }\n",
	})
	for _, test := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"good.cfg", exitOK, "good.cfg: valid (static check for HAProxy 3.4)", ""},
		{"-", exitOK, "<stdin>: valid", ""},
		{"typo.cfg", exitFailed, "not valid", `typo.cfg:6:19: there is no backend "shpo"; did you mean "shop"?`},
		{"new.cfg", exitOK, "valid", ""},
		{"new.cfg --haproxy-version 2.6", exitFailed, "HAProxy 2.6", "needs HAProxy 3.0"},
		{"warned.cfg", exitOK, ": valid", "warned.cfg:6:3: warning:"},
		{"unmapped.cfg", exitFailed, "not valid", `"absent.map" does not exist`},
		{"out/haproxy.cfg", exitOK, ": valid", ""},
		{"out/blocklist.cfg", exitFailed, "not valid", "maps/a.map:1:1:"},
		{"good.cfg --haproxy haproxy", exitOK, "valid (haproxy -c, version ", ""},
		{"out/haproxy.cfg --haproxy haproxy", exitOK, ": valid", ""},
		{"out/origin.cfg --haproxy haproxy", exitOK, ": valid", ""},
		{"out/moved.cfg --haproxy haproxy", exitFailed, "not valid", "moved.cfg:9:3: errorfile : error opening file 'general/404.http'"},
		{"typo.cfg --haproxy haproxy", exitFailed, "not valid (haproxy -c", "shpo"},
		{"good.cfg --haproxy ./absent", exitUsage, "", "cannot run HAProxy"},
		{"good.cfg --max-input 10", exitFailed, "", "larger than 10 bytes"},
		{"absent.cfg", exitFailed, "", "cannot read it"},
		{"", exitUsage, "", "name one"},
	} {
		got := haplab(t, head, strings.Fields("check "+test.args)...)
		if got.status != test.status || !strings.Contains(got.stdout, test.stdout) || !strings.Contains(got.stderr, test.stderr) || test.stderr == "" && got.stderr != "" {
			t.Errorf("check %s: %+v, want %+v", test.args, got, test)
		}
	}

	var result checkResult
	if err := json.Unmarshal([]byte(haplab(t, "", "check", "-o", "json", "typo.cfg").stdout), &result); err != nil {
		t.Fatal(err)
	}
	if d := result.Diagnostics; result.Valid || len(d) != 1 || d[0].Class != "haproxy" || d[0].Place.String() != "typo.cfg:6:19" || result.HAProxy.Method != "static" {
		t.Errorf("the JSON result is %+v", result)
	}
}
