package main

import (
	"os"
	"path/filepath"
)

// installed lists where an installation, and then a checkout, keeps a folder that belongs to this program.
func installed(inShare, inCheckout string) []string {
	program, err := os.Executable()
	if err != nil {
		return []string{inCheckout}
	}
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	prefix := filepath.Dir(filepath.Dir(program))
	return []string{filepath.Join(prefix, "share", "haplab", inShare), filepath.Join(prefix, inCheckout), inCheckout}
}

// holding gives the first of dirs that has a file of this name, or "".
func holding(dirs []string, name string) string {
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
	}
	return ""
}
