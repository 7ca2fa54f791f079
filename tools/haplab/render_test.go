package main

import (
	"os"
	"strings"
	"testing"
)

const namesConfig = `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    #{% for _, s := range resources.services.List() %} {{ dig(s, "metadata", "name") }}{% end %}
`

func service(name string) string {
	return `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "` + name + `"}}`
}

func TestRenderReadsFilesFoldersAndStandardInput(t *testing.T) {
	inFolder(t, map[string]string{
		"config.yaml": namesConfig, "one.txt": service("file"),
		"objects/a.YML": service("top"), "objects/deep/b.json": service("nested"),
		"objects/notes.md": service("notes"), "objects/.git/c.yaml": service("hidden"),
	})
	got := haplab(t, service("piped"), "render", "-r", "one.txt", "--resources=objects", "-f", "config.yaml", "-r", "-")
	if want := (outcome{stdout: "# file nested piped top\n"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRenderTakesSchemasFromTheEnvironment(t *testing.T) {
	bundled := inRepository(t, "schemas")
	inFolder(t, map[string]string{"c.yaml": strings.Replace(namesConfig, `dig(s, "metadata", "name")`, "s.metadata.name", 1)})
	if got := haplab(t, service("a"), "render", "-f", "c.yaml", "-r", "-"); got.status != exitFailed {
		t.Errorf("without schemas: %+v", got)
	}
	t.Setenv("HAPTIC_SCHEMA_DIR", bundled)
	if got := haplab(t, service("a"), "render", "-f", "c.yaml", "-r", "-"); got.stdout != "# a\n" {
		t.Errorf("with schemas: %+v", got)
	}
}

func TestRenderPointsAtAMistake(t *testing.T) {
	inFolder(t, nil)
	got := haplab(t, "global\n  # \x1b[2J {{ nope }}\n", "render", "--bare", "-f", "-")
	if got.status != exitFailed || got.stdout != "" || strings.Contains(got.stderr, "\x1b") {
		t.Errorf("%+v", got)
	}
	mustHold(t, got.stderr, "<stdin>:2:13: ", "  2 |   # \\x1b[2J {{ nope }}\n    |                ^~~~\n")
}

func TestAFindingDoesNotFailARender(t *testing.T) {
	inFolder(t, nil)
	got := haplab(t, "frontend f\n  bind :80\n  default_backend {{ \"lost\" }}\n", "render", "--bare", "-f", "-")
	if got.status != exitOK || !strings.HasSuffix(got.stdout, "default_backend lost\n") {
		t.Errorf("%+v", got)
	}
	mustHold(t, got.stderr, "<stdin>:3:", "which wrote haproxy.cfg:3:19", "The render succeeded")
}

func TestRenderOut(t *testing.T) {
	inFolder(t, nil)
	render := func(main, mapName string) outcome {
		config := "haproxyConfig: {template: '" + main + "'}\nmaps: {'" + mapName + "': {template: 'a b'}}\n"
		return haplab(t, config, "render", "-f", "-", "--out", "top/out")
	}
	if got := render("# first", "host.map"); got != (outcome{}) {
		t.Fatalf("%+v", got)
	}
	for _, got := range []outcome{render(`{{ fail("no") }}`, "host.map"), render("# second", "../../escape")} {
		if got.status != exitFailed {
			t.Errorf("%+v", got)
		}
	}
	for name, want := range map[string]string{"top/out/haproxy.cfg": "# first\n", "top/out/maps/host.map": "a b\n", "top/escape": ""} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestFlagsSetTheLimits(t *testing.T) {
	inFolder(t, nil)
	const recursion = "{% var f func(int) int %}{% f = func(n int) int { if n == 0 { return 0 }; return f(n-1) } %}# {{ f(50) }}"
	main := func(template string) string { return "haproxyConfig: {template: '" + template + "'}\n" }
	for _, test := range []struct{ flag, low, high, config string }{
		{"--max-input", "20", "1k", main("# a")},
		{"--max-nesting", "3", "20", main("# a") + "_a: [[[[[1]]]]]"},
		{"--max-aliased", "3", "100", main("# a") + "_a: &a [1, 2, 3]\n_b: [*a, *a]"},
		{"--max-depth", "20", "2000", main(recursion)},
		{"--max-steps", "500", "1M", main("{% for i := 0; i < 1000; i++ %}{% end %}")},
		{"--max-output", "500", "1MiB", main("{% for i := 0; i < 1000; i++ %}#{% end %}")},
		{"--max-memory", "10k", "10M", main("# {{ len(make([]int, 100000)) }}")},
	} {
		low := haplab(t, test.config, "render", "-f", "-", test.flag, test.low)
		if low.status != exitFailed || !strings.Contains(low.stderr, "The --max flags") {
			t.Errorf("%s %s must fail and name the limit: %+v", test.flag, test.low, low)
		}
		if high := haplab(t, test.config, "render", "-f", "-", test.flag, test.high); high.status != exitOK {
			t.Errorf("%s %s: %+v", test.flag, test.high, high)
		}
	}
}
