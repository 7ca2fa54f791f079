package wasmfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	header = "\x00asm\x01\x00\x00\x00"
	code   = "\x0a\x04\x01\x02\x00\x0b"
	names  = "\x00\x0b\x04name\x01\x04\x01\x05\x01f"
)

func TestShrinkJoinsSegments(t *testing.T) {
	// Two segments, out of order: "late" at 64, which takes two bytes as a signed number, and "ab" at 2.
	const data = "\x0b\x12\x02" + "\x00\x41\xc0\x00\x0b\x04late" + "\x00\x41\x02\x0b\x02ab"
	memory := "\x00\x00ab" + strings.Repeat("\x00", 60) + "late"
	want := header + code + "\x0b\x4a\x01\x00\x41\x00\x0b\x44" + memory + names
	if got := string(Shrink([]byte(header + code + data + names))); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestContents(t *testing.T) {
	functions, _ := Contents([]byte(header + code + names))
	if len(functions) != 1 || functions[0].Name != "f" || string(functions[0].Code) != "\x00\x0b" {
		t.Errorf("got %q", functions)
	}
}

func TestAShrunkModuleRuns(t *testing.T) {
	t.Chdir("../../..")
	path := filepath.Join(t.TempDir(), "probe.wasm")
	if _, err := Go("build", "-o", path, "./tools/internal/wasmfile/testdata/probe"); err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, Shrink(module), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec_node.js"), path)
	node.Env = []string{} // The runner has room for only a small environment.
	if got, err := node.CombinedOutput(); err != nil || string(got) != "true\nbottom 500500 ?.(*?).? ? 0\n" {
		t.Errorf("%v: %s", err, got)
	}
}
