package compile

import (
	"slices"
	"strings"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
)

// This file finds the place that wrote each line of output.
//
// Each write leaves a mark, and the marks are matched to lines at the end. That is exact for text written in place.
// Text that was captured as a string may pass through any function before it is shown, so its lines are remembered
// and recognised by their content without the indentation.

// maxRecords bounds marks, remembered lines and origins. Past it a run gives no origins, but the same text.
const maxRecords = 1 << 22

// writer is a text or a show.
type writer struct {
	file   string
	offset int
	// literal is set for text, whose lines each have their own offset.
	literal bool
}

func (c *compiler) writer(pos run.Pos, literal bool) int32 {
	c.program.writers = append(c.program.writers, writer{pos.File, pos.Start, literal})
	return int32(len(c.program.writers) - 1)
}

// source is where a byte of output comes from. It holds no pointers, which keeps the collector away from the marks.
type source struct {
	writer int32
	offset int32 // within the writer's text
	link   int32
}

// adoptedWriter is the writer of a source whose offset is an index into origins.adopted.
const adoptedWriter = -1

// mark says where the output comes from, from an offset up to the next mark.
type mark struct {
	at int32
	source
}

type capturedLine struct {
	text string
	source
}

// unlinked is the link of a frame that has not written yet.
const unlinked = -1

type origins struct {
	writers []writer
	marks   []mark
	links   []*run.Link // the first is nil, for the root
	linkIDs map[linkKey]int32
	// latest has for each site the link that was last needed there, which a loop needs again and again.
	latest []siteLink

	adopted  []run.Origin
	captured []capturedLine
	shown    int            // the end of the captured lines that have been recognised
	index    map[string]int // of captured[:indexed] by text; the last one wins
	indexed  int
}

type siteLink struct {
	fn          *function
	outer, link int32
}

type linkKey struct {
	from  run.Pos
	fn    *function
	outer int32
}

func newOrigins(p *Program) *origins {
	return &origins{writers: p.writers, links: []*run.Link{nil}, linkIDs: map[linkKey]int32{}, latest: make([]siteLink, p.sites+1)}
}

// reset readies o for a run. The links of earlier runs stay good.
func (o *origins) reset(marks []mark) *origins {
	o.marks, o.captured, o.adopted, o.index = marks[:0], o.captured[:0], nil, nil
	o.shown, o.indexed = 0, 0
	return o
}

// adopt remembers lines that another run wrote, as if they had been captured in this one.
func (o *origins) adopt(text string, lines []run.Origin) {
	if len(o.captured)+len(lines) > maxRecords/2 {
		return
	}
	i := 0
	eachLine(text, func(_ int, line string) {
		if line != "" && i < len(lines) {
			o.captured = append(o.captured, capturedLine{line, source{writer: adoptedWriter, offset: int32(len(o.adopted))}})
			o.adopted = append(o.adopted, lines[i])
		}
		i++
	})
}

// link gives f the index of the chain that leads to it, and before that its callers that have none.
func (o *origins) link(f *frame) {
	var room [8]*frame
	missing := room[:0]
	for ; f.link == unlinked; f = f.caller {
		missing = append(missing, f)
	}
	for _, f := range slices.Backward(missing) {
		if f.link = f.caller.link; f.inChain() {
			f.link = o.extend(f.link, f)
		}
	}
}

// extend gives the index of the chain that is outer followed by the call of f.
func (o *origins) extend(outer int32, f *frame) int32 {
	latest := &o.latest[f.site.id]
	if latest.fn == f.fn && latest.outer == outer && f.site.id != 0 {
		return latest.link
	}
	key := linkKey{f.site.pos, f.fn, outer}
	link, known := o.linkIDs[key]
	if !known {
		link = int32(len(o.links))
		o.linkIDs[key] = link
		o.links = append(o.links, &run.Link{Name: f.fn.label, From: f.site.pos, Outer: o.links[outer]})
	}
	*latest = siteLink{f.fn, outer, link}
	return link
}

// mark records that writer writes next. It may give up on origins, by setting the machine's to nil.
func (f *frame) mark(writer int32) {
	o := f.m.origins
	if f.link == unlinked {
		o.link(f)
	}
	o.marks = append(o.marks, mark{int32(len(f.m.out)), source{writer: writer, link: f.link}})
	if len(o.marks) > maxRecords || len(o.links) > maxRecords/32 {
		f.m.origins = nil
	}
}

