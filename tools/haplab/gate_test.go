package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"haplab/internal/host/folder"
)

const soundConfig = "defaults\n  mode http\n  timeout connect 1s\n  timeout client 1s\n  timeout server 1s\n" +
	"frontend f\n  bind :80\n  default_backend b\nbackend b\n  server s 10.0.0.1:80\n"

func configOf(text string) string {
	return "haproxyConfig:\n  template: |\n    " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ") + "\n"
}

func withGateInputs(t *testing.T) {
	t.Helper()
	const refused, untimed = soundConfig + "  balancx roundrobin\n", "frontend f\n  mode http\n  bind :80\n"
	page := func(text string) string {
		return "<div>\n<haplab-example>\n\n```yaml\n" + configOf(text) + "```\n\n</haplab-example>\n</div>\n"
	}
	inFolder(t, map[string]string{
		".git/HEAD": "", "sound.cfg": soundConfig, "refused.cfg": refused, "untimed.cfg": untimed,
		"sound.yaml": configOf(soundConfig), "refused.yaml": configOf(refused), "untimed.yaml": configOf(untimed),
		"broken.yaml": configOf("{{ nothing }}"), "sound.md": page(soundConfig), "refused.md": page(refused),
		"tests.yaml": `validationTests:
  a/one: {assertions: [{type: contains, pattern: frontend}]}
  a-two: {assertions: [{type: contains, pattern: frontend}]}
  "b[1]": {assertions: [{type: contains, pattern: frontend}]}
  "c\e <&>\n::error::": {assertions: [{type: contains, pattern: frontend, description: holds}, {type: contains, pattern: "100%"}]}
  later: {minHAProxyVersion: "9.0", assertions: [{type: haproxy_valid}]}
`,
		"requests.yaml": "- {url: 'http://a/', expect: {backend: b}}\n- {url: 'http://a/', expect: {status: 404}}\n- {url: 'http://b/'}\n",
	})
	t.Setenv("GITHUB_WORKSPACE", "")
}

type junitCase struct {
	Name    string  `xml:"name,attr"`
	Failure *string `xml:"failure"`
	Skipped *string `xml:"skipped"`
}

