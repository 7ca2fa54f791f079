package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func initialised(t *testing.T) {
	t.Helper()
	inFolder(t, map[string]string{".git/HEAD": ""})
	if got := haplab(t, "", "init"); got.status != exitOK {
		t.Fatalf("init: %+v", got)
	}
}

func TestInitWritesAProjectThatEveryCommandRuns(t *testing.T) {
	initialised(t)
	t.Chdir("manifests")
	for args, want := range map[string]string{
		"render":                              "backend shop_web\n  balance roundrobin\n  server web-0 10.244.1.12:8080 check",
		"render -n other":                     "backend other_web",
		"render -r " + os.DevNull:             "default_backend not_found\n\nbackend not_found\n  http-request return status 404\n",
		"validate":                            "1 passed",
		"route":                               "shop_web",
		"route http://other.example.com/":     "404",
		"diff --from-resources " + os.DevNull: "shop_web",
		"share":                               "#s=",
	} {
		if got := haplab(t, "", strings.Fields(args)...); got.status != exitOK || strings.Contains(got.stderr, "warning") || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
	if got := haplab(t, "haproxyConfig: {template: '{{ 1 }}'}", "render", "-f", "-", "--explain"); strings.Contains(got.stdout, "Ingress") {
		t.Errorf("with -f the project still applied: %+v", got)
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	inFolder(t, map[string]string{"new/requests.yaml": "mine"})
	got := haplab(t, "", "init", "new")
	if entries, _ := os.ReadDir("new"); got.status != exitFailed || len(entries) != 1 || !strings.Contains(got.stderr, "new/requests.yaml: this exists") {
		t.Errorf("got %+v and %v", got, entries)
	}
}

func TestAMistakeInTheProjectIsAnErrorAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"config: c.yaml\nresorces: []":        `p/haplab.yaml:2:1: a project has no field "resorces"; did you mean resources?`,
		"config:\n  - c.yaml\n  - gone.yaml":  "p/haplab.yaml:3:5: config: there is no file or folder p/gone.yaml",
		"config: c.yaml\nschemas: [bundle]":   "p/haplab.yaml:2:11: schemas: there is no file or folder p/bundle",
		"config: c.yaml\nhaproxyVersion: 1.8": "p/haplab.yaml:2:17: haproxyVersion: ",
		"config: c.yaml\nbare: maybe":         "p/haplab.yaml:2:7: bare must be a boolean",
		"config: [[c.yaml]]":                  "p/haplab.yaml:1:10: config needs a path here, not a list",
		"config: c.yaml\nrequests: gone.yaml": "p/haplab.yaml:2:11: requests: there is no file",
		"config: c.yaml\nnamespace: Café":     `p/haplab.yaml:2:12: "Café" cannot be a namespace`,
		"config: '*.yaml'":                    "a folder stands for its files",
		"- c.yaml":                            "p/haplab.yaml:1:1: a project must be a mapping",
		"config: [c.yaml":                     "p/haplab.yaml:1:",
	} {
		inFolder(t, map[string]string{"p/haplab.yaml": text, "p/c.yaml": "haproxyConfig: {template: x}"})
		if got := haplab(t, "", "render", "--project", "p/haplab.yaml"); got.status != exitFailed || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %+v, want %q", text, got, want)
		}
		got := haplab(t, "", "render", "--project", "p/haplab.yaml", "-ojson")
		if !json.Valid([]byte(got.stdout)) || got.stderr != "" || got.status != exitFailed {
			t.Errorf("%q as JSON: got %+v", text, got)
		}
	}
}

func TestAProjectReadsAsPeopleSaveIt(t *testing.T) {
	const text = "config: .\r\nhaproxyVersion: 3.0\r\nresources:\r\n"
	for _, saved := range []string{text, "\uFEFF" + text, "---\n" + text} {
		inFolder(t, map[string]string{"haplab.yaml": saved, "c.yaml": "haproxyConfig: {template: global}", "._c.yaml": "\x00\x05", ".#c.yaml": "me@host.1"})
		if got := haplab(t, "", "render", "-ojson"); got.status != exitOK || !strings.Contains(got.stdout, `"version": "3.0"`) {
			t.Errorf("%q: got %+v", saved, got)
		}
	}
}

func TestAnInputMayBeNamedLikeAProject(t *testing.T) {
	inFolder(t, map[string]string{
		"config/haplab.yaml": `watchedResources: {services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}}
haproxyConfig: {template: "# {{ len(resources.services.List()) }} found"}`,
		"objects/haplab.yaml":       "{apiVersion: v1, kind: Service, metadata: {name: haplab}}",
		"objects/other/haplab.yaml": "config: elsewhere.yaml",
	})
	expect(t, "render -f config -r objects", exitOK, "# 1 found")
}

func TestServeRefusesWhatItCannotFollow(t *testing.T) {
	inFolder(t, map[string]string{".git/HEAD": ""})
	for args, want := range map[string]string{
		"serve --watch":      "haplab init",
		"serve --watch -f -": "not standard input",
		"serve -f c.yaml":    "--file needs --watch",
	} {
		if got := haplab(t, "", strings.Fields(args)...); got.status != exitUsage || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}
