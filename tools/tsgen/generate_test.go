package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	types, err := generate("../..", roots)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{target: types, wordsTarget: generateWords()} {
		if got, err := os.ReadFile(filepath.Join("../..", name)); err != nil || string(got) != want {
			t.Errorf("%s is out of date: run `go run ./tools/tsgen`", name)
		}
	}
}

func TestTranslation(t *testing.T) {
	got, err := generate("testdata", []typeName{{"sample", "Report"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`export type SampleState = "on" | "off";`,
		"/** Report is documented. */\nexport interface SampleReport extends SampleBase, Partial<SampleExtra> {",
		"  state: SampleState;",
		"  rows: number[][] | null;",
		"  always: string[];",
		"  labels?: Record<string, unknown>;",
		"  next: SampleReport | null;",
		`  "dashed-key": boolean;`,
		"  Untagged: number;",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
	if strings.Contains(strings.ToLower(got), "hidden") {
		t.Errorf("a field that JSON leaves out is in:\n%s", got)
	}
}
