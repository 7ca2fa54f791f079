package paste

import "strings"

// outsideStrings yields every line that is not blank, and does not go on with a string that began above it. The caller
// may change the line that it is given, and later ones.
//
// The text need not be YAML yet, so this follows only as much of YAML as tells where strings begin and end.
func (p *paste) outsideStrings(yield func(i int, line string) bool) {
	for i := 0; i < len(p.lines); i++ {
		if indentOf(p.lines[i]) == len(p.lines[i]) {
			continue
		}
		if !yield(i, p.lines[i]) {
			return
		}
		i = p.lastLineOfEntry(i)
	}
}

// lastLineOfEntry returns the last line of the value that begins on line i.
func (p *paste) lastLineOfEntry(i int) int {
	line := p.lines[i]
	// parent is the column of the value's key or dash, and key that of the last token that may be a key.
	parent, key, brackets := -1, 0, 0
	for at := indentOf(line); at < len(line) && line[at] != '#'; at += indentOf(line[at:]) {
		switch c, alone := line[at], at+1 == len(line) || line[at+1] == ' '; {
		case c == '-' && alone:
			parent, at = at, at+1
		case c == ':':
			parent, at = key, at+1
		case c == '[' || c == '{':
			brackets, at = brackets+1, at+1
		case c == ']' || c == '}' || c == ',':
			at++
		case c == '&' || c == '!':
			property, _, _ := strings.Cut(line[at:], " ")
			at += len(property)
		case c == '"' || c == '\'':
			last, end := p.closingQuote(i, at)
			if last < 0 {
				return i
			}
			key, i, line, at = at, last, p.lines[last], end
		case (c == '|' || c == '>') && isBlockHeader(line[at+1:]):
			if parent < 0 {
				parent = at - 1 // the key is on a line above
			}
			return p.lastLineBelow(i, parent, func(string) bool { return true })
		default:
			if key, at = at, endOfPlain(line, at, brackets > 0); at == len(line) && parent >= 0 {
				return p.lastLineBelow(i, parent, continuesPlain)
			}
		}
	}
	return i
}

func isBlockHeader(rest string) bool {
	rest = strings.TrimLeft(rest, "+-123456789 ")
	return rest == "" || rest[0] == '#'
}

// endOfPlain returns where the unquoted text that begins at an offset ends.
func endOfPlain(line string, at int, inBrackets bool) int {
	for at++; at < len(line); at++ {
		c := line[at]
		if c == ':' && (at+1 == len(line) || line[at+1] == ' ') || c == '#' && line[at-1] == ' ' || inBrackets && c == ',' {
			break
		}
	}
	return at
}

// continuesPlain reports whether a line can be more of an unquoted string. A key cannot.
func continuesPlain(line string) bool { return endOfPlain(line, 0, false) == len(line) }

// lastLineBelow returns the last of the lines after i that are indented beyond a column, and belong to the string.
func (p *paste) lastLineBelow(i, column int, belongs func(line string) bool) int {
	for ; i+1 < len(p.lines); i++ {
		next := p.lines[i+1]
		if indent := indentOf(next); indent < len(next) && (indent <= column || !belongs(next)) {
			break
		}
	}
	return i
}

// closingQuote returns the line on which the quoted string that begins on line i ends, and the offset after it. The line
// is -1 when that is no string: the quote is not closed, or is closed on a later line in the middle of other text.
func (p *paste) closingQuote(i, at int) (last, end int) {
	quote := p.lines[i][at]
	for last, end = i, at+1; last < len(p.lines); last, end = last+1, 0 {
		for line := p.lines[last]; end < len(line); end++ {
			switch c := line[end]; {
			case c == '\\' && quote == '"', quote == '\'' && strings.HasPrefix(line[end:], "''"):
				end++
			case c == quote:
				if rest := strings.TrimLeft(line[end+1:], " "); last > i && rest != "" && !strings.ContainsAny(rest[:1], ",]}#") {
					return -1, 0
				}
				return last, end + 1
			}
		}
	}
	return -1, 0
}
