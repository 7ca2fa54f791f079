package paste

import (
	"slices"
	"strings"
)

// dropChatFences removes the fences that a chat lets stand on the first and the last line of the text itself.
func (p *paste) dropChatFences() {
	const fence = "```"
	first, fenced := strings.CutPrefix(p.lines[0], fence)
	if !fenced {
		return
	}
	if first != "" && isOrdinary(first) {
		p.cut(0, len(fence))
	}
	last := len(p.lines) - 1
	for last > 0 && p.lines[last] == "" {
		last--
	}
	closed := slices.ContainsFunc(p.lines[1:], func(line string) bool { return strings.HasPrefix(line, fence) })
	if !closed && !strings.HasPrefix(strings.TrimSpace(p.lines[last]), fence) {
		p.lines[last] = strings.TrimSuffix(p.lines[last], fence)
	}
}

// dropFences turns Markdown fences into separators, and drops the prose around them.
func (p *paste) dropFences() {
	var fences []int
	opener := 0 // the indent of the fence that is open
	for i, line := range p.outsideStrings {
		indent := indentOf(line)
		if !strings.HasPrefix(line[indent:], "```") && !strings.HasPrefix(line[indent:], "~~~") {
			continue
		}
		// An indented fence counts only if it names its language, or closes one that did.
		language, _, _ := strings.Cut(strings.TrimLeft(line, " \t`~"), " ")
		if indent == 0 || indent == opener || language == "yaml" || language == "yml" || language == "json" {
			fences = append(fences, i)
			if opener = 0; len(fences)%2 == 1 {
				opener = indent
			}
		}
	}
	if fences == nil {
		return
	}
	from := 0
	for n, to := range append(fences, len(p.lines)) {
		p.dedent(from, to)
		if n%2 == 0 && isProse(p.lines[from:to]) {
			clear(p.lines[from:to])
		}
		if to < len(p.lines) {
			p.lines[to] = separator
		}
		from = min(to+1, len(p.lines))
	}
}

// isProse tells the text around a fence from a manifest that stands there without one.
func isProse(lines []string) bool {
	keys := 0
	for _, line := range lines {
		if line != "" && line[0] != '-' && isOrdinary(line) {
			keys++
		} else if keys > 0 && indentOf(line) > 0 {
			return false
		}
	}
	return keys < 2
}
