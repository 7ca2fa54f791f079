package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// writePackage lays out the npm package: the site without its manual, the entry for Node, and the API's types.
func (s *site) writePackage() error {
	files := maps.Clone(s.files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "docs/") || path.Ext(name) == ".map" })

	result, err := s.bundle([]string{"apps/api/node.ts", "apps/api/node-worker.ts"}, func(o *api.BuildOptions) { o.Platform = api.PlatformNode })
	if err != nil {
		return err
	}
	for _, file := range result.OutputFiles {
		files[filepath.Base(file.Path)] = file.Contents
	}
	if err := addDeclarations(files); err != nil {
		return err
	}
	if files["README.md"], err = os.ReadFile("docs/api.md"); err != nil {
		return err
	}
	// The conditions of "exports" are tried in order, which a Go map would not keep.
	files["package.json"], err = json.MarshalIndent(map[string]any{
		"name":        "haplab",
		"version":     s.version,
		"description": "Render and test HAPTIC configs in Node and the browser, and embed live examples in documentation",
		"type":        "module",
		"engines":     map[string]string{"node": ">=20"},
		"files":       []string{"*.js", "*.html", "assets", "types", noticesFile},
		"types":       "./types/apps/api/browser.d.ts",
		"exports":     json.RawMessage(`{".": {"types": "./types/apps/api/browser.d.ts", "node": "./node.js", "default": "./api.js"}, "./*": "./*"}`),
	}, "", "  ")
	if err != nil {
		return err
	}
	return writeTree(s.npm, files)
}

// addDeclarations has the TypeScript compiler write the API's types.
func addDeclarations(files map[string][]byte) error {
	dir, err := os.MkdirTemp("", "haplab-types")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	tsc := exec.Command("node", "node_modules/typescript/bin/tsc", "-p", "tsconfig.api.json", "--outDir", dir)
	tsc.Dir = "web"
	if output, err := tsc.CombinedOutput(); err != nil {
		return fmt.Errorf("tsc: %w\n%s", err, output)
	}
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files["types/"+name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	})
}
