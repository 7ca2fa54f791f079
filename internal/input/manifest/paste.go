package manifest

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// separator takes the place of a line that stands between two pasted things.
const separator = "---"

const noBreakSpace = "\u00a0"

// pastePatterns match what surrounds manifests in terminals and on web pages.
var pastePatterns = sync.OnceValue(func() (p struct{ command, hereDoc, progress *regexp.Regexp }) {
	p.command = regexp.MustCompile(`^(` +
		`[$%❯➜λ»]( |$)|PS [^>]*>|[A-Z]:\\[^>]*>|` + // bare prompts
		`(\(\S+\) )?(\[[^\]]*@[^\]]*\]|[\w.-]+@[\w.-]+(:\S*| \S+)?|~\S*|(ba|z)?sh-[\d.]+) ?[$#%>]( |$)|` + // user@host:~$
		`(> |\$)?([A-Z_]+=\S* )*(sudo )?(kubectl|k|oc|helm|kustomize|cat|tee|curl|yq|jq|haptic|haplab|microk8s|k3s|minikube)( +[^ :]|<<))`)
	p.hereDoc = regexp.MustCompile(`<<-? *['"\\]?(\w+)`)
	p.progress = regexp.MustCompile(`^(Pulled: |Digest: |(Warning|WARNING): |[IWE]\d{4} \d\d:|\w+\.go:\d+: |level=\w+ |` +
		`Saving \d+ charts|Downloading \S+ from|Deleting outdated charts|Hang tight while|Getting updates for|` +
		`\.\.\.Successfully|Update Complete\.|Release ".*" (has been|does not)|No resources found|` +
		`(USER-SUPPLIED|COMPUTED) VALUES:$|(HOOKS|MANIFEST):$)`)
	return p
})

// clean removes what came along when the text was copied: fences, prompts, progress lines, here-document wrappers,
// a uniform indent and non-breaking spaces.
func (f *file) clean() {
	if !f.mayNeedCleaning() {
		return
	}
	p := paste{lines: strings.Split(f.text, "\n"), shifts: make([]int32, len(f.lines))}
	p.mendSpaces()
	p.dedent(0, len(p.lines))
	p.dedentAfterFirstLine()
	p.dropChatFences()
	p.dropFences()
	p.dropShell()
	f.setText(strings.Join(p.lines, "\n"))
	f.shifts = p.shifts
}

// mayNeedCleaning spares the usual large input, in which every line that is not indented is plainly YAML or JSON.
func (f *file) mayNeedCleaning() bool {
	if len(f.lines) > 1 && lostItsIndent(f.line(0), f.line(1)) {
		return true
	}
	begun := false
	for i, start := range f.lines {
		if int(start) == len(f.text) {
			break
		}
		switch c := f.text[start]; {
		case c == '\n' || c == '#':
		case c == ' ' || c == '\t':
			at := int(start)
			for at < len(f.text) && isBlank(f.text[at]) {
				at++
			}
			if !begun || at < len(f.text) && (f.text[at] >= utf8.RuneSelf || f.text[at] == '`') {
				return true
			}
		case !isOrdinary(f.line(i)):
			return true
		default:
			begun = true
		}
	}
	return strings.IndexByte(f.text, noBreakSpace[0]) >= 0 && strings.Contains(f.text, noBreakSpace)
}

// isOrdinary reports whether a line begins as a list item, a separator, JSON, or a lower-case key.
func isOrdinary(line string) bool {
	if line == "" || strings.HasPrefix(line, `{`) || strings.HasPrefix(line, `[{`) || strings.HasPrefix(line, "- ") ||
		strings.HasPrefix(line, separator) || line == "}" || line == "[" || line == "]" {
		return true
	}
	if line[0] != '_' && (line[0] < 'a' || line[0] > 'z') {
		return false
	}
	n := 0
	for n < len(line) && isNameByte(line[n]) {
		n++
	}
	return line[n:] == ":" || strings.HasPrefix(line[n:], ": ")
}

// paste is a text being cleaned.
type paste struct {
	lines  []string
	shifts []int32
}

