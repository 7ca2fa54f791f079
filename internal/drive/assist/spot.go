package assist

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// mark is put into the text at the cursor. The scalar that holds it after parsing, and its offset there, then follow
// through any indentation, folding and escapes. It is from Unicode's private use area.
const mark = "\uE000"

// largestObject bounds the text that is parsed for a question about the resources.
const largestObject = 1 << 20

// A Spot is the cursor's place in the structure of the user's text.
type Spot struct {
	inConfig, bare bool
	cursor         diag.Place
	// line is the cursor's line, with the mark. firstLine is the line of the file at which the parsed text began.
	line      string
	firstLine int

	// node is the key or value that holds the cursor; text is its own, and offset the cursor's in that.
	node   *yaml.Node
	text   string
	offset int
	isKey  bool
	// newKey says that the key has no colon yet.
	newKey bool
	// inValuesSpec says that the spec is controller.config of Helm values.
	inValuesSpec bool
	// steps leads from the config's spec, or from an object, to the node. The last step of a key has no name.
	steps []step
}

// A step enters a mapping by a key. Lists are passed through without a step.
type step struct {
	mapping *yaml.Node
	key     string
}

// Locate finds the request's cursor. It gives nil where the text around it cannot be read.
func Locate(request *protocol.Request, limits yaml.Limits) *Spot {
	if request.Cursor == nil {
		return nil
	}
	s := &Spot{cursor: *request.Cursor, firstLine: 1}
	named := func(f protocol.File) bool { return f.Name == s.cursor.File }
	files := request.Resources
	if s.inConfig = slices.ContainsFunc(request.Config, named); s.inConfig {
		files, s.bare = request.Config, request.BareTemplate
	}
	i := slices.IndexFunc(files, named)
	if i < 0 {
		return nil
	}
	before, after, ok := cut(texts.Normalize(files[i].Text), s.cursor)
	if ok && !s.inConfig {
		before, after = s.ownDocument(before, after)
		ok = len(before)+len(after) <= largestObject
	}
	if !ok {
		return nil
	}
	head := before[strings.LastIndexByte(before, '\n')+1:]
	tail, _, _ := strings.Cut(after, "\n")
	s.line = head + mark + tail

	options := manifest.Options{Limits: limits}
	found := s.find(before+mark+after, options)
	if closers := closersOf(head + tail); !found && closers != "" {
		found = s.find(before+mark+tail+closers+after[len(tail):], options)
	}
	// A word alone on its line is read as a value, or not at all, until it has its colon.
	if isWord(strings.TrimLeft(head, " -")) && isWord(strings.TrimRight(tail, " ")) && (!found || !s.inTemplate() && !s.inScalarList()) {
		asKey := *s
		if asKey.find(before+mark+tail+": "+after[len(tail):], options) && asKey.isKey {
			asKey.newKey = true
			return &asKey
		}
	}
	if !found {
		return nil
	}
	return s
}

// cut splits text at a place.
func cut(text string, at diag.Place) (before, after string, ok bool) {
	lines := texts.Index(text)
	offset := lines.Offset(at.Line, at.Column)
	return text[:offset], text[offset:], at.Line <= lines.Count()
}

// closersOf gives what would close the brackets and the quote that a line of YAML leaves open.
func closersOf(line string) string {
	var open []byte
	for i := range len(line) {
		last := len(open) - 1
		quoted := last >= 0 && (open[last] == '"' || open[last] == '\'')
		if kind := strings.IndexByte(`[{"'`, line[i]); last >= 0 && line[i] == open[last] {
			open = open[:last]
		} else if kind >= 0 && !quoted {
			open = append(open, `]}"'`[kind])
		}
	}
	slices.Reverse(open)
	return string(open)
}

// ownDocument keeps only the document that the cursor is in.
func (s *Spot) ownDocument(before, after string) (string, string) {
	start := strings.LastIndex(before, "\n---") + 1
	s.firstLine += strings.Count(before[:start], "\n")
	after, _, _ = strings.Cut(after, "\n---")
	return before[start:], after
}

func isWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isNameRune(r) })
}

func (s *Spot) find(text string, options manifest.Options) bool {
	source := manifest.Source{Name: s.cursor.File, Text: text}
	if s.bare {
		node, _ := manifest.Verbatim(source, options)
		return s.take(node, false, nil)
	}
	documents, _ := manifest.Parse(source, options)
	seen := map[*yaml.Node]bool{}
	if !slices.ContainsFunc(documents, func(root *yaml.Node) bool { return s.search(root, nil, seen) }) {
		return false
	}
	if len(s.steps) > 1 && manifest.IsList(s.steps[0].mapping) && s.steps[0].key == "items" {
		s.steps = s.steps[1:]
	}
	return len(s.steps) > 0 && (!s.inConfig || s.enterSpec())
}

