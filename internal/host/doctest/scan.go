package doctest

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

const (
	elementName = "haplab-example"
	// generatedClass marks what a build wrote.
	generatedClass = "haplab-generated"
	// deepestInParagraph bounds the search for an open paragraph.
	deepestInParagraph = 16
)

// element is an open element inside an example.
type element struct {
	name    string
	classes []string
	start   int
	// file is its data-file.
	file string
}

func (e element) is(class string) bool {
	return slices.Contains(e.classes, class) || slices.Contains(e.classes, "pg-"+class)
}

type scanner struct {
	found []*Example
	// current is the example that the scanner is in, and open its open elements, beginning with its own.
	current *Example
	open    []element
	// block is the pre that is being read.
	block        *Block
	offset, line int
	// outside follows the page around the examples: whether a paragraph is open, and how many block elements are.
	outside struct {
		paragraph bool
		blocks    int
	}
}

// Scan finds the examples of a page.
func Scan(page string, markdown bool) []*Example {
	var fences []fence
	if markdown {
		page, fences = liftFences(page)
	}
	s := &scanner{line: 1}
	tokens := html.NewTokenizer(strings.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		size, lines := len(tokens.Raw()), strings.Count(string(tokens.Raw()), "\n")
		switch token := tokens.Token(); token.Type {
		case html.StartTagToken:
			s.start(token, lines)
			// In Markdown, a <script> or <title> in the middle of a line is prose, and must not swallow the rest of the page.
			if before := strings.TrimRight(page[:s.offset], " \t"); markdown && before != "" && !strings.HasSuffix(before, "\n") {
				tokens.NextIsNotRawText()
			}
		case html.EndTagToken:
			s.end(token.Data, size)
		case html.TextToken:
			if s.block != nil {
				s.block.Text += token.Data
			}
			for _, f := range fences {
				if f.offset >= s.offset+size {
					break
				} else if f.offset >= s.offset && s.current != nil && f.folded < s.current.Line {
					s.add(f.Block, f.wrapper)
				}
			}
		default:
		}
		s.offset, s.line = s.offset+size, s.line+lines
		for len(fences) > 0 && fences[0].offset < s.offset {
			fences = fences[1:]
		}
	}
	return s.found
}

func (s *scanner) start(token html.Token, lines int) {
	attributes := map[string]string{}
	for _, a := range token.Attr {
		attributes[strings.TrimPrefix(a.Key, "data-")] = a.Val
	}
	e := element{name: token.Data, classes: strings.Fields(attributes["class"]), start: s.offset, file: attributes["file"]}
	if e.name == elementName || slices.Contains(e.classes, "pg-embed") {
		s.current, s.open, s.block = &Example{Line: s.line, attributes: attributes, haptic: e.name != elementName}, nil, nil
		s.current.wrapped = s.current.haptic || s.outside.blocks > 0
		s.found = append(s.found, s.current)
	}
	if s.current == nil {
		s.pass(e.name, +1)
		return
	}
	// A block element ends a paragraph whose closing tag is left out.
	if slices.Contains(paragraphEnders, e.name) {
		s.current.cut = s.current.cut || s.outside.paragraph && !s.current.haptic
		s.outside.paragraph = false
		for i := len(s.open) - 1; i > 0 && i >= len(s.open)-deepestInParagraph; i-- {
			if s.open[i].name == "p" {
				s.open = s.open[:i]
				break
			}
		}
	}
	s.open = append(s.open, e)
	if e.name == "pre" {
		highlighted := slices.ContainsFunc(s.open[1:], func(e element) bool { return e.is("highlight") || e.is("highlighttable") })
		s.block = &Block{Line: s.line + lines, Indent: -1, role: attributes["role"], name: attributes["name"], highlighted: highlighted}
	}
}

var (
	containers      = []string{"div", "section", "article", "aside", "figure", "details", "blockquote", "li", "td"}
	paragraphEnders = []string{"div", "pre", "details", "p", "table"}
)

// pass notes an opening (+1) or closing (-1) tag outside the examples.
func (s *scanner) pass(name string, depth int) {
	container := slices.Contains(containers, name)
	if container {
		s.outside.blocks = max(0, s.outside.blocks+depth)
	}
	if container || slices.Contains(paragraphEnders, name) || len(name) == 2 && name[0] == 'h' {
		s.outside.paragraph = name == "p" && depth > 0
	}
}

func (s *scanner) end(name string, size int) {
	if s.current == nil {
		s.pass(name, -1)
		return
	}
	i := len(s.open) - 1
	for i >= 0 && s.open[i].name != name {
		i--
	}
	if i < 0 {
		return
	}
	if name == "pre" && s.block != nil {
		block := *s.block
		if text, opensWithBreak := strings.CutPrefix(block.Text, "\n"); opensWithBreak {
			block.Text, block.Line = text, block.Line+1
		}
		block.Text, s.block = strings.TrimSuffix(strings.TrimRight(block.Text, " \t"), "\n"), nil
		s.add(block)
	}
	if s.open[i].is(generatedClass) {
		s.current.generated = append(s.current.generated, [2]int{s.open[i].start, s.offset + size})
	}
	if s.open = s.open[:i]; i == 0 {
		s.current.end, s.current = s.offset, nil
	}
}

// add files a block by the elements around it.
func (s *scanner) add(block Block, innermost ...element) {
	if s.current == nil || slices.ContainsFunc(s.open, func(e element) bool { return e.is("linenos") }) {
		return
	}
	// HAPTIC takes a block's text without its final newline.
	if !s.current.haptic && block.Text != "" {
		block.Text += "\n"
	}
	for _, e := range slices.Concat(s.open, innermost) {
		switch {
		case e.is(generatedClass), e.is("task"):
			return
		case e.is("expect"):
			block.name = e.file
			s.current.expected = append(s.current.expected, block)
			return
		case e.name == "details":
			if e.is("solution") && s.current.solution == nil {
				s.current.solution = &block
			}
			return
		}
	}
	s.current.blocks = append(s.current.blocks, block)
}
