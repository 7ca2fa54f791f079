package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"haplab/internal/protocol"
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
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var crd struct {
			Spec struct {
				Group string
				Names struct{ Kind, Plural string }
			}
		}
		var small bytes.Buffer
		if err = json.Unmarshal(text, &crd); err == nil {
			err = json.Compact(&small, text)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		name := filepath.Base(path)
		compact[name] = small.Bytes()
		all = append(append(all, name...), text...)
		entry := protocol.SchemaEntry{File: name, Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind, Plural: crd.Spec.Names.Plural}
		s.assets.SchemaIndex = append(s.assets.SchemaIndex, entry)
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
