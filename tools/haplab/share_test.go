package main

import (
	"encoding/hex"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"haplab/internal/host/permalink"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestShareAndOpenKeepEveryByte(t *testing.T) {
	files := map[string]string{
		"config.yaml":    "\uFEFFhaproxyConfig:\r\n  template: 'عربي 🙂 </script> \u2028'",
		"resources.yaml": "kind: Secret\nstringData: {a: hunter2}\n",
		"scenario.yaml":  "steps: []\n",
	}
	inFolder(t, files)
	flags := strings.Fields("share -f config.yaml -r resources.yaml --scenario scenario.yaml --base https://docs.example/lab/ --namespace it's")
	shared := haplab(t, "", append(flags, "--keep-secrets")...)
	if !strings.HasPrefix(shared.stdout, "https://docs.example/lab/#s=") || strings.Count(shared.stdout, "\n") != 1 || shared.stderr != "" {
		t.Fatalf("got %+v, want only a link", shared)
	}
	opened := haplab(t, shared.stdout, "open", "-", "--out", "out")
	if want := `--namespace 'it'\''s' --haproxy-version 3.4` + "\n"; opened.status != exitOK || !strings.HasSuffix(opened.stdout, want) {
		t.Errorf("got %+v, want a command that ends in %s", opened, want)
	}
	for name, want := range files {
		if got := read(t, "out/"+name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}

	shared = haplab(t, "", flags...)
	if opened = haplab(t, "", "open", shared.stdout, "--out", "out"); !strings.Contains(opened.stderr, "stand for 1 of the sender's values") {
		t.Errorf("the recipient is told %q", opened.stderr)
	}
	if got := read(t, "out/resources.yaml"); got != "kind: Secret\nstringData: {a: redacted}\n" {
		t.Errorf("got %q, want the value replaced", got)
	}
	if !strings.Contains(shared.stderr, "stringData.a") || strings.Contains(shared.stderr, "hunter2") {
		t.Errorf("got the notes %q", shared.stderr)
	}

	if clipped := haplab(t, "", "open", shared.stdout[:len(shared.stdout)-9], "--out", "out"); clipped.status != exitFailed || read(t, "out/config.yaml") != files["config.yaml"] {
		t.Errorf("a clipped link gave %+v, or changed the files", clipped)
	}
}

func TestShareSwitchesSchemasOnWhenTheyAreGivenOrNeeded(t *testing.T) {
	const watch = "watchedResources: {s: {apiVersion: v1, resources: services, indexBy: [kind]}}\n"
	inFolder(t, map[string]string{
		"dig.yaml":   watch + "haproxyConfig: {template: '{{ dig(s[0]) }}'}",
		"typed.yaml": watch + "haproxyConfig: {template: '{{ s[0].kind }}'}",
	})
	for flags, want := range map[string]bool{"-f dig.yaml": false, "-f dig.yaml --schema-dir .": true, "-f typed.yaml": true} {
		state, err := permalink.Decode(haplab(t, "", strings.Fields("share "+flags)...).stdout, 1<<20)
		if err != nil || state.Schemas != want {
			t.Errorf("%s: got %v and %v, want %v", flags, state.Schemas, err, want)
		}
	}
}

func TestALinkTooLongForFirefoxGetsAWarning(t *testing.T) {
	noise := make([]byte, 800<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // It never fails.
	inFolder(t, map[string]string{"c.yaml": "haproxyConfig: {template: a}", "r.yaml": "# " + hex.EncodeToString(noise)})
	if got := haplab(t, "", "share", "-f", "c.yaml", "-r", "r.yaml", "--keep-secrets"); got.status != exitOK || !strings.Contains(got.stderr, "[long-link]") {
		t.Errorf("status %d, with %q", got.status, got.stderr)
	}
}
