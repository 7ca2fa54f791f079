// Command wasmrun runs a wasm program under Node, with its jumps rewritten as those of the shipped modules are. It is
// for `go test -exec`.
package main

import (
	"log"
	"os"
	"path/filepath"

	"haplab/tools/internal/wasmfile"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: wasmrun PROGRAM [arguments]")
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(program string, args []string) error {
	module, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "wasmrun")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	rewritten := filepath.Join(folder, filepath.Base(program))
	if err := os.WriteFile(rewritten, wasmfile.Straighten(module), 0o644); err != nil {
		return err
	}
	node, err := wasmfile.Node(rewritten, args...)
	if err != nil {
		return err
	}
	node.Stdout, node.Stderr = os.Stdout, os.Stderr
	return node.Run()
}
