// Package folder writes a set of files into a directory: all of them or none, and never outside it.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Write puts files, named by slash-separated paths, below dir. Other files in dir stay.
//
// Every text is first written beside its target under a temporary name, and the targets are replaced only
// when all have been. An interruption waits until none is left. A file that holds a private key is readable by its owner alone.
func Write(dir string, files map[string]string) error {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if err := checkName(name, files); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", dir, errors.Unwrap(err))
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	interrupted, release := holdSignals()
	defer release()
	staged, swept := map[string]string{}, map[string]bool{}
	defer func() {
		for _, temporary := range staged {
			_ = root.Remove(temporary) // The error that left it behind is the one to report.
		}
	}()
	for _, name := range names {
		if interrupted() {
			return errInterrupted
		}
		if parent := path.Dir(name); !swept[parent] {
			swept[parent] = true
			sweep(root, parent)
		}
		staged[name] = path.Join(path.Dir(name), temporaryName())
		if err := stage(root, name, staged[name], files[name]); err != nil {
			return fmt.Errorf("cannot write %q in %s: %w", name, dir, err)
		}
	}
	for _, name := range names {
		if err := root.Rename(staged[name], name); err != nil {
			return err
		}
		delete(staged, name)
	}
	return nil
}

func checkName(name string, files map[string]string) error {
	if _, err := filepath.Localize(name); err != nil || name == "." {
		return fmt.Errorf("the file name %q does not stay inside the folder, so nothing was written", name)
	}
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if _, clash := files[parent]; clash {
			return fmt.Errorf("%q is a file and also the folder of %q, so nothing was written", parent, name)
		}
	}
	return nil
}

func stage(root *os.Root, name, temporary, text string) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	switch existing, err := root.Lstat(name); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case err == nil && existing.IsDir():
		return errors.New("a folder of that name is in the way")
	case err == nil && existing.Mode().IsRegular():
		mode = existing.Mode().Perm()
	}
	if strings.Contains(text, "PRIVATE KEY-----") {
		mode &= 0o700
	}
	return root.WriteFile(temporary, []byte(text), mode)
}
