package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWriteTreeClearsOnlyItsOwnFolder(t *testing.T) {
	dir := t.TempDir()
	for _, files := range []map[string][]byte{{"old/a": nil, "b": nil}, {"new/a": nil}} {
		if err := writeTree(dir, files); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := filepath.Glob(dir + "/[a-z]*"); !slices.Equal(left, []string{dir + "/new"}) {
		t.Errorf("left %q", left)
	}
	if err := os.Remove(filepath.Join(dir, marker)); err != nil {
		t.Fatal(err)
	}
	if err := writeTree(dir, nil); err == nil {
		t.Error("a folder that is not a build was cleared")
	}
}

func TestBudgets(t *testing.T) {
	for _, test := range []struct {
		engine, script int
		want           string
	}{
		{engineBudget, startupBudget, ""},
		{engineBudget + 1, 1, "engine.wasm is 1 bytes over"},
		{1, startupBudget + 2, "first load is 2 bytes over"},
	} {
		s := site{
			files:   map[string][]byte{"assets/e.wasm.br": make([]byte, test.engine), "main.js.br": make([]byte, test.script)},
			assets:  assets{Modules: map[string]moduleAsset{"engine": {File: "e.wasm"}}},
			startup: []string{"main.js"},
		}
		if err := s.checkBudgets(io.Discard); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
