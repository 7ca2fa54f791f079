package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"haplab/tools/internal/wasmfile"
)

// addModules builds each folder of wasm/. The go command does not link again when its target is current.
func (s *site) addModules() error {
	mains, err := filepath.Glob("wasm/*/main.go")
	if err != nil {
		return err
	}
	if len(mains) == 0 {
		return errors.New("run this from the root of the module")
	}
	s.assets.Modules = map[string]moduleAsset{}
	for _, main := range mains {
		name := filepath.Base(filepath.Dir(main))
		target := filepath.Join(workDir, "wasm", name+".wasm")
		wanted := s.modules == nil || slices.Contains(s.modules, name)
		if wanted {
			if _, err := wasmfile.Go("build", "-ldflags=-s -w", "-o", target, "./wasm/"+name); err != nil {
				return fmt.Errorf("building %s.wasm: %w", name, err)
			}
		}
		content, err := os.ReadFile(target)
		if errors.Is(err, fs.ErrNotExist) && !wanted {
			continue
		}
		if err != nil {
			return err
		}
		content = wasmfile.Shrink(content)
		s.assets.Modules[name] = moduleAsset{s.addAsset(name+".wasm", content), len(content)}
	}
	return nil
}
