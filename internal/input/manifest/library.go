package manifest

import (
	"encoding/base64"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// importer turns the library's nodes into ours. Only their structure is used: its scalar rules are not Kubernetes'.
type importer struct {
	*builder
	src string
	// The library gives lines and columns. Nodes come in the order of the text, so one cursor finds all offsets.
	offset, line, column int
}

func parseWithLibrary(b *builder, text string) *Node {
	if strings.Count(text, "\n")+strings.Count(text, ",")+strings.Count(text, "- ") > b.limits.mostNodes()/2 {
		b.tooManyValues(0)
	}
	in := importer{builder: b, src: text, line: 1, column: 1}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, extra yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return b.node(Null, 0, 0)
	} else if err != nil {
		in.fail(err)
	}
	if err := decoder.Decode(&extra); err == nil {
		fail(malformed, in.seek(extra.Line, 1), 0, "a second document begins here without a `---` line of its own")
	} else if !errors.Is(err, io.EOF) {
		in.fail(err)
	}
	root := in.convert(document.Content[0])
	b.checkNumber(root, "")
	return root
}

func (in *importer) fail(err error) {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		var number string
		number, message, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	if strings.HasPrefix(message, "exceeded max depth") {
		in.reach(in.limits.Depth+1, 0)
	}
	fail(malformed, skipSpaces(in.src, in.seek(line, 1)), 0, "this is not valid YAML, here or below: %s", message)
}

func (in *importer) seek(line, column int) int {
	for in.offset < len(in.src) && (in.line < line || in.line == line && in.column < column) {
		r, size := utf8.DecodeRuneInString(in.src[in.offset:])
		in.offset += size
		in.column++
		if r == '\n' || r == 0x85 || r == 0x2028 || r == 0x2029 {
			in.line, in.column = in.line+1, 1
		}
	}
	return in.offset
}

func (in *importer) convert(y *yaml.Node) *Node {
	if y.Anchor != "" {
		return in.define(y.Anchor, func() *Node { return in.content(y) })
	}
	return in.content(y)
}

func (in *importer) content(y *yaml.Node) *Node {
	start := in.seek(y.Line, y.Column)
	switch y.Kind {
	case yaml.AliasNode:
		return in.alias(y.Value, start, start+1+len(y.Value))
	case yaml.SequenceNode:
		n, from := in.open(List, start)
		for _, item := range y.Content {
			in.addItem(in.convert(item))
		}
		return in.closeList(n, from)
	case yaml.MappingNode:
		n, from := in.open(Map, start)
		for i := 0; i+1 < len(y.Content); i += 2 {
			pair := Pair{in.convert(y.Content[i]), in.convert(y.Content[i+1])}
			in.openPairs = append(in.openPairs, pair)
		}
		return in.closeMap(n, from)
	default:
		return in.scalar(y, start)
	}
}

func (in *importer) scalar(y *yaml.Node, start int) *Node {
	how := plain
	switch {
	case y.Style&yaml.SingleQuotedStyle != 0:
		how = singleQuoted
	case y.Style&yaml.DoubleQuotedStyle != 0:
		how = doubleQuoted
	case y.Style&yaml.LiteralStyle != 0:
		how = literal
	case y.Style&yaml.FoldedStyle != 0:
		how = folded
	}
	start, tagged := in.skipProperties(start, how == plain && y.Value == "")
	end := start + 1
	if how < literal {
		_, end = align(in.src, start, how, y.Value)
	}
	n := in.text(y.Value, how, start, end)
	if y.Style&yaml.TaggedStyle != 0 {
		in.applyTag(n, y.Tag)
	} else if how == plain && !tagged {
		n.Kind, n.bits = resolve(y.Value)
	}
	return n
}

// skipProperties moves from a scalar's anchor and tag to its text.
func (in *importer) skipProperties(at int, empty bool) (start int, tagged bool) {
	for at < len(in.src) && (in.src[at] == '&' || in.src[at] == '!') {
		tagged = tagged || in.src[at] == '!'
		for at < len(in.src) && !isWhite(in.src[at]) {
			at++
		}
		if empty {
			break
		}
		at = skipPreamble(in.src, at)
	}
	return at, tagged
}

func (in *importer) applyTag(n *Node, tag string) {
	switch tag {
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(n.Text)
		if err != nil {
			in.refuse(n, "a !!binary value must be base64")
		}
		n.Text = string([]rune(string(data))) // JSON replaces each byte that is not UTF-8
	case "!!null", "!!bool", "!!int", "!!float":
		n.Kind, n.bits = resolve(n.Text)
		if tag != [...]string{Null: "!!null", Bool: "!!bool", Int: "!!int", Float: "!!float", String: ""}[n.Kind] &&
			(tag != "!!float" || n.Kind != Int) {
			in.refuse(n, "%s is not a %s", excerpt(n.Text), tag)
		}
	case "!!str", "!!timestamp", "!!merge":
	default:
		in.warn(n, "", "YAML takes %s for a tag and drops it: put the whole value in quotes to keep it", excerpt(tag))
	}
}
