// Command site builds the playground. Run it from the root of the module.
//
//	go run ./tools/site          a release: precompressed, and held to the download budgets
//	go run ./tools/site -plain   neither
//	go run ./tools/site -dev     neither, and with source maps
//	go run ./tools/site -dev -modules engine     builds that wasm module only; others are taken as last built
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

// workDir keeps what is slow to make and outlives a build: linked modules and compressed files.
const workDir = "build"

type options struct {
	out     string
	plain   bool
	dev     bool
	npm     string
	version string
	// modules names the wasm modules to build. Nil means all.
	modules []string
}

func main() {
	var o options
	flag.StringVar(&o.out, "out", "dist", "the folder to build the site in")
	flag.BoolVar(&o.plain, "plain", false, "skip compression and the budgets")
	flag.BoolVar(&o.dev, "dev", false, "as -plain, and keep names and write source maps")
	flag.StringVar(&o.npm, "npm", "", "also lay out the npm package in this folder")
	flag.StringVar(&o.version, "version", "0.0.0", "the version of the npm package")
	flag.Func("modules", "build only these wasm modules (comma-separated), and take the others as last built", func(list string) error {
		o.modules = strings.Split(list, ",")
		return nil
	})
	flag.Parse()
	if err := build(o); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func build(o options) error {
	s := &site{options: o, files: map[string][]byte{}, works: works{}}
	for _, step := range []func() error{
		s.addModules, s.addSchemas, s.noteExampleResources, s.addScripts, s.addPage, s.addEmbed, s.addManual, s.addNotices, s.addOffline,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	if o.npm != "" {
		if err := s.writePackage(); err != nil {
			return err
		}
	}
	if !o.dev && !o.plain {
		if err := s.compress(); err != nil {
			return err
		}
		if err := s.checkBudgets(os.Stdout); err != nil {
			return err
		}
	}
	return writeTree(o.out, s.files)
}
