package manifest

import (
	"reflect"
	"strings"

	"haplab/internal/input/yaml"
)

// Source returns YAML that says the object when it stands alone. That is the user's own text, comments included,
// unless it needs its surroundings, as for an alias.
func (o Object) Source() string {
	if o.piece.File != nil {
		own := strings.TrimRight(o.piece.Text(), " \n")
		if len(o.path) == 1 {
			own = withoutDash(own)
		} else {
			own = commentsAbove(o.piece) + own
		}
		typed := "apiVersion: " + yaml.Quote(o.APIVersion) + "\nkind: " + yaml.Quote(o.Kind) + "\n" + own
		for _, text := range []string{own + "\n", typed + "\n"} {
			if docs, _ := yaml.Values(text, o.piece.File.Limits); len(docs) == 1 && reflect.DeepEqual(docs[0], any(o.Data)) {
				return text
			}
		}
	}
	return yaml.Marshal(o.Data)
}

func commentsAbove(p yaml.Piece) string {
	lines := p.File.Lines
	last := lines.LineAt(p.Start)
	first := last
	for first > 1 && strings.HasPrefix(lines.Line(first-1), "#") {
		first--
	}
	return p.File.Text[lines.Start(first):lines.Start(last)]
}

// withoutDash moves the item of a block list to the left margin.
func withoutDash(item string) string {
	item = strings.Replace(item, "-", " ", 1)
	margin := indentOf(item)
	var out strings.Builder
	for line := range strings.Lines(item) {
		out.WriteString(line[min(margin, indentOf(line)):])
	}
	return out.String()
}
