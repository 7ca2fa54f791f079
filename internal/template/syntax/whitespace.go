package syntax

import "strings"

// run is a maximal stretch of text between tags, with the bytes that are dropped from each end.
type run struct {
	node        *Text
	left, right int
}

// trimmer applies dashes and removes the lines of quiet tags. It is shown the runs and tags of a file in order, and
// follows HAPTIC's procedure to the letter, quirks included: the output has to match byte for byte.
type trimmer struct {
	src  string
	runs []*run

	counted, line int // line is the number of LFs in src[:counted], plus one
	current       int // the line being collected
	tags          int // on the current line
	quiet         bool
	carry         bool // a right dash waits for the next run
	lead          *run // the run that the current line starts in
	previous      *run // the run that a left dash would strip
}

// tagTraits is what trimming needs to know of a tag or comment.
type tagTraits struct {
	leftDash, rightDash bool
	quiet               bool // the tag's line disappears if it holds nothing else
	stopsDash           bool // the left dash of a later tag does not reach past it
	endsFile            bool // it is a comment, and the last thing in the file
}

func newTrimmer(src string) trimmer { return trimmer{src: src, line: 1} }

// text adds a run. One that is never written only takes part in closing lines.
func (t *trimmer) text(node *Text, written bool) {
	r := &run{node: node}
	t.advance(node.To, node.To == len(t.src), r)
	if !written {
		return
	}
	t.runs = append(t.runs, r)
	if t.carry {
		r.left = len(node.Text) - len(strings.TrimLeft(node.Text, whitespace))
		t.carry = false
	}
	t.previous = r
}

const (
	blanks     = " \t\r"
	whitespace = " \t\r\n"
)

// tag adds the tag or comment that opens at from.
func (t *trimmer) tag(from int, traits tagTraits) {
	t.advance(from, traits.endsFile, nil)
	if traits.leftDash && t.previous != nil {
		text := t.previous.node.Text
		t.previous.right = len(text) - len(strings.TrimRight(text, whitespace))
		t.previous = nil // stripping it again would change nothing
	}
	t.tags++
	t.quiet = t.quiet || traits.quiet
	if traits.stopsDash {
		t.previous = nil
	}
	t.carry = t.carry || traits.rightDash
}

// advance moves on to the line of offset, closing the current line if that is a later one or the file ends.
func (t *trimmer) advance(offset int, endsFile bool, next *run) {
	t.line += strings.Count(t.src[t.counted:offset], "\n")
	t.counted = offset
	if t.line <= t.current && !endsFile {
		return
	}
	if t.tags == 1 && t.quiet {
		t.cut(next)
	}
	t.current, t.lead, t.tags, t.quiet = t.line, next, 0, false
}

// cut removes the blanks around a lone quiet tag, and the LF after it.
func (t *trimmer) cut(next *run) {
	var before, after string
	if t.lead != nil {
		if t.lead.right > 0 {
			return
		}
		before = t.lead.node.Text[strings.LastIndexByte(t.lead.node.Text, '\n')+1:]
	}
	if next != nil {
		after = next.node.Text[:lineLength(next.node.Text)]
	}
	if strings.Trim(before, blanks) != "" || strings.Trim(after, blanks) != "" {
		return
	}
	if next != nil {
		next.left = min(len(after)+1, len(next.node.Text))
	}
	if t.lead != nil && !t.carry {
		t.lead.right = len(before)
	}
}

// finish gives each Text its final span and bytes, which may be none.
func (t *trimmer) finish() {
	for _, r := range t.runs {
		node := r.node
		node.From += r.left
		node.To = max(node.From, node.To-r.right)
		node.Text = t.src[node.From:node.To]
	}
}