func (s *Spot) search(n *yaml.Node, steps []step, seen map[*yaml.Node]bool) bool {
	if n == nil || seen[n] {
		return false
	}
	seen[n] = true
	for _, item := range n.Items {
		if s.search(item, steps, seen) {
			return true
		}
	}
	for _, pair := range n.Pairs {
		if s.take(pair.Key, true, append(steps, step{mapping: n})) || s.search(pair.Value, append(steps, step{n, pair.Key.Text}), seen) {
			return true
		}
	}
	return s.take(n, false, steps)
}

func (s *Spot) take(n *yaml.Node, isKey bool, steps []step) bool {
	before, after, found := strings.Cut(n.Str(), mark)
	if found {
		s.node, s.text, s.offset, s.isKey, s.steps = n, before+after, len(before), isKey, slices.Clone(steps)
	}
	return found
}

// enterSpec drops the steps that lead to the spec in an object or in Helm values, and those to the values in a release.
func (s *Spot) enterSpec() bool {
	switch kind := s.steps[0].mapping.Get("kind"); {
	case kind == nil:
		if s.enter("spec") {
			return true
		}
	case kind.Str() == config.ConfigKind, kind.Str() == config.LibraryKind:
		return s.enter("spec")
	case kind.Str() == "HelmRelease" && s.enter("spec", "values"):
	case kind.Str() == "Application" && (s.enter("spec", "source", "helm", "valuesObject") || s.enter("spec", "sources", "helm", "valuesObject")):
	default:
		return false
	}
	s.inValuesSpec = s.enter("controller", "config")
	return true
}

// enter drops the first steps, if they are those of path and the cursor is below it.
func (s *Spot) enter(path ...string) bool {
	below := len(s.steps) > len(path) && slices.Equal(s.keys()[:len(path)], path)
	if below {
		s.steps = s.steps[len(path):]
	}
	return below
}

// keys names the steps. For a key, the last is empty.
func (s *Spot) keys() []string {
	keys := make([]string, len(s.steps))
	for i, step := range s.steps {
		keys[i] = step.key
	}
	return keys
}

// field describes the config's value at the cursor, or the mapping that holds the key at the cursor.
func (s *Spot) field() *config.Field {
	if !s.inConfig || len(s.steps) == 0 {
		return nil
	}
	keys := s.keys()
	if s.isKey {
		keys = keys[:len(keys)-1]
	}
	return config.SpecField().Lookup(keys...)
}

func (s *Spot) hasShape(shape config.Shape) bool {
	f := s.field()
	return f != nil && !s.isKey && f.Shape == shape
}

func (s *Spot) inTemplate() bool { return s.bare || s.hasShape(config.ShapeTemplate) }

func (s *Spot) inScalarList() bool { return s.hasShape(config.ShapeStrings) }

// place gives the range of text[from:to] in the user's file. It must lie on the cursor's line.
func (s *Spot) place(from, to int) diag.Place {
	column := func(offset int) int {
		if offset <= s.offset {
			return s.node.Span(offset, offset).Column
		}
		return s.node.Span(offset+len(mark)-1, offset+len(mark)).EndColumn - 1
	}
	return diag.Place{File: s.cursor.File, Line: s.cursor.Line, Column: column(from), EndLine: s.cursor.Line, EndColumn: column(to)}
}

// offer answers with options that replace the text from an offset up to the cursor.
func (s *Spot) offer(from int, options []Option) *Assistance {
	if len(options) == 0 {
		return &Assistance{}
	}
	return &Assistance{From: s.place(from, s.offset).Column, Options: options}
}

// quote gives the character that the cursor's scalar opens with, if that is a quote.
func (s *Spot) quote() rune {
	start, line := s.node.Place(), []rune(s.line)
	if start.Line+s.firstLine-1 == s.cursor.Line && start.Column <= len(line) && strings.ContainsRune(`"'`, line[start.Column-1]) {
		return line[start.Column-1]
	}
	return 0
}

// Plurals names the types whose schemas an answer needs, beyond those of the config's sound watches.
func (s *Spot) Plurals(index []protocol.SchemaEntry) []string {
	if entry := s.watchEntry(); entry != nil {
		return []string{entry.Get("resources").Str()}
	}
	var plurals []string
	for _, e := range index {
		if !s.inConfig && e.Kind == s.steps[0].mapping.Get("kind").Str() {
			plurals = append(plurals, e.Plural)
		}
	}
	return plurals
}
