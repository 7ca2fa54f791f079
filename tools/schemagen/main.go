// Schemagen writes the bundled schema directory from the Kubernetes and Gateway API modules in go.mod.
//
// Run it from the repository root:
//
//	go run ./tools/schemagen
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"haplab/tools/schemagen/apischema"
)

func main() {
	out := flag.String("out", "schemas", "the `folder` to write")
	flag.Parse()
	if err := write(*out); err != nil {
		fmt.Fprintln(os.Stderr, "schemagen:", err)
		os.Exit(1)
	}
}

func write(dir string) error {
	files, err := apischema.Schemas()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
