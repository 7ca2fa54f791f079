// Package gallery reads the examples: one folder each, with inputs, a short text and the expected output.
package gallery

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"haplab/internal/protocol"
)

// Example is an entry of the gallery, with its inputs and the files that it renders.
type Example struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Topic   string `json:"topic"`
	Order   int    `json:"order"`
	Summary string `json:"summary"`
	Try     string `json:"try"`

	Tab            string            `json:"tab,omitempty"`
	Mode           string            `json:"mode,omitempty"`
	Values         map[string]string `json:"values,omitempty"`
	HAProxyVersion string            `json:"haproxyVersion,omitempty"`
	// Schemas is nil when the example leaves them on.
	Schemas *bool `json:"schemas,omitempty"`
	// Presets lists the ids of HAPTIC's presets that the example stands in for.
	Presets []string `json:"presets,omitempty"`
	// Broken says that the example opens with an error, for the reader to mend.
	Broken bool `json:"broken,omitempty"`

	Config    string            `json:"config"`
	Resources string            `json:"resources,omitempty"`
	Scenario  string            `json:"scenario,omitempty"`
	Requests  string            `json:"requests,omitempty"`
	Files     map[string]string `json:"files,omitempty"`
}

// The modes of an example that is not an HAProxyTemplateConfig.
const (
	TemplateMode = "template"
	LynqMode     = "lynq"
)

// Load reads every example of the examples folder, in the gallery's order.
func Load(dir fs.FS) ([]Example, error) {
	descriptions, err := fs.Glob(dir, "*/example.yaml")
	if err != nil {
		return nil, err
	}
	var examples []Example
	for _, description := range descriptions {
		example, err := read(dir, path.Dir(description))
		if err != nil {
			return nil, fmt.Errorf("example %s: %w", path.Dir(description), err)
		}
		examples = append(examples, example)
	}
	slices.SortStableFunc(examples, func(a, b Example) int { return cmp.Compare(a.Order, b.Order) })
	return examples, nil
}

func read(dir fs.FS, id string) (Example, error) {
	texts := map[string]string{}
	err := fs.WalkDir(dir, id, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(dir, name)
		texts[strings.TrimPrefix(name, id+"/")] = string(text)
		return err
	})
	var e Example
	if err := cmp.Or(err, yaml.UnmarshalStrict([]byte(texts["example.yaml"]), &e)); err != nil {
		return e, err
	}
	e.ID, e.Config, e.Resources, e.Scenario = id, texts["config.yaml"], texts["resources.yaml"], texts["scenario.yaml"]
	e.Requests = texts["requests.yaml"]
	if template, bare := texts["template.txt"]; bare {
		e.Config, e.Mode = template, TemplateMode
	}
	if e.Config == "" {
		return e, errors.New("it has neither config.yaml nor template.txt")
	}
	e.Files = map[string]string{}
	for name, text := range texts {
		if output, ok := strings.CutPrefix(name, "expected/"); ok {
			e.Files[output] = text
		}
	}
	return e, nil
}

// Request is what the page asks when it opens the example, given the bundled schemas.
func (e Example) Request(schemas []protocol.File) *protocol.Request {
	request := &protocol.Request{
		Op:             protocol.Render,
		Config:         []protocol.File{{Name: "config.yaml", Text: e.Config}},
		Resources:      []protocol.File{{Name: "resources.yaml", Text: e.Resources}},
		HAProxyVersion: e.HAProxyVersion,
		BareTemplate:   e.Mode == TemplateMode,
		Values:         e.Values,
	}
	if e.Mode == LynqMode {
		request.Op = protocol.Reconcile
	}
	if e.Scenario != "" {
		request.Scenario = &protocol.File{Name: "scenario.yaml", Text: e.Scenario}
	}
	if !request.BareTemplate && (e.Schemas == nil || *e.Schemas) {
		request.Schemas = schemas
	}
	return request
}