// markText records that the literal text of p is written next, and counts the lines remembered so far.
func (f *frame) markText(p *piece) int {
	captured := len(f.m.origins.captured)
	if p.text != "" {
		f.mark(p.textWriter)
	}
	return captured
}

// markString records that the value of p is written next. captured is what markText gave before it was evaluated.
func (f *frame) markString(p *piece, text string, captured int) {
	o := f.m.origins
	if f.mark(p.valueWriter); len(o.captured) == 0 {
		return
	}
	if fresh := len(o.captured) > captured; fresh {
		o.recognise(text, len(f.m.out), captured)
	} else if strings.IndexByte(text, '\n') >= 0 {
		o.recognise(text, len(f.m.out), o.shown)
	}
}

// recognise marks the lines of text, which is written at an offset, that have been captured. They are most likely
// those from next on, in order, and looking there first tells equal lines apart.
func (o *origins) recognise(text string, at, next int) {
	own := o.marks[len(o.marks)-1].source
	eachLine(text, func(start int, line string) {
		if len(o.marks) > maxRecords {
			return
		}
		found := line != "" && next < len(o.captured) && o.captured[next].text == line
		if !found && line != "" {
			if i, ok := o.lookup(line); ok {
				next, found = i, true
			}
		}
		from := own
		if found {
			from = o.captured[next].source
			next++
		}
		o.marks = append(o.marks, mark{int32(at + start), from})
	})
	o.shown = max(o.shown, next)
}

func (o *origins) lookup(line string) (int, bool) {
	if o.index == nil {
		o.index = map[string]int{}
	}
	for ; o.indexed < len(o.captured); o.indexed++ {
		o.index[o.captured[o.indexed].text] = o.indexed
	}
	i, ok := o.index[line]
	return i, ok
}

// eachLine visits the lines of text without the blanks around them, with the offsets of their first other bytes.
func eachLine(text string, visit func(start int, line string)) {
	for i := 0; i < len(text); {
		start := skipBlanks(text, i)
		end := len(text)
		if length := strings.IndexByte(text[start:], '\n'); length >= 0 {
			end = start + length
		}
		i = end + 1
		for end > start && (text[end-1] == ' ' || text[end-1] == '\t' || text[end-1] == '\r') {
			end--
		}
		visit(start, text[start:end])
	}
}

// firstMark gives the index of the first mark at or after an offset near the end of the output.
func (o *origins) firstMark(offset int) int {
	i := len(o.marks)
	for i > 0 && int(o.marks[i-1].at) >= offset {
		i--
	}
	return i
}

// sourceAt gives the source of the byte at an offset, and the marks from the one that covers it on.
func (o *origins) sourceAt(marks []mark, offset int) (source, []mark) {
	for len(marks) > 1 && int(marks[1].at) <= offset {
		marks = marks[1:]
	}
	from := marks[0].source
	if from.writer != adoptedWriter && o.writers[from.writer].literal {
		from.offset += int32(offset) - marks[0].at
	}
	return from, marks
}

// remember keeps the lines of text, which fn wrote from an offset on. A macro's text without a line break is taken
// for a value, such as a name, whose origin is the place that shows it.
func (m *machine) remember(fn *function, text string, at int) {
	o := m.origins
	lines := strings.Count(text, "\n")
	if lines == 0 && fn.kind != ir.File {
		return
	}
	if len(o.captured)+lines > maxRecords/2 {
		m.origins = nil
		return
	}
	marks := o.marks[o.firstMark(at):]
	eachLine(text, func(start int, line string) {
		if line != "" {
			var from source
			from, marks = o.sourceAt(marks, at+start)
			o.captured = append(o.captured, capturedLine{line, from})
		}
	})
}

// lineOrigins gives the origin of each line of the finished output, or nil if they are not being recorded.
func (m *machine) lineOrigins(text string) []run.Origin {
	o := m.origins
	if o == nil {
		return nil
	}
	lines := strings.Count(text, "\n") + 1
	if lines > maxRecords/2 {
		return nil
	}
	list, marks := make([]run.Origin, 0, lines), o.marks
	eachLine(text, func(start int, _ string) {
		var from source
		from, marks = o.sourceAt(marks, min(start, len(text)-1))
		if from.writer == adoptedWriter {
			list = append(list, o.adopted[from.offset])
			return
		}
		w := &o.writers[from.writer]
		list = append(list, run.Origin{File: w.file, Offset: w.offset + int(from.offset), Chain: o.links[from.link]})
	})
	return list
}
