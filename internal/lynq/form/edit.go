package form

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// Editor works out changes to ignoreFields that leave the rest of the user's text as it is.
type Editor struct {
	file  string
	lines []string
}

// NewEditor returns an editor for the file that holds a form.
func NewEditor(source manifest.Source) Editor {
	return Editor{source.Name, strings.Split(texts.Normalize(source.Text), "\n")}
}

// Slot is where a path is added: Before, the path as a JSON string and After take the place of the range.
type Slot struct {
	diag.Place
	Before string `json:"before"`
	After  string `json:"after"`
}

func quote(path string) string { return strconv.Quote(path) }

// Fix returns the change that adds a path, or none for a nil slot.
func (s *Slot) Fix(path string) []diag.Fix {
	if s == nil {
		return nil
	}
	return []diag.Fix{{Title: "Ignore " + path, Edits: []diag.Edit{{Place: s.Place, Text: s.Before + quote(path) + s.After}}}}
}

// longestLine bounds what is read of one line for each path on it. A longer line is not edited.
const longestLine = 1 << 16

// around splits the line of a place at its start. ok is false for a place in another file.
func (ed Editor) around(at diag.Place) (before, after string, ok bool) {
	if at.File != ed.file || at.Line < 1 || at.Line > len(ed.lines) || len(ed.lines[at.Line-1]) > longestLine {
		return "", "", false
	}
	line := []rune(ed.lines[at.Line-1])
	split := min(at.Column-1, len(line))
	return string(line[:split]), string(line[split:]), true
}

func start(at diag.Place) diag.Place {
	return diag.Place{File: at.File, Line: at.Line, Column: at.Column}
}

func end(at diag.Place) diag.Place {
	return diag.Place{File: at.File, Line: at.EndLine, Column: at.EndColumn}
}

func span(from, to diag.Place) diag.Place {
	from.EndLine, from.EndColumn = to.Line, to.Column
	return from
}

func (ed Editor) lineEnd(line int) diag.Place {
	return diag.Place{File: ed.file, Line: line, Column: len([]rune(ed.lines[line-1])) + 1}
}

// item tells how an item of a list is written: its dash and indent if it has a line of its own, and "" in brackets.
// ok is false for what an edit cannot stand beside: an alias, a block scalar, or a place in another file.
func (ed Editor) item(n *yaml.Node) (lead string, ok bool) {
	before, after, ok := ed.around(n.Place())
	if !ok || n.Place().EndLine == 0 || after == "" || strings.ContainsAny(after[:1], "|>*") {
		return "", false
	}
	if strings.TrimSpace(before) == "-" {
		return before, true
	}
	trimmed := strings.TrimSpace(before)
	return "", trimmed == "" || strings.HasSuffix(trimmed, "[") || strings.HasSuffix(trimmed, ",")
}

// Slot returns where to add a path to an entry, or nil when its text does not allow that.
func (ed Editor) Slot(e *Entry) *Slot {
	pair := e.Node.Pair("ignoreFields")
	if items := pair.Value.Elements(); len(items) > 0 {
		last := items[len(items)-1]
		switch lead, ok := ed.item(last); {
		case !ok:
			return nil
		case lead != "":
			return &Slot{Place: ed.lineEnd(last.Place().EndLine), Before: "\n" + lead}
		}
		return &Slot{Place: end(last.Place()), Before: ", "}
	}
	if pair.Key != nil {
		return ed.emptySlot(pair)
	}
	// The new key goes before the manifest. A key that stands elsewhere was merged in from another entry.
	at, spec := e.Node.Pair("id").Key.Place(), e.Node.Pair("spec").Key.Place()
	if spec.Line > at.Line && spec.Column == at.Column {
		at = spec
	}
	before, _, ok := ed.around(at)
	_, opening, _ := ed.around(e.Node.Place())
	switch {
	case !ok:
		return nil
	case strings.HasPrefix(opening, "{"):
		return &Slot{Place: start(at), Before: `"ignoreFields": [`, After: "], "}
	}
	indent := strings.ReplaceAll(before, "-", " ")
	return &Slot{Place: start(at), Before: "ignoreFields:\n" + indent + "  - ", After: "\n" + indent}
}

// emptySlot replaces what follows the key of an empty or null list.
func (ed Editor) emptySlot(pair yaml.Pair) *Slot {
	at := end(pair.Key.Place())
	_, rest, ok := ed.around(at)
	value := strings.TrimLeft(rest, ": ")
	written := rest[:strings.Index(rest, ":")+1]
	switch {
	case !ok || written == "":
		return nil
	case pair.Value.Is(yaml.List):
		opening := start(pair.Value.Place())
		if _, after, _ := ed.around(opening); !strings.HasPrefix(after, "[") {
			return nil
		}
		opening.Column++
		return &Slot{Place: opening}
	case pair.Value.Text != "" && strings.HasPrefix(value, pair.Value.Text):
		written = rest[:len(rest)-len(value)] + pair.Value.Text
	}
	to := at
	to.Column += len(written)
	return &Slot{Place: span(at, to), Before: ": [", After: "]"}
}

// Removal returns the edit that takes the i-th path off an entry's list, or nil when its text does not allow that.
func (ed Editor) Removal(e *Entry, i int) *diag.Edit {
	items := e.Node.Get("ignoreFields").Items
	at := items[i].Place()
	switch lead, ok := ed.item(items[i]); {
	case !ok:
		return nil
	case lead != "":
		return &diag.Edit{Place: span(ed.lineEnd(at.Line-1), ed.lineEnd(at.EndLine))}
	case i+1 < len(items):
		return &diag.Edit{Place: span(start(at), items[i+1].Place())}
	case i > 0:
		return &diag.Edit{Place: span(end(items[i-1].Place()), end(at))}
	}
	if _, after, _ := ed.around(end(at)); strings.HasPrefix(after, ",") {
		at.EndColumn++
	}
	return &diag.Edit{Place: at}
}

// Replacement returns the change that puts paths in place of an entry's i-th one, if its text allows that.
func (ed Editor) Replacement(e *Entry, i int, title string, paths ...string) []diag.Fix {
	item := e.Node.Get("ignoreFields").Items[i]
	lead, ok := ed.item(item)
	if !ok {
		return nil
	}
	separator := ", "
	if lead != "" {
		separator = "\n" + lead
	}
	paths = slices.Clone(paths)
	for i, path := range paths {
		paths[i] = quote(path)
	}
	return []diag.Fix{{Title: title, Edits: []diag.Edit{{Place: item.Place(), Text: strings.Join(paths, separator)}}}}
}