// cut removes n bytes from the start of a line.
func (p *paste) cut(i, n int) {
	p.shifts[i] += int32(countRunes(p.lines[i][:n]))
	p.lines[i] = p.lines[i][n:]
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// outsideBlocks yields the index of every line that is neither blank nor inside a block scalar.
func (p *paste) outsideBlocks(yield func(int) bool) {
	header := -1
	for i, line := range p.lines {
		indent := indentOf(line)
		if indent == len(line) || header >= 0 && indent > header {
			continue
		}
		header = -1
		if opensBlock(line) {
			header = indent
		}
		if !yield(i) {
			return
		}
	}
}

// opensBlock reports whether a line ends in the header of a block scalar.
func opensBlock(line string) bool {
	line, _, _ = strings.Cut(line, " #")
	line = strings.TrimRight(strings.TrimRight(line, " "), "+-123456789")
	return strings.HasSuffix(line, " |") || strings.HasSuffix(line, " >")
}

func isOddSpace(r rune) bool {
	return r == 0xA0 || r >= 0x2000 && r <= 0x200A || r == 0x202F || r == 0x3000
}

// mendSpaces turns the non-breaking spaces that stand where YAML needs a space into spaces. Those in values stay.
func (p *paste) mendSpaces() {
	spaces := false
	for i, line := range p.lines {
		p.cut(i, len(line)-len(strings.TrimLeft(line, byteOrderMark+"\u200B")))
		spaces = spaces || strings.Contains(line, " ")
	}
	damaged := false
	for i := range p.outsideBlocks {
		if damaged = mendLine(p.lines[i], true, false) != p.lines[i]; damaged {
			break
		}
	}
	if !damaged {
		return
	}
	for i, line := range p.lines {
		p.lines[i] = mendLine(line, false, !spaces)
	}
	for i := range p.outsideBlocks {
		p.lines[i] = mendLine(p.lines[i], true, false)
	}
}

// mendLine replaces odd spaces in the indentation, and with syntax also after a dash and around a key's colon.
// With all, it replaces every one.
func mendLine(line string, syntax, all bool) string {
	if countRunes(line) == len(line) || !utf8.ValidString(line) {
		return line
	}
	if key, rest, ok := strings.Cut(line, noBreakSpace+":"); syntax && ok && !strings.ContainsAny(key, `:"'#`) {
		line = key + " :" + rest
	}
	between, inValue := true, false
	return strings.Map(func(r rune) rune {
		switch {
		case isOddSpace(r) && (between || all):
			return ' '
		case r == ' ' || r == '\t':
		case !syntax || inValue:
			between = false
		case r == ':':
			between, inValue = true, true
		case r != '-' || !between:
			between, inValue = false, r == '"' || r == '\'' || r == '#'
		}
		return r
	}, line)
}

// dedent removes what all lines of a range begin with: blanks, and the > of a quotation or of a shell's second prompt.
func (p *paste) dedent(from, to int) {
	common, first := "", true
	for _, line := range p.lines[from:to] {
		rest := strings.TrimLeft(line, " \t>")
		if rest == "" || rest[0] == '#' {
			continue
		}
		if margin := line[:len(line)-len(rest)]; first {
			common, first = margin, false
		} else {
			common = common[:sharedPrefix(common, margin)]
		}
		if common == "" {
			return
		}
	}
	for i := from; i < to; i++ {
		p.cut(i, sharedPrefix(common, p.lines[i]))
	}
}

// lostItsIndent reports whether a key with a word for its value is followed by an indented key, which YAML does not allow.
func lostItsIndent(first, second string) bool {
	key, word, _ := strings.Cut(first, ": ")
	rest := second[indentOf(second):]
	return key != "" && isNameByte(key[0]) && key[0] != '-' && word != "" && isNameByte(word[0]) && isOrdinary(first) &&
		rest != second && rest != "" && isNameByte(rest[0]) && rest[0] != '-' && isOrdinary(rest)
}

// dedentAfterFirstLine mends an indented text whose selection began at its first word. One indented line alone
// is more likely a mistake, and stays.
func (p *paste) dedentAfterFirstLine() {
	if len(p.lines) > 2 && strings.TrimSpace(p.lines[2]) != "" && lostItsIndent(p.lines[0], p.lines[1]) {
		p.dedent(1, len(p.lines))
	}
}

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
	for i := range p.outsideBlocks {
		line := p.lines[i]
		indent := indentOf(line)
		if !strings.HasPrefix(line[indent:], "```") && !strings.HasPrefix(line[indent:], "~~~") {
			continue
		}
		// An indented fence may be a line of a long quoted string, unless it names its language.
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

// mostChatter bounds the lines that are tried against the patterns, which are slow. No paste has more.
const mostChatter = 10000

// dropShell turns commands and the ends of here-documents into separators, and drops what tools print in between.
func (p *paste) dropShell() {
	patterns := pastePatterns()
	from, tried, terminator, release := 0, 0, "", false
	part := func(i int) {
		p.dedent(from, i)
		p.lines[i], from = separator, i+1
	}
	for i := 0; i < len(p.lines); i++ {
		line := p.lines[i]
		if terminator != "" {
			p.cut(i, len(line)-len(strings.TrimPrefix(strings.TrimPrefix(line, "heredoc> "), "pipe heredoc> ")))
			if strings.Trim(p.lines[i], " \t>") == terminator && (indentOf(line) <= indentOf(p.lines[from]) || i+2 >= len(p.lines)) {
				part(i)
				terminator = ""
				p.dropResults(i + 1)
			}
			continue
		}
		if indentOf(line) > 0 || isOrdinary(line) || tried == mostChatter {
			continue
		}
		tried++
		switch {
		case patterns.command.MatchString(line[:min(len(line), 500)]):
			part(i)
			for strings.HasSuffix(line, `\`) && i+1 < len(p.lines) && len(line) < 4096 {
				i++
				line, p.lines[i] = line+p.lines[i], ""
			}
			if match := patterns.hereDoc.FindStringSubmatch(line[:min(len(line), 4096)]); match != nil {
				terminator = match[1]
			}
		case line == "EOF":
			part(i)
		case strings.HasPrefix(line, "...Unable to get an update"):
			// Helm gives its reason on an indented line.
			if p.lines[i] = ""; i+1 < len(p.lines) && indentOf(p.lines[i+1]) > 0 {
				p.lines[i+1] = ""
			}
		case patterns.progress.MatchString(line[:min(len(line), 500)]), strings.HasPrefix(line, "// "):
			p.lines[i] = ""
		case strings.HasPrefix(line, "NAME: ") && i+1 < len(p.lines) && strings.HasPrefix(p.lines[i+1], "LAST DEPLOYED: "),
			release && line == "NOTES:":
			// What `helm install --dry-run` prints before and after its manifests.
			for release = true; i+1 < len(p.lines) && p.lines[i+1] != separator; i++ {
				p.lines[i] = ""
			}
			p.lines[i] = ""
		}
	}
	p.dedent(from, len(p.lines))
}

// dropResults drops the lines with which kubectl answers an apply, such as "service/web created".
func (p *paste) dropResults(from int) {
	for i := from; i < len(p.lines); i++ {
		name, verb, _ := strings.Cut(p.lines[i], " ")
		if !strings.Contains(name, "/") || verb != "created" && verb != "configured" && verb != "unchanged" {
			return
		}
		p.lines[i] = ""
	}
}
