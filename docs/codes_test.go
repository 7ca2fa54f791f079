package docs

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile("../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheManualListsEveryCodeOnce(t *testing.T) {
	var declared []string
	for _, constant := range regexp.MustCompile(`(?m)^\t\w+ += "(.*)"`).FindAllStringSubmatch(read(t, "internal/base/diag/codes.go"), -1) {
		declared = append(declared, constant[1])
	}
	for _, class := range regexp.MustCompile(`Class = "(.*)"`).FindAllStringSubmatch(read(t, "internal/base/diag/diag.go"), -1) {
		for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
			declared = append(declared, string(diag.GeneralCode(severity, diag.Class(class[1]))))
		}
	}
	listed := slices.Concat(Codes())
	for _, code := range declared {
		if !slices.Contains(listed, code) {
			t.Errorf("diagnostics.md does not list %s", code)
		}
	}
	for i, code := range listed {
		if !slices.Contains(declared, code) || slices.Contains(listed[:i], code) {
			t.Errorf("diagnostics.md lists %s twice, or diag/codes.go lacks it", code)
		}
	}
}

// A code that is spelt out where it is given would escape the test above.
func TestCodesAreGivenByTheirConstants(t *testing.T) {
	literal := regexp.MustCompile(`(Coded\(|diag\.Code\(|Diagnostic\{.*Code: |\bd\.Code = )"[a-z].*`)
	for _, root := range []string{"internal", "tools", "wasm"} {
		err := fs.WalkDir(os.DirFS(".."), root, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				if found := literal.FindString(read(t, path)); found != "" {
					t.Errorf("%s: declare this code in diag/codes.go: %s", path, found)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
