package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"haplab/internal/host/folder"
	"haplab/internal/protocol"
)

// assetDir holds the files whose names carry a hash of their content, so that they can be cached for ever.
const assetDir = "assets/"

// site is a build in progress.
type site struct {
	options
	// files maps a path in the site to its content.
	files  map[string][]byte
	assets assets
	// entries maps the source of each script and stylesheet, below web/src, to its path in the site.
	entries map[string]string
	// imports maps a script's path to those that it loads before it runs.
	imports map[string][]string
	// icon and examples are the paths of the icon and of the gallery.
	icon, examples string
	// startup lists what the page loads before its first live render, but for the engine.
	startup []string
	// works are the works of others that the site holds.
	works works
}

// assets is what web/src/engine/assets.ts is told. Names are relative to assetDir.
type assets struct {
	Worker           string                 `json:"worker"`
	Modules          map[string]moduleAsset `json:"modules"`
	SchemaFolder     string                 `json:"schemaFolder"`
	SchemaIndex      []protocol.SchemaEntry `json:"schemaIndex"`
	ExampleResources []string               `json:"exampleResources"`
}

type moduleAsset struct {
	File string `json:"file"`
	Size int    `json:"size"`
}

func hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}

// addAsset adds a file under a hashed name, and returns that name without assetDir.
func (s *site) addAsset(name string, content []byte) string {
	ext := path.Ext(name)
	hashed := strings.TrimSuffix(name, ext) + "-" + hash(content) + ext
	s.files[assetDir+hashed] = content
	return hashed
}

// marker shows that a folder was written by this program, and so may be cleared of stale files.
const marker = ".haplab-build"

// writeTree makes dir hold exactly files. It leaves unchanged files alone, so their ETags hold.
func writeTree(dir string, files map[string][]byte) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		if _, err := os.Stat(filepath.Join(dir, marker)); err != nil {
			return fmt.Errorf("%s is not empty and is not a build of the site: empty it, or choose another folder", dir)
		}
	}
	changed := map[string]string{marker: ""}
	for name, content := range files {
		if old, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(old, content) {
			changed[name] = string(content)
		}
	}
	if err := folder.Write(dir, changed); err != nil {
		return err
	}
	current := map[string]fs.FileMode{".": 0o755, marker: 0o644}
	for name := range files {
		current[name] = 0o644
		for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
			current[parent] = 0o755
		}
	}
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if mode, ok := current[name]; ok {
			// folder.Write hides a file that holds a private key, as an example may, but a site is public.
			return os.Chmod(filepath.Join(dir, name), mode)
		}
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
}
