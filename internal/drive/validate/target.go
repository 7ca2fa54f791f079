package validate

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"haplab/internal/input/config"
	"haplab/internal/protocol"
)

const errorTarget = "rendering_error"

// target returns the text that an assertion examines and its name, or why the render did not produce it.
func (t *trial) target(target string) (name, text, problem string) {
	prefix, wanted, prefixed := strings.Cut(target, ":")
	var texts map[string]string
	switch {
	case target == errorTarget:
		if failure := t.output.Err(); failure != nil {
			text = failure.Message
		}
		return target, text, ""
	case target == "events":
		return target, eventLines(t.output.Events), ""
	case prefixed:
		texts = t.produced(prefix, wanted)
	}
	if texts == nil {
		return protocol.MainFile, t.output.Files[protocol.MainFile], ""
	}
	text, found := texts[wanted]
	if !found && prefix == "map" {
		text, found = t.mapAt(wanted)
	}
	if !found {
		problem = "the render produced no " + target + listing(wanted, texts)
	}
	return target, text, problem
}

// produced returns by name what a prefix can mean, or nil for an unknown prefix. Only the wanted text is sure to be
// filled in.
func (t *trial) produced(prefix, wanted string) map[string]string {
	texts := map[string]string{}
	switch prefix {
	case "map", "file", "crt-list", "secret":
		t.addFiles(texts, protocol.Kind(prefix))
	case "cert":
		t.addFiles(texts, protocol.Certificate)
		// A certificate of the config goes by its own name, though its file has underscores for dots.
		if slices.ContainsFunc(t.Program.Config.Certificates, func(root *config.Root) bool { return root.Name == wanted }) {
			extension := path.Ext(wanted)
			if text, ok := texts[strings.ReplaceAll(strings.TrimSuffix(wanted, extension), ".", "_")+extension]; ok {
				texts[wanted] = text
			}
		}
	case "k8s":
		for _, applied := range t.output.Applied {
			texts[applied.Name] = applied.Text
		}
	case "status":
		for _, patch := range slices.Backward(t.output.StatusPatches) {
			for phase, status := range patch.Phases {
				if text, err := json.Marshal(status); err == nil {
					texts[patch.Object.Namespace+"/"+patch.Object.Name+":"+phase] = string(text)
				}
			}
		}
	case "backend":
		addBackends(texts, t.output.Files[protocol.MainFile], wanted)
	default:
		return nil
	}
	return texts
}

func (t *trial) addFiles(texts map[string]string, kind protocol.Kind) {
	for _, output := range t.output.Outputs {
		if output.Kind == kind {
			texts[path.Base(output.Path)] = t.output.Files[output.Path]
		}
	}
}

// mapAt finds a map by its whole path.
func (t *trial) mapAt(wanted string) (text string, found bool) {
	for _, output := range t.output.Outputs {
		if output.Kind == protocol.MapFile && output.Path == wanted {
			return t.output.Files[wanted], true
		}
	}
	return "", false
}

// confidential reports whether a target holds keys or credentials, which no report may quote.
func confidential(target string) bool {
	prefix, _, _ := strings.Cut(target, ":")
	return prefix == "cert" || prefix == "secret" || prefix == "sensitive-map"
}

// mostListed is how many names a message lists.
const mostListed = 10

func listing(wanted string, texts map[string]string) string {
	names := slices.Sorted(maps.Keys(texts))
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

// section is the text from a line that starts in column 0, and is no comment, to the next such line.
type section struct {
	start, end int
	// from names the defaults section that it inherits from.
	from string
}

// addBackends gives the wanted backend the defaults that it inherits, nearest first, and then its own section.
func addBackends(texts map[string]string, cfg, wanted string) {
	defaults, backends := map[string]*section{}, map[string]*section{}
	open, offset := &section{}, 0
	for line := range strings.Lines(cfg) {
		if !strings.ContainsAny(line[:1], " \t\r\n#") {
			open = &section{start: offset}
			header, _, _ := strings.Cut(line, "#")
			words := append(strings.Fields(header), "", "", "", "")
			if words[2] == "from" {
				open.from = words[3]
			}
			switch words[0] {
			case "defaults":
				defaults[words[1]] = open
			case "backend":
				backends[words[1]], texts[words[1]] = open, ""
			}
		}
		offset += len(line)
		open.end = offset
	}
	own := backends[wanted]
	if own == nil {
		return
	}
	var text strings.Builder
	for name := own.from; name != "" && defaults[name] != nil; {
		inherited := defaults[name]
		text.WriteString(cfg[inherited.start:inherited.end])
		delete(defaults, name) // sections may inherit in a circle
		name = inherited.from
	}
	texts[wanted] = text.String() + cfg[own.start:own.end]
}
