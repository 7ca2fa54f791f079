package main

import (
	"strings"
	"testing"

	"haplab/internal/host/folder"
)

// outcome is what a run of the command left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

// inFolder makes a new folder that holds files the working directory of the test.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("HAPTIC_SCHEMA_DIR", "")
	if err := folder.Write(".", files); err != nil {
		t.Fatal(err)
	}
}

// haplab runs the command in this process.
func haplab(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(&call{ctx: t.Context(), args: args, stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr})
	return outcome{status, stdout.String(), stderr.String()}
}

func TestWrongCalls(t *testing.T) {
	for args, want := range map[string]string{
		"":                                  "Usage: haplab COMMAND",
		"rendr":                             "did you mean render?",
		"render":                            "-f FILE",
		"render -f":                         "-f needs a value",
		"render -f a b":                     `unexpected argument "b": put -f`,
		"render -fa -oxml":                  `-o "xml"`,
		"render -f a --schemadir d":         "did you mean --schema-dir?",
		"render -f a -o xml":                "want one of text, json",
		"render -f - -r -":                  "only once",
		"render -f a --max-input 0":         "positive whole number",
		"render -f a --haproxy-version 1.8": "1.8",
		"render -f a --now noon":            "want a time",
		"render --\x1b[2J":                  `--\x1b[2J`,
		"serve --port 70000":                "at most 65535",
	} {
		got := haplab(t, "", strings.Fields(args)...)
		if got.status != exitUsage || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("haplab %q: %+v, want status 2 and %q", args, got, want)
		}
	}
}

func TestEveryVerbHasHelp(t *testing.T) {
	overview := haplab(t, "", "--help")
	for _, v := range verbs {
		got := haplab(t, "", "help", v.name)
		if got.status != exitOK || !strings.Contains(got.stdout, "Usage: haplab "+v.name) || !strings.Contains(overview.stdout, v.summary) {
			t.Errorf("help %s: %+v", v.name, got)
		}
	}
}

func TestAnUnreadableFileIsADiagnostic(t *testing.T) {
	inFolder(t, nil)
	got := haplab(t, "", "render", "-o=json", "-f", "missing.yaml")
	if got.status != exitFailed || !strings.Contains(got.stdout, `"file": "missing.yaml"`) || got.stderr != "" {
		t.Errorf("%+v", got)
	}
}

func TestParseAmount(t *testing.T) {
	for text, want := range map[string]int64{"5": 5, "2k": 2000, "200M": 2e8, "128MiB": 128 << 20, "1gi": 1 << 30, "-1": 0, "1.5G": 0, "3x": 0, "9999999999999G": 0, "": 0} {
		if got, err := parseAmount(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("parseAmount(%q) = %d, %v", text, got, err)
		}
	}
}
