package paste

import (
	"regexp"
	"strings"
	"sync"

	"haplab/internal/base/texts"
)

// shellPatterns match what surrounds manifests in terminals and on web pages.
var shellPatterns = sync.OnceValue(func() (p struct{ command, hereDoc, warning, progress, data *regexp.Regexp }) {
	p.command = regexp.MustCompile(`^(` +
		`[$%❯➜λ»]( |$)|PS [^>]*>|[A-Z]:\\[^>]*>|` + // bare prompts
		`(\(\S+\) )?(\[[^\]]*@[^\]]*\]|[\w.-]+@[\w.-]+(:\S*| \S+)?|~\S*|(ba|z)?sh-[\d.]+) ?[$#%>]( |$)|` + // user@host:~$
		`(> |\$)?([A-Z_]+=\S* )*(sudo )?(kubectl|k|oc|helm|kustomize|cat|tee|curl|yq|jq|haptic|haplab|microk8s|k3s|minikube)( +[^ :]|<<))`)
	p.hereDoc = regexp.MustCompile(`<<-? *['"\\]?(\w+)`)
	p.warning = regexp.MustCompile(`^((Warning|WARNING): |[IWE]\d{4} \d\d:|\w+\.go:\d+: )`)
	p.data = regexp.MustCompile(`^\s*($|[-#{["'&!?%]|\S+:( |$))`)
	p.progress = regexp.MustCompile(`^(Pulled: |Digest: |level=\w+ |// |` +
		`Saving \d+ charts|Downloading \S+ from|Deleting outdated charts|Hang tight while|Getting updates for|` +
		`\.\.\.Successfully|Update Complete\.|Release ".*" (has been|does not)|No resources found|` +
		`(USER-SUPPLIED|COMPUTED) VALUES:$|(HOOKS|MANIFEST):$)`)
	return p
})

// mostChatter bounds the lines that are tried against the patterns, which are slow. No paste has more.
const mostChatter = 10000

func matches(pattern *regexp.Regexp, line string) bool {
	return pattern.MatchString(texts.Head(line, 500))
}

// dropShell turns commands and the ends of here-documents into separators, and drops what tools print in between.
func (p *paste) dropShell() {
	patterns := shellPatterns()
	from, tried, fromHelm := 0, 0, false
	part := func(i int) {
		p.dedent(from, i)
		p.lines[i], from = separator, i+1
	}
	// What the cases drop below line i is blank when the loop gets there.
	for i, line := range p.outsideStrings {
		fromHelm = fromHelm || line == "MANIFEST:" || strings.HasPrefix(line, "# Source: ")
		if i < from || indentOf(line) > 0 || line[0] == '#' || isOrdinary(line) || tried >= mostChatter {
			continue
		}
		tried++
		switch {
		case matches(patterns.command, line):
			part(i)
			if end := p.endOfHereDocument(i, line); end > 0 {
				part(end)
				p.dropResults(end + 1)
			}
		case line == "EOF":
			part(i)
		case matches(patterns.warning, line), strings.HasPrefix(line, "...Unable to get an update"):
			p.dropUntil(i, func(next string) bool {
				tried++
				return tried > mostChatter || matches(patterns.data, next) || matches(patterns.command, next)
			})
		case matches(patterns.progress, line):
			p.lines[i] = ""
		case p.beginsRelease(i):
			fromHelm = true
			p.dropUntil(i, func(next string) bool { return next == separator || next == "NOTES:" })
		case fromHelm && line == "NOTES:":
			p.dropNotes(i)
		}
	}
	p.dedent(from, len(p.lines))
}

// dropUntil drops line i, and the lines after it up to the first that is something else.
func (p *paste) dropUntil(i int, isOther func(line string) bool) {
	for p.lines[i] = ""; i+1 < len(p.lines) && !isOther(p.lines[i+1]); i++ {
		p.lines[i+1] = ""
	}
}

// endOfHereDocument drops the continuation lines of the command on line i. If the command opens a here-document that
// ends, it returns the line of that end, and else 0.
func (p *paste) endOfHereDocument(i int, command string) int {
	const longest = 4096
	for strings.HasSuffix(command, `\`) && i+1 < len(p.lines) && len(command) < longest {
		i++
		command, p.lines[i] = command+p.lines[i], ""
	}
	match := shellPatterns().hereDoc.FindStringSubmatch(texts.Head(command, longest))
	if match == nil || p.endless {
		return 0
	}
	for end := i + 1; end < len(p.lines); end++ {
		line := p.lines[end]
		p.cut(end, len(line)-len(strings.TrimPrefix(strings.TrimPrefix(line, "heredoc> "), "pipe heredoc> ")))
		if strings.Trim(p.lines[end], " \t>") == match[1] && (indentOf(line) <= indentOf(p.lines[i+1]) || end+2 >= len(p.lines)) {
			return end
		}
	}
	p.endless = true
	return 0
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

// beginsRelease reports whether line i begins what `helm install --dry-run` prints before its manifests.
func (p *paste) beginsRelease(i int) bool {
	return strings.HasPrefix(p.lines[i], "NAME: ") && strings.HasPrefix(p.line(i+1), "LAST DEPLOYED: ")
}

// dropNotes drops the free text that Helm prints last. That may hold commands and examples, so it ends only where
// more of Helm's output begins, or a command that is answered with an object.
func (p *paste) dropNotes(i int) {
	for ; i < len(p.lines); i++ {
		line, next := p.lines[i], p.line(i+1)
		if p.beginsRelease(i) || line == separator && strings.HasPrefix(next, "# Source: ") ||
			strings.HasPrefix(next, "apiVersion:") && !strings.Contains(line, "<<") && matches(shellPatterns().command, line) {
			return
		}
		if p.exampleLine == 0 && strings.HasPrefix(line, "kind: ") {
			p.exampleLine = i + 1
		}
		p.lines[i] = ""
	}
}
