package main

import (
	"crypto/sha256"
	"encoding/base64"

	"haplab/examples"
	"haplab/internal/host/gallery"
)

// noteExampleResources tells the page which texts are the gallery's own. A test checks those, so no visitor need download the object check for them.
func (s *site) noteExampleResources() error {
	all, err := gallery.Load(examples.FS)
	for _, example := range all {
		digest := sha256.Sum256([]byte(example.Resources))
		s.assets.ExampleResources = append(s.assets.ExampleResources, base64.StdEncoding.EncodeToString(digest[:9]))
	}
	return err
}
