package main

import (
	"errors"
	"io/fs"
	"os"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
	"haplab/schemas"
)

// schemaSources says where schemas come from. The bundled ones are read first, and a later source wins.
type schemaSources struct {
	bundled bool
	dirs    []string
	// fallback is the folder that counts when dirs is empty.
	fallback string
}

// schemaFlags declares --schema-dir and --bundled-schemas.
func (in *inputs) schemaFlags() {
	in.schemas.fallback = os.Getenv("HAPTIC_SCHEMA_DIR")
	in.call.repeated(&in.schemas.dirs, "schema-dir", "`DIR` of CRDs and OpenAPI schemas; $HAPTIC_SCHEMA_DIR sets the default")
	in.call.flags.BoolVar(&in.schemas.bundled, "bundled-schemas", false, "use the built-in schemas of Kubernetes and the Gateway API")
}

// folders lists the folders to read. An empty name stands for none, so that --schema-dir= overrides the environment.
func (s schemaSources) folders() []string {
	named := s.dirs
	if len(named) == 0 {
		named = []string{s.fallback}
	}
	var folders []string
	for _, dir := range named {
		if dir != "" {
			folders = append(folders, dir)
		}
	}
	return folders
}

func (s schemaSources) any() bool { return s.bundled || s.folders() != nil }

func (in *inputs) readSchemas() []protocol.File {
	var files []protocol.File
	if in.schemas.bundled {
		files = bundledSchemas()
	}
	for _, dir := range in.schemas.folders() {
		names, err := manifestsIn(dir, false)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			in.problems.Warnf(diag.Config, diag.Place{File: dir}, "the schema directory does not exist, so it types no watch").
				Coded(diag.EmptyFolder)
		case err != nil:
			in.cannotRead(diag.Config, dir, err)
		}
		files = append(files, in.readAll(diag.Config, names)...)
	}
	return files
}

func bundledSchemas() []protocol.File {
	entries, _ := schemas.All.ReadDir(".") // Reading what is embedded cannot fail.
	files := make([]protocol.File, len(entries))
	for i, entry := range entries {
		text, _ := schemas.All.ReadFile(entry.Name())
		files[i] = protocol.File{Name: "<bundled>/" + entry.Name(), Text: string(text)}
	}
	return files
}
