package render

import (
	"slices"
	"strings"

	"haplab/internal/protocol"
	"haplab/internal/render/incremental"
	"haplab/internal/template/run"
)

// unknownSite stands for a line whose origin is not known.
const unknownSite = -1

// maxChained bounds the sites that have a chain. Snippets that render each other twice over give a new one for each line.
const maxChained = 20_000

// A text is an output with the origin of each line, as an index into the sites. Origins are nil unless asked for.
type text struct {
	value   string
	origins []int32
}

// origin gives the site of a line, counted from 0.
func (t text) origin(line int) int32 {
	if line < 0 || line >= len(t.origins) {
		return unknownSite
	}
	return t.origins[line]
}

func countLines(s string) int {
	if s == "" || strings.HasSuffix(s, "\n") {
		return strings.Count(s, "\n")
	}
	return strings.Count(s, "\n") + 1
}

// origins collects each distinct place and chain once. A loop makes a new chain on every turn, so chains are compared by content.
type origins struct {
	protocol.Origins
	wanted bool
	sites  map[run.Origin]int32
	// inBodies has the sites within bodies without their instances, and owned counts those with one.
	inBodies map[run.Origin]protocol.Origin
	owned    int
	// canonical gives the first link that was seen with the content of another.
	canonical map[*run.Link]*run.Link
	byContent map[run.Link]*run.Link
}

func newOrigins(wanted bool) *origins {
	return &origins{
		Origins: protocol.Origins{Sites: []protocol.Origin{}, Lines: map[string][]int32{}}, wanted: wanted,
		sites: map[run.Origin]int32{}, inBodies: map[run.Origin]protocol.Origin{},
		canonical: map[*run.Link]*run.Link{}, byContent: map[run.Link]*run.Link{},
	}
}

func (o *origins) intern(link *run.Link) *run.Link {
	if link == nil {
		return nil
	}
	if first := o.canonical[link]; first != nil {
		return first
	}
	content := run.Link{Name: link.Name, From: link.From, Outer: o.intern(link.Outer)}
	if o.byContent[content] == nil {
		o.byContent[content] = link
	}
	o.canonical[link] = o.byContent[content]
	return o.canonical[link]
}

func (o *origins) site(t *Templates, origin run.Origin) int32 {
	if _, known := t.Texts[origin.File]; !known {
		return unknownSite
	}
	origin.Chain = o.intern(origin.Chain)
	if _, known := o.sites[origin]; !known && origin.Owner == nil && len(o.Sites)-o.owned >= maxChained {
		origin.Chain = nil
	}
	i, known := o.sites[origin]
	if !known {
		i = int32(len(o.Sites))
		o.sites[origin] = i
		o.Sites = append(o.Sites, o.describe(t, origin))
	}
	return i
}

func (o *origins) describe(t *Templates, origin run.Origin) protocol.Origin {
	owner, inBody := origin.Owner.(*incremental.Owner)
	if !inBody {
		return protocol.Origin{Place: t.Place(run.Pos{File: origin.File, Start: origin.Offset}), Chain: t.chain(origin.Chain)}
	}
	// The instances of a component share their places and chains.
	origin.Owner = nil
	described, known := o.inBodies[origin]
	if !known {
		if len(o.inBodies) >= maxChained {
			origin.Chain = nil
		}
		described = o.describe(t, origin)
		o.inBodies[origin] = described
	}
	described.Instance = describeInstance(owner)
	o.owned++
	return described
}

// of gives the sites of a template's output.
func (o *origins) of(t *Templates, lines []run.Origin) []int32 {
	if lines == nil {
		return nil
	}
	sites := make([]int32, len(lines))
	for i, line := range lines {
		sites[i] = o.site(t, line)
	}
	return sites
}

func originAt(pos run.Pos) run.Origin { return run.Origin{File: pos.File, Offset: pos.Start} }

// same gives every line of content the site at.
func (o *origins) same(t *Templates, at run.Origin, content string) []int32 {
	if !o.wanted {
		return nil
	}
	return slices.Repeat([]int32{o.site(t, at)}, countLines(content))
}

// keep records the origins of an output, exactly one for each line.
func (o *origins) keep(path string, content text) {
	if !o.wanted {
		return
	}
	lines := make([]int32, countLines(content.value))
	for i := range lines {
		lines[i] = content.origin(i)
	}
	o.Lines[path] = lines
}

// carry gives each line that a post-processor wrote the origin of the line of its input that it came from:
// a line with the same words, or else the line at its position when no line was added or removed.
// What is left is the post-processor's own.
func carry(input, output text) []int32 {
	if input.origins == nil {
		return nil
	}
	before, after := slices.Collect(strings.Lines(input.value)), slices.Collect(strings.Lines(output.value))
	unused := map[string][]int{}
	for i, line := range before {
		line = strings.TrimSpace(line)
		unused[line] = append(unused[line], i)
	}
	carried := make([]int32, len(after))
	for i, line := range after {
		line = strings.TrimSpace(line)
		switch same := unused[line]; {
		case len(same) > 0:
			carried[i], unused[line] = input.origin(same[0]), same[1:]
		case len(before) == len(after):
			carried[i] = input.origin(i)
		default:
			carried[i] = output.origin(i)
		}
	}
	return carried
}
