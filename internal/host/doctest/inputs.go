package doctest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/host/gallery"
	"haplab/internal/input/scenario"
	"haplab/internal/lynq/detect"
	"haplab/internal/protocol"
)

// The roles of blocks, in the order of those that name none.
const (
	configRole    = "config"
	resourcesRole = "resources"
	scenarioRole  = "scenario"
	requestsRole  = "requests"
	schemasRole   = "schemaFiles"
)

// inputs is what an example runs.
type inputs struct {
	// files holds the texts of each role, in merge order.
	files map[string][]Block
	// standIn is the id of a preset of HAPTIC's that an example of the gallery stands in for.
	standIn string
	// from is the example or preset that the embed refers to, or the zero one.
	from gallery.Example
}

// notRunError is not the page's fault, but leaves an example unchecked.
type notRunError string

func (e notRunError) Error() string { return "not run: " + string(e) }

var errNoConfig = errors.New("the example has no code block, and names no example of the gallery")

func (r *Runner) example(id string) (gallery.Example, bool) {
	i := slices.IndexFunc(r.Gallery, func(e gallery.Example) bool { return e.ID == id || slices.Contains(e.Presets, id) })
	if i < 0 {
		return gallery.Example{}, false
	}
	return r.Gallery[i], true
}

// preset gives a hosted preset, or else the example that stands in for it.
func (r *Runner) preset(id string) (gallery.Example, error) {
	if config, hosted := r.Presets[id+".config.yaml"]; hosted {
		return gallery.Example{Config: config, Resources: r.Presets[id+".resources.yaml"]}, nil
	}
	if example, ok := r.example(id); ok {
		return example, nil
	}
	return gallery.Example{}, notRunError(fmt.Sprintf("haplab has no example for HAPTIC's preset %q, and --presets names no folder with it", id))
}

func (r *Runner) standsIn(id string) bool {
	_, hosted := r.Presets[id+".config.yaml"]
	example, found := r.example(id)
	return !hosted && found && example.ID != id
}

// origin gives what the embed's attributes refer to, with the objects of the preset that `resources` names.
func (r *Runner) origin(e *Example, ownResources bool) (from gallery.Example, err error) {
	if id := e.attributes["example"]; id != "" {
		var found bool
		if from, found = r.example(id); !found {
			return from, r.unknownExample(id)
		}
	} else if id := cmp.Or(e.attributes["preset"], e.attributes["scenario"]); id != "" {
		from, err = r.preset(id)
	}
	if id := e.attributes["resources"]; id != "" && !ownResources && err == nil {
		var supplier gallery.Example
		supplier, err = r.preset(id)
		from.Resources = supplier.Resources
	}
	return from, err
}

func (r *Runner) unknownExample(id string) error {
	ids := make([]string, len(r.Gallery))
	for i, example := range r.Gallery {
		ids[i] = example.ID
	}
	if near := spell.Nearest(id, ids); near != "" {
		return fmt.Errorf("the gallery has no example %q; did you mean %q?", id, near)
	}
	return fmt.Errorf("the gallery has no example %q", id)
}

var scenarioKey = regexp.MustCompile(`(?m)^[{ ]*"?(?:` + strings.Join(scenario.Keys, "|") + `)"?:`)

// ownBlocks sorts the page's blocks by role, and names each.
func (e *Example) ownBlocks() map[string][]Block {
	blocks := e.blocks
	// HAPTIC reads only highlighted blocks, and only two. So a third must look like a scenario to be one.
	if e.haptic && slices.ContainsFunc(blocks, func(b Block) bool { return b.highlighted }) {
		blocks = slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return !b.highlighted && b.role == "" })
	}
	own := map[string][]Block{}
	for i, block := range blocks {
		role := block.role
		if role == "" && (i < 2 || i == 2 && (!e.haptic || scenarioKey.MatchString(block.Text))) {
			role = []string{configRole, resourcesRole, scenarioRole}[i]
		}
		// Beside one of HAPTIC's presets, the first block is only for display.
		if role != "" && (role != configRole || !e.has("scenario")) {
			block.name = cmp.Or(block.name, role+".yaml")
			own[role] = append(slices.DeleteFunc(own[role], func(b Block) bool { return b.name == block.name }), block)
		}
	}
	return own
}

