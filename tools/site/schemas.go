package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/tools/schemagen/apischema"
)

// addSchemas adds the bundled schemas, without white space, their index, and the descriptions of their fields.
func (s *site) addSchemas() error {
	paths, err := filepath.Glob("schemas/*.json")
	if err != nil {
		return err
	}
	compact := map[string][]byte{}
	var all []byte
	var files []schema.File
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var small bytes.Buffer
		if err := json.Compact(&small, text); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		name := filepath.Base(path)
		compact[name] = small.Bytes()
		all = append(append(all, name...), text...)
		files = append(files, schema.File{Name: name, Text: small.String()})
	}
	var problems diag.List
	if s.assets.SchemaIndex, problems = schema.BuildIndex(files); len(problems) > 0 {
		return errors.New(problems[0].String())
	}
	descriptions, err := apischema.Descriptions()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(descriptions)) {
		compact["descriptions/"+name] = descriptions[name]
		all = append(all, descriptions[name]...)
	}
	s.assets.SchemaFolder = "schemas-" + hash(all)
	for name, text := range compact {
		s.files[assetDir+s.assets.SchemaFolder+"/"+name] = text
	}
	return nil
}
