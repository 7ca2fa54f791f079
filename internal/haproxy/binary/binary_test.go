package binary

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/haproxytest"
)

const head = "defaults\n  mode http\n  timeout client 1s\nfrontend web\n  bind :80\n"

// TestCasesHoldForHAProxy has HAProxy judge each case, and then each of its faulty lines without the others.
func TestCasesHoldForHAProxy(t *testing.T) {
	h := realHAProxy(t)
	for _, c := range haproxytest.Cases(t, "../testdata", haproxy.Version(h.Branch())) {
		if strings.Contains(c.Title, "maintenance releases") {
			continue
		}
		var faulty []int
		for _, want := range c.Want {
			if want.Severity == diag.Error {
				faulty = append(faulty, want.Line)
			}
		}
		if len(faulty) == 0 {
			if c.Config += quickStart; !h.Check(c.Input).Valid() {
				t.Errorf("%s: HAProxy refuses it: %s", c.Title, h.Check(c.Input).Err().Message)
			}
		}
		for _, kept := range faulty {
			in, lines := c.Input, strings.Split(c.Config, "\n")
			for _, n := range faulty {
				if n != kept && lines[n-1][0] == ' ' {
					lines[n-1] = ""
				}
			}
			if in.Config = strings.Join(lines, "\n") + quickStart; h.Check(in).Valid() {
				t.Errorf("%s: HAProxy accepts %q", c.Title, lines[kept-1])
			}
		}
	}
}

func TestFilesAreInPlace(t *testing.T) {
	h := realHAProxy(t)
	for _, test := range []struct{ base, global, path string }{
		{"", "", "maps/a.map"},
		{"", "", "/etc/haproxy/maps/a.map"},
		{"", "default-path origin /etc/haproxy", "maps/a.map"},
		{"", "default-path origin /etc/haproxy/maps", "a.map"},
		{"", `default-path origin "/no such/folder"`, "maps/a.map"},
		{"", "default-path config", "maps/a.map"},
		{"/srv/lb", "default-path origin /srv/lb/", "/srv/lb/maps/a.map"},
	} {
		config := "global\n  " + test.global + "\n" + head + "  acl a path,map(" + test.path + ") -m found\n"
		report := h.Check(haproxy.Input{Config: config, BaseDir: test.base, Files: map[string]string{"maps/a.map": "/ a\n"}})
		if !report.Valid() || report.Method != haproxy.Binary {
			t.Errorf("%+v: %+v", test, report)
		}
	}
}

func TestFindingsHaveLinesAndDeployedPaths(t *testing.T) {
	config := head + "  acl a path -f /etc/haproxy/maps/b.map\n"
	f := realHAProxy(t).Check(haproxy.Input{Config: config, Files: map[string]string{"maps/a.map": ""}}).Err()
	if f == nil || f.Place.String() != "haproxy.cfg:6:3" || f.Offset != len(head)+2 || !strings.Contains(f.Message, "</etc/haproxy/maps/b.map>") {
		t.Errorf("found %+v", f)
	}
}

func TestNothingIsWrittenOutsideOrLeftBehind(t *testing.T) {
	h, dir := realHAProxy(t), t.TempDir()
	t.Setenv("TMPDIR", dir)
	for _, name := range []string{"../escaped", filepath.Join(dir, "absolute"), "maps/../../escaped"} {
		if report := h.Check(haproxy.Input{Config: head, Files: map[string]string{name: ""}}); report.Valid() {
			t.Errorf("%s was accepted", name)
		}
	}
	ring := head + "ring r\n  size 65536\n  backing-file " + filepath.Join(dir, "ring") + "\n"
	if report := h.Check(haproxy.Input{Config: ring}); !report.Valid() {
		t.Errorf("the ring was refused: %+v", report)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

// script installs a program called haproxy as the only one on PATH.
func script(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "haproxy")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(path))
	return path
}

func TestChoose(t *testing.T) {
	path := script(t, "echo HAProxy version 3.2.9-abc 2026/01/01")
	for _, test := range []struct {
		path    string
		version haproxy.Version
		label   string
	}{
		{"", "3.2", "haproxy -c, version 3.2.9-abc"},
		{"", "3.4", "static check for HAProxy 3.4"},
		{path, "3.4", "haproxy -c, version 3.2.9-abc"},
	} {
		check, err := Choose(test.path, test.version)
		if err != nil {
			t.Fatal(err)
		}
		if label := check(haproxy.Input{Config: head, Version: test.version}).Label(); label != test.label {
			t.Errorf("%+v: chose %q", test, label)
		}
	}
	if _, err := Choose(script(t, "echo nginx"), ""); err == nil {
		t.Error("another program was taken for HAProxy")
	}
}

func TestARunThatGoesWrongIsAnError(t *testing.T) {
	for body, want := range map[string]string{"while :; do :; done": "no answer within", "exit 3": "exit status 3"} {
		h := &HAProxy{Path: script(t, body), Timeout: time.Minute}
		if strings.HasPrefix(body, "while") {
			h.Timeout = 50 * time.Millisecond
		}
		if f := h.Check(haproxy.Input{Config: head}).Err(); f == nil || !strings.Contains(f.Message, want) {
			t.Errorf("%s: found %+v", body, f)
		}
	}
}
