package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"haplab/internal/host/gallery"
	"haplab/web/page"
)

// addPage adds index.html, which carries the first example with its output, and the gallery.
func (s *site) addPage() error {
	examples, err := gallery.Load(os.DirFS("examples"))
	if err != nil {
		return err
	}
	if len(examples) == 0 {
		return errors.New("examples/ holds no example")
	}
	list, err := json.Marshal(examples)
	if err != nil {
		return err
	}
	s.icon, s.examples = assetDir+s.addAsset("icon.svg", page.Icon), assetDir+s.addAsset("examples.json", list)
	urls := page.Site{
		Script:   s.entries[pageScript],
		Style:    s.entries[pageStyle],
		Icon:     s.icon,
		Preload:  s.importsOf(s.entries[pageScript]),
		Examples: s.examples,
		First:    examples[0],
	}
	var html bytes.Buffer
	if err := page.Index(urls).Render(context.Background(), &html); err != nil {
		return err
	}
	s.files["index.html"] = html.Bytes()

	s.startup = slices.Concat([]string{"index.html", urls.Script, urls.Style, urls.Icon, s.entries[workerScript]}, urls.Preload)
	for _, entry := range s.assets.SchemaIndex {
		file := assetDir + s.assets.SchemaFolder + "/" + entry.File
		if strings.Contains(urls.First.Config, "resources: "+entry.Plural+"\n") && !slices.Contains(s.startup, file) {
			s.startup = append(s.startup, file)
		}
	}
	return nil
}
