package folder

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestWriteReplacesAndKeepsOthers(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	const key = "-----BEGIN PRIVATE KEY-----"
	for _, files := range []map[string]string{{"a": "old", "kept": "k"}, {"a": "new", "ssl/b.pem": key}} {
		if err := Write(dir, files); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := contents(t, dir), (map[string]string{"a": "new", "kept": "k", "ssl/b.pem": key}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if info, err := os.Stat(filepath.Join(dir, "ssl/b.pem")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key has mode %v (%v)", info.Mode(), err)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	for _, bad := range []string{"../escape", "maps/../../escape", "", ".", "a/b", "link/escape", "taken", "nul\x00", strings.Repeat("n", 300)} {
		top := t.TempDir()
		dir := filepath.Join(top, "out")
		if err := Write(dir, map[string]string{"a": "old", "taken/x": "x"}); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(top, filepath.Join(dir, "link")); err != nil {
			t.Fatal(err)
		}
		before := contents(t, top)
		if err := Write(dir, map[string]string{"a": "new", bad: "text"}); err == nil {
			t.Errorf("%q was accepted", bad)
		}
		if after := contents(t, top); !maps.Equal(before, after) {
			t.Errorf("%q changed the files to %v", bad, after)
		}
	}
}