func junitCases(t *testing.T, text string) []junitCase {
	t.Helper()
	var suites struct {
		Tests int         `xml:"tests,attr"`
		Cases []junitCase `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(text), &suites); err != nil || suites.Tests != len(suites.Cases) {
		t.Fatalf("%v in\n%s", err, text)
	}
	return suites.Cases
}

func TestEveryFormatGivesTheSameVerdict(t *testing.T) {
	withGateInputs(t)
	for args, want := range map[string]int{
		"render -f refused.yaml":                                                 exitOK,
		"render -f refused.yaml --strict":                                        exitFailed,
		"render -f sound.yaml --strict":                                          exitOK,
		"render -f untimed.yaml --strict":                                        exitFailed,
		"render -f untimed.yaml --strict --silence haproxy-no-timeout":           exitOK,
		"validate -f sound.yaml":                                                 exitFailed,
		"validate -f broken.yaml -f tests.yaml":                                  exitFailed,
		"validate -f sound.yaml -f tests.yaml":                                   exitFailed,
		"validate -f sound.yaml -f tests.yaml --test a* --strict":                exitOK,
		"validate -f sound.yaml -f tests.yaml --test a* --test z*":               exitFailed,
		"validate -f sound.yaml -f tests.yaml --test later":                      exitFailed,
		"validate --project gone.yaml":                                           exitFailed,
		"route -f sound.yaml http://a/":                                          exitOK,
		"route -f sound.yaml --requests requests.yaml":                           exitFailed,
		"route -f sound.yaml --requests " + os.DevNull:                           exitFailed,
		"route -f broken.yaml http://a/":                                         exitFailed,
		"route --cfg gone.cfg http://a/":                                         exitFailed,
		"route --cfg sound.cfg http://a/ --max-input 5":                          exitFailed,
		"route --cfg refused.cfg http://a/ --strict":                             exitFailed,
		"check sound.cfg --strict":                                               exitOK,
		"check refused.cfg":                                                      exitFailed,
		"check gone.cfg":                                                         exitFailed,
		"check untimed.cfg":                                                      exitOK,
		"check untimed.cfg --strict":                                             exitFailed,
		"check untimed.cfg --strict --silence unused-snippet,haproxy-no-timeout": exitOK,
		"docs check sound.cfg --strict":                                          exitFailed,
		"docs check refused.md":                                                  exitOK,
		"docs check sound.md --strict":                                           exitOK,
		"docs check sound.md refused.md --strict":                                exitFailed,
	} {
		in := func(format string) string {
			got := haplab(t, "", strings.Fields(args+format)...)
			if got.status != want {
				t.Errorf("%s%s: %+v, want status %d", args, format, got, want)
			}
			return got.stdout
		}
		in("")
		in(" -o json")
		// Without --strict, a refusal is annotated as the error that it is, and still leaves the status 0.
		if text := in(" -o github"); strings.Contains(text, "::error ") != (want == exitFailed || args == "render -f refused.yaml") {
			t.Errorf("%s -o github:\n%s", args, text)
		}
		if strings.HasPrefix(args, "render") {
			continue
		}
		in(" -q")
		text := in(" -o junit")
		if slices.ContainsFunc(junitCases(t, text), func(c junitCase) bool { return c.Failure != nil }) != (want == exitFailed) {
			t.Errorf("%s -o junit:\n%s", args, text)
		}
	}
}

func TestJUnitHasACaseForEachVerdict(t *testing.T) {
	withGateInputs(t)
	for args, want := range map[string]string{
		"validate -f sound.yaml -f tests.yaml":                      "a-two|a/one|b[1]|c\\x1b <&>\n::error:: fails|later skipped",
		"validate -f sound.yaml -f tests.yaml --test a?* --test a*": "a-two|a/one",
		"validate -f sound.yaml -f tests.yaml --test b[1]":          "b[1]",
		"validate -f broken.yaml -f tests.yaml":                     "diagnostics fails",
		"route -f sound.yaml --requests requests.yaml":              "GET http://a/|GET http://a/ (2) fails|GET http://b/ skipped",
		"check refused.cfg":                                         "refused.cfg fails",
		"docs check --strict sound.md refused.md":                   "sound.md:2|refused.md:2 fails",
	} {
		var got []string
		for _, c := range junitCases(t, haplab(t, "", strings.Fields(args+" -o junit")...).stdout) {
			if c.Failure != nil {
				c.Name += " fails"
			} else if c.Skipped != nil {
				c.Name += " skipped"
			}
			got = append(got, c.Name)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}

func TestGitHubAnnotationsStandAtTheirLines(t *testing.T) {
	withGateInputs(t)
	expect(t, "render -f refused.yaml -o github", exitOK, "::error file=refused.yaml,line=13,", "title=haproxy-error::")
	got := expect(t, "validate -f sound.yaml -f tests.yaml -o github", exitFailed, "file=tests.yaml,line=5,", "<&>%0A::error::", "100%25")
	if !strings.HasSuffix(got.stdout, "\nhaplab validate: 3 passed, 1 failed, 1 skipped\n") || strings.Count(got.stdout, "\n") != 2 || got.stderr != "" {
		t.Errorf("%+v", got)
	}
	if got := haplab(t, "balancx", "check", "-", "-o", "github"); !strings.HasPrefix(got.stdout, "::error title=haproxy-error::<stdin>:1") {
		t.Errorf("standard input: %+v", got)
	}
	top, _ := filepath.Abs(".")
	if err := folder.Write("a,b", map[string]string{"c.cfg": "balancx\n"}); err != nil {
		t.Fatal(err)
	}
	t.Chdir("a,b")
	t.Setenv("GITHUB_WORKSPACE", top)
	expect(t, "check c.cfg -o github", exitFailed, "::error file=a%2Cb/c.cfg,line=1,")
}

func TestANegativeThatPassesByItsAnchorFailsAStrictRun(t *testing.T) {
	withGateInputs(t)
	for pattern, want := range map[string]int{`^backend b$`: exitFailed, `^backend c$`: exitOK, `\Abackend b`: exitOK} {
		tests := "validationTests: {a: {assertions: [{type: not_contains, pattern: '" + pattern + "'}]}}"
		got := haplab(t, tests, "validate", "-f", "sound.yaml", "-f", "-", "--strict")
		if got.status != want || !strings.Contains(got.stdout, "1 passed") || strings.Contains(got.stderr, "(?m)") != (want == exitFailed) {
			t.Errorf("%s: %+v", pattern, got)
		}
	}
}

func TestAFenceCanHoldTheExpectedLines(t *testing.T) {
	const fence = "```"
	page := "<div class=pg-embed markdown>\n\n" + fence + "yaml\nmaps: {a.map: {template: a b}}\n" + configOf(soundConfig) + fence + "\n\n" +
		fence + "{.text .expect}\nbackend b\n" + fence + "\n\n" + fence + "{ .text .expect data-file=\"a.map\" }\na c\n" + fence + "\n</div>\n"
	inFolder(t, map[string]string{"page.md": page})
	if got := expect(t, "docs check page.md --strict", exitFailed, `maps/a.map lacks the line "a c"`); strings.Count(got.stderr, "page.md:") != 1 {
		t.Errorf("%+v", got)
	}
}

func TestQuietPrintsOnlyFailuresAndTheCount(t *testing.T) {
	withGateInputs(t)
	got := expect(t, "validate -f sound.yaml -f tests.yaml --quiet", exitFailed, "100%", "3 passed, 1 failed", "1 not run")
	if strings.Contains(got.stdout, "✓") || strings.Contains(got.stdout, "later") {
		t.Errorf("%+v", got)
	}
	if got := expect(t, "validate -f sound.yaml -f tests.yaml -q --test a*", exitOK); strings.Count(got.stdout+got.stderr, "\n") != 1 {
		t.Errorf("%+v", got)
	}
	if got := expect(t, "route -f sound.yaml --requests requests.yaml -q", exitFailed, "FAILED", "1 of 2"); strings.Count(got.stdout, "GET http") != 1 {
		t.Errorf("%+v", got)
	}
	if got := expect(t, "check untimed.cfg -q", exitOK, "left out by --quiet"); strings.Contains(got.stderr, "timeout") {
		t.Errorf("%+v", got)
	}
}

func TestAProjectSilencesACode(t *testing.T) {
	withGateInputs(t)
	project := func(text string) {
		if err := folder.Write(".", map[string]string{"haplab.yaml": "config: untimed.yaml\nstrict: true\n" + text}); err != nil {
			t.Fatal(err)
		}
	}
	project("")
	expect(t, "render", exitFailed, "[haproxy-no-timeout]", "--silence")
	expect(t, "render --strict=false", exitOK)
	project("silence: [haproxy-no-timeout]")
	if got := expect(t, "render", exitOK); got.stderr != "Warnings and notes: 1 silenced\n" {
		t.Errorf("%+v", got)
	}
	expect(t, "render -o json", exitOK, `"diagnostics": []`, `"silenced": [`)
	project("silence: [haproxy-no-timeouts]")
	expect(t, "render", exitFailed, "haplab.yaml:3:11:", "did you mean haproxy-no-timeout?")
	project("silence: compile-error")
	expect(t, "render", exitFailed, "haplab.yaml:3:10:", "only a warning or a note")
}

func TestTheManualsWorkflowRuns(t *testing.T) {
	manual, err := os.ReadFile("../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	initialised(t)
	expect(t, "init main", exitOK)
	settings, _ := os.ReadFile("haplab.yaml")
	moved := strings.Replace(string(settings), "namespace: shop", "namespace: mall", 1)
	if err := folder.Write("main", map[string]string{"haplab.yaml": moved}); err != nil {
		t.Fatal(err)
	}
	var printed string
	for _, command := range regexp.MustCompile(`(?m)^ *haplab (\w+ -[^>\n]*)`).FindAllStringSubmatch(string(manual), -1) {
		printed += expect(t, strings.Replace(command[1], `"$RUNNER_TEMP/main"`, "main", 1), exitOK).stdout
	}
	for _, want := range []string{"haplab render: passed", "haplab validate: 1 passed", "haplab route: 2 passed", "mall_web", "shop_web"} {
		if !strings.Contains(printed, want) {
			t.Errorf("%q is not in\n%s", want, printed)
		}
	}
	expect(t, "diff --from-project main --fail-on route", exitFailed)
	expect(t, "diff --from-project main/haplab.yaml --fail-on route -n both", exitOK)
	expect(t, "diff --from-project gone", exitFailed, "gone: cannot read it")
	expect(t, "diff --from-project main --from config", exitUsage)
}