// resolve gathers the texts: those of the example or preset, then the hosted files, then the page's blocks.
func (r *Runner) resolve(page *Page, e *Example) (inputs, error) {
	if e.has("chart") {
		return inputs{}, notRunError("its config is values for a Helm chart; check them with `haplab render --chart`")
	}
	own := e.ownBlocks()
	from, err := r.origin(e, own[resourcesRole] != nil)
	if err != nil {
		return inputs{}, err
	}
	in := inputs{files: map[string][]Block{}, from: from}
	if id := cmp.Or(e.attributes["preset"], e.attributes["scenario"]); r.standsIn(id) && !e.has("example") {
		in.standIn = id
	} else if id := e.attributes["resources"]; r.standsIn(id) && own[resourcesRole] == nil {
		in.standIn = id
	}
	for _, under := range []struct{ role, text string }{
		{configRole, from.Config}, {resourcesRole, from.Resources}, {scenarioRole, from.Scenario}, {schemasRole, ""},
		{requestsRole, from.Requests},
	} {
		role, name := under.role, under.role+".yaml"
		// A block replaces an example's text, and builds on that of a `preset`.
		if e.has("preset") {
			name = e.attributes["preset"] + "." + name
		}
		if under.text != "" && (own[role] == nil || e.has("preset")) {
			in.files[role] = []Block{{Text: under.text, name: name}}
		}
		for _, address := range words(e.attributes[role+"-src"]) {
			file, err := page.Site.read(page.Path, address)
			if err != nil {
				return in, err
			}
			// The name is kept apart from those of the blocks, which cannot begin like this.
			in.files[role] = append(in.files[role], Block{Text: file.Text, name: hostedPrefix + file.Name})
		}
		in.files[role] = append(in.files[role], own[role]...)
	}
	if text := e.attributes["values"]; text != "" {
		in.from.Values = nil
		if err := json.Unmarshal([]byte(text), &in.from.Values); err != nil {
			return in, fmt.Errorf("values must be a JSON object of strings: %w", err)
		}
	}
	if in.config().Text == "" {
		return in, errNoConfig
	}
	return in, nil
}

const hostedPrefix = "//"

func words(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// config is the text that the reader edits: the last one.
func (in inputs) config() Block {
	configs := in.files[configRole]
	if len(configs) == 0 {
		return Block{}
	}
	return configs[len(configs)-1]
}

// solved puts a solution in the place of the text that the reader edits.
func (in inputs) solved(solution Block) inputs {
	solution.name = in.config().name
	configs := in.files[configRole]
	in.files = maps.Clone(in.files)
	in.files[configRole] = append(slices.Clone(configs[:len(configs)-1]), solution)
	return in
}

func (in inputs) texts(role string) []protocol.File {
	var files []protocol.File
	for _, block := range in.files[role] {
		files = append(files, protocol.File{Name: block.name, Text: block.Text})
	}
	return files
}

func (e *Example) request(in inputs, schemas []protocol.File) *protocol.Request {
	example := in.from
	example.HAProxyVersion = cmp.Or(e.attributes["version"], example.HAProxyVersion)
	if e.has("scriggo") || e.has("bare") {
		example.Mode = gallery.TemplateMode
	} else if detect.Form(in.config().Text) {
		example.Mode = gallery.LynqMode
	}
	if e.attributes["schemas"] == "off" {
		schemas = nil
	}
	request := example.Request(schemas)
	request.Config, request.Resources = in.texts(configRole), in.texts(resourcesRole)
	if request.BareTemplate {
		request.Resources = nil
	}
	if scenarios := in.texts(scenarioRole); len(scenarios) > 0 {
		request.Scenario = &scenarios[len(scenarios)-1]
	}
	request.Schemas = slices.Concat(request.Schemas, in.texts(schemasRole))
	request.Namespace = e.attributes["namespace"]
	request.Complete, request.Untyped = e.has("complete"), e.has("untyped")
	request.UnavailableSchemas = words(e.attributes["unavailable"])
	return request
}

// report adds an error at the page's own place for a place in one of the example's texts. A place in a hosted file
// stays in that file, and the message names the example.
func (e *Example) report(problems *diag.List, page string, in inputs, d diag.Diagnostic) {
	start := diag.Place{File: page, Line: e.Line}
	if path, hosted := strings.CutPrefix(d.File, hostedPrefix); hosted {
		d.File = path
		problems.Errorf(d.Class, d.Place, "%s (in the example at %s)", d.Message, start).Coded(d.Code)
		return
	}
	blocks := slices.Concat(in.files[configRole], in.files[resourcesRole], in.files[scenarioRole], in.files[schemasRole],
		in.files[requestsRole])
	i := slices.IndexFunc(blocks, func(b Block) bool { return b.name == d.File })
	if i < 0 || blocks[i].Line == 0 || d.Line == 0 {
		problems.Errorf(d.Class, start, "%s", d.Message).Coded(d.Code)
		return
	}
	problems.Errorf(d.Class, blocks[i].locate(page, d.Place), "%s", d.Message).Coded(d.Code)
}

// locate moves a place in the block to the page.
func (b Block) locate(page string, at diag.Place) diag.Place {
	place := diag.Place{File: page, Line: b.Line + min(at.Line-1, strings.Count(b.Text, "\n"))}
	if b.Indent >= 0 && at.Column > 0 {
		place.Column = at.Column + b.Indent
		if at.EndLine == at.Line {
			place.EndLine, place.EndColumn = place.Line, at.EndColumn+b.Indent
		}
	}
	return place
}
