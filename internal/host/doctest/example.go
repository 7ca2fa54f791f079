// Package doctest finds the live examples in pages of Markdown or HTML, runs them, and writes their output into
// the page. web/src/apps/embed/markup.ts reads the same markup in the browser.
package doctest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/host/gallery"
	"haplab/internal/lynq/detect"
	"haplab/internal/protocol"
)

// A Block is a text of an example, with its place in the page.
type Block struct {
	Text string
	// Line is the line of the page on which Text begins, or 0 for a text from the gallery.
	Line int
	// Indent is the number of characters before each line in the page, or -1 when markup hides that.
	Indent int
	// role is the block's data-role.
	role string
	// highlighted says that it is a fence, or the HTML that MkDocs makes of one.
	highlighted bool
}

// An Example is one embed.
type Example struct {
	// Line is that of its opening tag.
	Line int

	// attributes are named without "data-".
	attributes map[string]string
	// haptic says that the markup is HAPTIC's.
	haptic   bool
	blocks   []Block
	solution *Block
	// generated lists the byte ranges that an earlier build wrote, and end is the offset of the closing tag, or 0.
	generated [][2]int
	end       int
}

// inputs is what an example runs.
type inputs struct {
	config, resources, scenario Block
	// from is the gallery's example that the embed refers to, or the zero one.
	from   gallery.Example
	values map[string]string
}

func (e *Example) has(attribute string) bool {
	_, ok := e.attributes[attribute]
	return ok
}

// noPresetError is not the page's fault: its reader gets a note, and the code stays readable.
type noPresetError string

func (e noPresetError) Error() string {
	return fmt.Sprintf("not run: haplab has no example for HAPTIC's preset %q", string(e))
}

func preset(examples []gallery.Example, id string) (gallery.Example, error) {
	i := slices.IndexFunc(examples, func(e gallery.Example) bool { return e.ID == id || slices.Contains(e.Presets, id) })
	if i < 0 {
		return gallery.Example{}, noPresetError(id)
	}
	return examples[i], nil
}

var scenarioKey = regexp.MustCompile(`(?m)^[{ ]*"?(?:steps|http|until|notReady)"?:`)

// resolve gathers the texts from the page's blocks and from the gallery.
func (e *Example) resolve(examples []gallery.Example) (in inputs, err error) {
	if id := e.attributes["example"]; id != "" {
		if in.from, err = preset(examples, id); err != nil {
			return in, unknownExample(examples, id)
		}
	} else if id := e.attributes["scenario"]; id != "" {
		if in.from, err = preset(examples, id); err != nil {
			return in, err
		}
	}
	in.config.Text, in.resources.Text, in.scenario.Text, in.values = in.from.Config, in.from.Resources, in.from.Scenario, in.from.Values
	slots := map[string]*Block{"config": &in.config, "resources": &in.resources, "scenario": &in.scenario}
	blocks := e.blocks
	// HAPTIC reads only highlighted blocks, and only two. So a third must look like a scenario to be one.
	if e.haptic && slices.ContainsFunc(blocks, func(b Block) bool { return b.highlighted }) {
		blocks = slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return !b.highlighted && b.role == "" })
	}
	for i, block := range blocks {
		role := block.role
		if role == "" && (i < 2 || i == 2 && (!e.haptic || scenarioKey.MatchString(block.Text))) {
			role = []string{"config", "resources", "scenario"}[i]
		}
		// Beside one of HAPTIC's presets, the first block is only for display.
		if slot := slots[role]; slot != nil && (role != "config" || !e.has("scenario")) {
			*slot = block
		}
	}
	if id := e.attributes["resources"]; id != "" && in.resources.Line == 0 {
		supplier, err := preset(examples, id)
		if err != nil {
			return in, err
		}
		in.resources.Text = supplier.Resources
	}
	if text := e.attributes["values"]; text != "" {
		in.values = nil
		if err := json.Unmarshal([]byte(text), &in.values); err != nil {
			return in, fmt.Errorf("values must be a JSON object of strings: %w", err)
		}
	}
	if in.config.Text == "" {
		return in, errNoConfig
	}
	return in, nil
}

func unknownExample(examples []gallery.Example, id string) error {
	ids := make([]string, len(examples))
	for i, example := range examples {
		ids[i] = example.ID
	}
	if near := spell.Nearest(id, ids); near != "" {
		return fmt.Errorf("the gallery has no example %q; did you mean %q?", id, near)
	}
	return fmt.Errorf("the gallery has no example %q", id)
}

func (e *Example) request(in inputs, schemas []protocol.File) *protocol.Request {
	example := in.from
	example.Config, example.Resources, example.Scenario, example.Values = in.config.Text, in.resources.Text, in.scenario.Text, in.values
	example.HAProxyVersion = cmp.Or(e.attributes["version"], example.HAProxyVersion)
	if e.has("scriggo") || e.has("bare") {
		example.Mode, example.Resources = gallery.TemplateMode, ""
	} else if detect.Form(example.Config) {
		example.Mode = gallery.LynqMode
	}
	if e.attributes["schemas"] == "off" {
		schemas = nil
	}
	request := example.Request(schemas)
	request.Namespace = e.attributes["namespace"]
	request.UnavailableSchemas = strings.FieldsFunc(e.attributes["unavailable"], func(r rune) bool { return r == ',' })
	return request
}

// locate moves a place in one of the example's texts to the page.
func (e *Example) locate(page string, in inputs, at diag.Place) diag.Place {
	block := map[string]Block{"config.yaml": in.config, "resources.yaml": in.resources, "scenario.yaml": in.scenario}[at.File]
	if block.Line == 0 || at.Line == 0 {
		return diag.Place{File: page, Line: e.Line}
	}
	place := diag.Place{File: page, Line: block.Line + min(at.Line-1, strings.Count(block.Text, "\n"))}
	if block.Indent >= 0 && at.Column > 0 {
		place.Column = at.Column + block.Indent
		if at.EndLine == at.Line {
			place.EndLine, place.EndColumn = place.Line, at.EndColumn+block.Indent
		}
	}
	return place
}
