package wasmfile

import (
	"os"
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

func TestOnlyJumpsAheadAreStraightened(t *testing.T) {
	const (
		// A loop and three blocks. PCs 0 and 1 are in part 0, PC 2 is in part 1, and PC 3 in part 2.
		blocks = "\x03\x40" + "\x02\x40\x02\x40\x02\x40"
		table  = "\x20\x00\x0e\x03\x00\x00\x01\x02\x0b"
		// if x { goto PC 3 }
		ahead = "\x20\x01\x04\x40" + "\x41\x03\x21\x00\x0c\x03" + "\x0b"
		// A constant whose bytes look like instructions, then goto PC 1.
		rest = "\x0b" + "\x44\x41\x03\x21\x00\x0c\x01\x0b\x0b\x1a" + "\x41\x01\x21\x00\x0c\x01" + "\x0b\x0b\x0b"
	)
	var got []byte
	for _, i := range straightened(cursor(blocks + table + ahead + rest)) {
		got = append(got, i...)
	}
	if want := blocks + "\x20\x00\x45\x0d\x00" + table + "\x20\x01\x0d\x01" + rest; string(got) != want {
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
	node, err := Node(path)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := node.CombinedOutput(); err != nil || string(got) != "true\nbottom 500500 ?.(*?).? ? 0\n" {
		t.Errorf("%v: %s", err, got)
	}
}
