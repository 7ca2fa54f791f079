package validate

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/texts"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
)

const errorTarget = "rendering_error"

// target returns the text that an assertion examines and its name, or why the render did not produce it.
func (t *trial) target(target string) (name, text, problem string) {
	prefix, wanted, prefixed := strings.Cut(target, ":")
	var named map[string]string
	switch {
	case target == errorTarget:
		if failure := t.output.Err(); failure != nil {
			text = failure.Message
		}
		return target, text, ""
	case target == "events":
		return target, eventLines(t.output.Events), ""
	case prefixed:
		named = t.produced(prefix, wanted)
	}
	if named == nil {
		return protocol.MainFile, t.output.Files[protocol.MainFile], ""
	}
	text, found := named[wanted]
	if !found {
		if _, isMap := t.produced("map", wanted)[wanted]; isMap && prefix == "sensitive-map" {
			return target, "", "the map " + wanted + " is not sensitive: no template names it in planRegistry.SensitiveMap"
		}
		return target, "", "the render produced no " + target + listing(wanted, named)
	}
	if prefix == "backend" && text == "" {
		problem = target + " inherits from a defaults section that the render did not produce"
	}
	return target, text, problem
}

// produced returns by name what a prefix can mean, or nil for an unknown prefix. Only the wanted text is sure to be
// filled in.
func (t *trial) produced(prefix, wanted string) map[string]string {
	named := map[string]string{}
	switch prefix {
	case "map", "sensitive-map":
		for _, output := range t.output.Outputs {
			if output.Kind != protocol.MapFile || prefix != "map" && !t.output.Plan.Files[output.Path].Sensitive {
				continue
			}
			name := path.Base(output.Path)
			if output.Path == wanted {
				name = wanted
			}
			named[name] = t.output.Files[output.Path]
		}
	case "file", "crt-list", "secret":
		t.addFiles(named, protocol.Kind(prefix))
	case "cert":
		t.addFiles(named, protocol.Certificate)
		// A certificate of the config goes by its own name, though its file has underscores for dots.
		if slices.ContainsFunc(t.Program.Config.Certificates, func(root *config.Root) bool { return root.Name == wanted }) {
			extension := path.Ext(wanted)
			if text, ok := named[strings.ReplaceAll(strings.TrimSuffix(wanted, extension), ".", "_")+extension]; ok {
				named[wanted] = text
			}
		}
	case "k8s":
		for _, applied := range t.output.Applied {
			named[applied.Name] = applied.Text
		}
	case "status":
		for _, patch := range slices.Backward(t.output.StatusPatches) {
			for phase, status := range patch.Phases {
				if text, err := json.Marshal(status); err == nil {
					named[patch.Object.Namespace+"/"+patch.Object.Name+":"+phase] = string(text)
				}
			}
		}
	case "backend":
		if t.tree == nil {
			t.tree = syntax.Parse(t.output.Files[protocol.MainFile], t.Input.Version.String())
		}
		addBackends(named, t.tree, wanted)
	default:
		return nil
	}
	return named
}

func (t *trial) addFiles(named map[string]string, kind protocol.Kind) {
	for _, output := range t.output.Outputs {
		if output.Kind == kind {
			named[path.Base(output.Path)] = t.output.Files[output.Path]
		}
	}
}

// confidential reports whether a target holds keys or credentials, which no report may quote.
func confidential(target string) bool {
	prefix, _, _ := strings.Cut(target, ":")
	return prefix == "cert" || prefix == "secret" || prefix == "sensitive-map"
}

// mostListed is how many names a message lists.
const mostListed = 10

func listing(wanted string, named map[string]string) string {
	names := slices.Sorted(maps.Keys(named))
	if near := suggest(wanted, names); near != "" || len(names) == 0 {
		return near
	}
	if len(names) > mostListed {
		names = append(names[:mostListed], "...")
	}
	return "; it has " + strings.Join(names, ", ")
}

func eventLines(events []protocol.Event) string {
	var lines strings.Builder
	for _, event := range events {
		var object protocol.ObjectRef
		if event.Object != nil {
			object = *event.Object
		}
		fmt.Fprintf(&lines, "%s %s %s %s %s/%s: %s\n",
			event.Type, event.Reason, object.APIVersion, object.Kind, object.Namespace, object.Name, event.Message)
	}
	return lines.String()
}

// section is the text from the header of a section to the next, however either is indented.
type section struct {
	text string
	// from names the defaults section that it inherits from.
	from string
}

// addBackends gives the wanted backend the defaults that it inherits, nearest first, and then its own section.
// It stays empty when one of them is missing.
func addBackends(found map[string]string, tree *syntax.Tree, wanted string) {
	defaults, backends := map[string]*section{}, map[string]*section{}
	lines := texts.Index(tree.Text)
	for i, parsed := range tree.Sections[1:] {
		end := len(tree.Text)
		if next := i + 2; next < len(tree.Sections) {
			end = lines.Start(int(tree.Sections[next].Header.Number))
		}
		s := &section{text: tree.Text[lines.Start(int(parsed.Header.Number)):end]}
		if tree.Word(parsed.Header, 2).Text == "from" {
			s.from = tree.Word(parsed.Header, 3).Text
		}
		switch parsed.Kind {
		case "defaults":
			defaults[parsed.Name] = s
		case "backend":
			backends[parsed.Name], found[parsed.Name] = s, ""
		}
	}
	own := backends[wanted]
	if own == nil {
		return
	}
	var text strings.Builder
	seen := map[string]bool{} // sections may inherit in a circle
	for name := own.from; name != "" && !seen[name]; name = defaults[name].from {
		if defaults[name] == nil {
			return
		}
		seen[name] = true
		text.WriteString(withoutNextHeading(defaults[name].text))
	}
	found[wanted] = text.String() + withoutNextHeading(own.text)
}

// withoutNextHeading drops the unindented comments at the end of a section, which are about the next one.
func withoutNextHeading(text string) string {
	end, offset := len(text), 0
	for line := range strings.Lines(text) {
		if line[0] == '#' {
			end = min(end, offset)
		} else if strings.TrimSpace(line) != "" {
			end = len(text)
		}
		offset += len(line)
	}
	return text[:end]
}
