package check

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// checker reads a tree once, line by line, and then resolves the references that it met.
type checker struct {
	in      haproxy.Input
	version haproxy.Version
	tree    *syntax.Tree
	table   *table
	recorder
	statement

	// current is the section of the tree that the line lies in.
	current *syntax.Section
	// scope holds the keywords of the current section, which is called section.
	scope   *scope
	section string
	// lost says that the current section is not known for sure.
	lost bool
	// proxy is nil outside defaults, frontend, backend and listen.
	proxy *proxy
	// sectionName is the name of the current section, unless that is a proxy.
	sectionName string
	// callWords is the buffer of inCall.
	callWords []word
	// anyTrack says that a server may track another, and linking that all lines are read.
	anyTrack, linking bool
	globals
	names
	files
}

// statement is the line being read.
type statement struct {
	words []word
	line  int
	// next is the index of the first word not yet read.
	next int
	// first and last bound the words that name the keyword whose arguments are being read.
	first, last int
	// stages are those at which the line's samples are taken. Zero means unknown.
	stages stages
	// literals are the indexes of the fixed words that patterns have matched, and of those of a bind or server line.
	literals []int
	passed   []passedPart
	// criterion is the first word of the latest ACL.
	criterion *word
	// expression is the place of the latest expression, with its type as the text.
	expression word
	// stored are the data types of a stick-table.
	stored []string
	// portless says that the line's address has no port, and emptyList that its latest crt-list has no lines.
	portless, emptyList bool
	// plainTCP says that a log format may have no HTTP items.
	plainTCP bool
}

// globals is what the global section changes about the rest.
type globals struct {
	experimental, lua, serversUnverified, moreTrackers bool
	// externalChecks says that they are allowed, and pastGlobal that another section has begun.
	externalChecks, largeBuffers, pastGlobal bool
	// storesCertificates says that there is a crt-store, and strictSNI that a listener may go without certificates.
	storesCertificates, strictSNI bool
}

func (s *statement) more() bool { return s.next < len(s.words) }

func (s *statement) peek() *word { return &s.words[s.next] }

func (s *statement) take() *word {
	s.next++
	return &s.words[s.next-1]
}

func (s *statement) previous() *word { return &s.words[s.next-1] }

// kept gives a copy of a word that outlasts the line, or nil if the line is shorter.
func (s *statement) kept(i int) *word {
	if i >= len(s.words) {
		return nil
	}
	w := s.words[i]
	return &w
}

// arg gives the text of a word, or nothing if the line is shorter.
func (s *statement) arg(i int) string {
	if i < len(s.words) {
		return s.words[i].Text
	}
	return ""
}

// subject names the keyword whose arguments are being read, such as "http-request set-header".
func (s *statement) subject() string {
	var parts []string
	for _, w := range s.words[s.first : s.last+1] {
		parts = append(parts, w.Text)
	}
	return strings.Join(parts, " ")
}

func (s *statement) subjectSpan() span { return between(s.words[s.first].Start, s.words[s.last].End) }

func (c *checker) missing(what string) {
	last := len(c.words) - 1
	if last > c.last {
		c.errorf(c.words[last].Span, "%q needs %s after %q", c.subject(), what, c.words[last].Text)
	} else {
		c.errorf(c.subjectSpan(), "%q needs %s", c.subject(), what)
	}
}

func (c *checker) atLeast(v haproxy.Version) bool { return c.version >= v }

func (c *checker) run() {
	for i := range c.tree.Flaws {
		c.failed = false
		c.flaw(&c.tree.Flaws[i])
	}
	for i := range c.tree.Sections {
		c.current = &c.tree.Sections[i]
		errors := c.errors
		if c.current.Kind != "" {
			c.visit(c.current.Header)
		}
		for _, line := range c.current.Lines {
			c.visit(line)
		}
		if c.failed = false; c.errors == errors && !c.lost {
			c.closeSection()
		}
	}
	c.failed, c.unsure = false, false
	if text := c.tree.Text; text != "" && !strings.HasSuffix(text, "\n") {
		last := between(strings.LastIndexByte(text, '\n')+1, len(text))
		c.errorf(last, "the last line has no line feed, so HAProxy takes the file as truncated")
	}
	c.link()
}

func (c *checker) visit(line syntax.Line) {
	if line.Flawed {
		return
	}
	words := c.tree.Words(c.words[:0], line)
	c.statement = statement{words: words, line: int(line.Number), literals: c.literals[:0], passed: c.passed[:0]}
	c.failed, c.unsure = false, line.Unsure
	if words[0].Text[0] == '.' {
		c.message()
	} else {
		c.read()
	}
}

// message checks a line that begins with a dot, and is no part of an .if block.
func (c *checker) message() {
	w := &c.words[0]
	messages := []string{".alert", ".warning", ".notice", ".diag"}
	switch {
	case !slices.Contains(messages, w.Text):
		c.suggest(w.Span, w.Text, append(messages, ".if", ".elif", ".else", ".endif"), "unknown directive %q", w.Text)
	case c.arg(2) != "" && !c.words[2].Dynamic:
		c.errorf(c.words[2].Span, "%q takes one argument: put the message in quotes", w.Text)
	case w.Text == ".alert":
		c.errorf(w.Span, ".alert: %q", c.arg(1))
	case w.Text == ".warning":
		c.warnf(w.Span, ".warning: %q", c.arg(1))
	}
}

// read checks a line that HAProxy does not skip.
func (c *checker) read() {
	c.dropEmptyWords()
	negated := c.words[0].Text == "no" || c.words[0].Text == "default"
	if negated {
		if c.next++; !c.more() {
			c.missing("a keyword")
			return
		}
	}
	w := c.peek()
	k := c.scope.Find(w.Text)
	if k != nil && k.Opens && !negated {
		c.doubtEnvironment()
		c.admit(k)
		c.open(k.Name)
		return
	}
	c.unsure = c.unsure || c.lost || w.Dynamic
	if k == nil {
		c.unknownFirstWord()
		return
	}
	c.doubtEnvironment()
	if c.unsure && c.proxy != nil {
		c.proxy.vague = true
	}
	if c.proxy != nil && !negated {
		c.beginProxyLine(k)
	} else if c.section == "global" {
		c.beginGlobalLine(k)
	}
	c.keyword(c.scope, k, negated)
	switch {
	case negated:
	case c.proxy != nil:
		c.endProxyLine(k)
	default:
		c.endOtherLine(k)
	}
}

// dropEmptyWords ends the line at its first empty word, as HAProxy does.
func (c *checker) dropEmptyWords() {
	for i := range c.words {
		if w := &c.words[i]; w.Text == "" {
			if c.atLeast("3.3") {
				c.errorf(w.Span, "an argument may not be empty")
			} else {
				c.warnf(w.Span, "an empty argument ends the line").Coded(diag.HAProxyValueMisread)
			}
			c.words = c.words[:i]
			return
		}
	}
}

func (c *checker) doubtEnvironment() {
	for i := range c.words {
		c.unsure = c.unsure || c.words[i].Dynamic
	}
}

// keyword checks the keyword k of scope s, which is the next word, and all that follows it.
func (c *checker) keyword(s *scope, k *keyword, negated bool) {
	for {
		c.last = c.next
		c.next++
		c.admit(k)
		if k.Next == nil || c.failed {
			break
		}
		if s = k.Next; !c.more() {
			c.missing(withArticle(nounOf(s)))
			return
		}
		if k = c.find(s); k == nil {
			return
		}
	}
	if negated {
		if !k.Negatable {
			c.errorf(c.words[0].Span, "%q cannot stand before %q", c.words[0].Text, c.words[c.last].Text)
		} else if k.Name == "log" && c.more() {
			c.errorf(c.peek().Span, `"no log" takes no arguments`)
		}
		return
	}
	if s.Rules != 0 {
		c.action(s, k)
		return
	}
	if c.match(k.Args); c.more() && !c.failed {
		c.unexpected(nil)
	}
}

// admit checks that a keyword may stand here.
func (c *checker) admit(k *keyword) {
	if k.Places != "" && c.proxy != nil {
		switch place := c.proxy.placeIndex(); {
		case k.Places[place] == 'w' && !c.isStrictOption(k):
			c.warnf(c.subjectSpan(), "%q has no effect in a %s section", c.subject(), c.section).Coded(diag.HAProxyNoEffect)
			// HAProxy drops these before it reads their arguments.
			c.unsure = c.unsure || k.Name == "stick" || c.arg(0) == "option"
		case k.Places[place] == 'y':
		case place == anonymousDefaults && k.Places[namedDefaults] != 'n':
			c.errorf(c.subjectSpan(), "%q is only allowed in a defaults section that has a name", c.subject())
		default:
			c.errorf(c.subjectSpan(), "%q is not allowed in a %s section", c.subject(), c.section)
		}
	}
	if k.Experimental && !c.experimental {
		c.errorf(c.subjectSpan(), `%q is experimental: it needs "expose-experimental-directives" earlier, in the global section`, c.subject())
	}
	if k.Deprecated {
		c.warnf(c.subjectSpan(), "%q is deprecated in HAProxy %s", c.subject(), c.version).Coded(diag.HAProxyDeprecated)
	}
}

// isStrictOption reports whether an option on the wrong side is refused, as plain switches are by HAProxy 3.4.
func (c *checker) isStrictOption(k *keyword) bool {
	return c.atLeast("3.4") && c.last > 0 && c.arg(c.last-1) == "option" && k.Negatable &&
		!slices.Contains([]string{"forwarded", "redispatch", "use-small-buffers"}, k.Name)
}

// find gives the keyword of s that the next word is, or reports the word.
func (c *checker) find(s *scope) *keyword {
	w := c.peek()
	if k := s.Find(w.Text); k != nil {
		return k
	}
	switch {
	case s.Name == "proxy filter" && c.isLua(w.Text):
	case s.Rules != 0 && c.isLua(w.Text):
		c.skipToCondition()
		c.optionalCondition(s.Rules)
	case c.listening():
		name, _, _ := strings.Cut(w.Text, "(")
		c.unknown(c.tree.Within(w, 0, name), nounOf(s), name, suggestions(s), func(t *table) bool { return t.Has(s.Name, w.Text) })
	default:
		c.errorf(w.Span, "")
	}
	return nil
}

// unknown reports a name that the version lacks, with the versions that have it or else a near name.
func (c *checker) unknown(at span, noun, name string, candidates []string, has func(*table) bool) {
	if when := keywords.Availability(c.version, has); when != "" {
		c.errorf(at, "the %s %q %s", noun, name, when)
	} else {
		c.suggest(at, name, candidates, "unknown %s %q", noun, name)
	}
}

// nounOf says what a keyword of the scope is called.
func nounOf(s *scope) string {
	name := strings.TrimPrefix(s.Name, "proxy ")
	switch {
	case s.Rules != 0:
		return name + " action"
	case name == "option" || name == "timeout" || name == "filter":
		return name
	}
	return name + " keyword"
}

func suggestions(s *scope) []string {
	names := sortedNames(s.Words)
	for i, name := range names {
		if name == "track-sc" {
			names[i] = "track-sc0"
		}
	}
	return names
}

// unknownFirstWord reports a word that is neither a keyword of the section nor the name of a section.
func (c *checker) unknownFirstWord() {
	w := c.peek()
	if !c.listening() {
		c.errorf(w.Span, "")
		return
	}
	sections, near := c.table.Scopes["section"], spell.Nearest(w.Text, suggestions(c.scope))
	home := c.home(w.Text)
	unindented := w.Start == 0 || c.in.Config[w.Start-1] == '\n'
	switch {
	case home != "" && c.section == "":
		c.errorf(w.Span, "%q stands before the first section; it belongs in %s", w.Text, home)
	case home != "":
		c.errorf(w.Span, "%q is not allowed in a %s section; it belongs in %s", w.Text, c.section, home)
	case sections.Words[near] != nil || unindented && near == "":
		c.unknown(w.Span, "section", w.Text, suggestions(sections), func(t *table) bool { return t.Has("section", w.Text) })
		// The lines below were meant for that section, and would each be an error here.
		if c.unsure = true; near != "" && c.next == 0 {
			c.open(near)
		}
		c.lost = true
	default:
		if when := keywords.Availability(c.version, func(t *table) bool { return t.Has(c.scope.Name, w.Text) }); when != "" {
			c.errorf(w.Span, "the keyword %q %s", w.Text, when)
		} else if c.section == "" {
			c.errorf(w.Span, "unknown keyword %q before the first section", w.Text)
		} else {
			c.suggest(w.Span, w.Text, suggestions(c.scope), "unknown keyword %q in a %s section", w.Text, c.section)
		}
	}
}

// home says where a keyword belongs that is not of the current section.
func (c *checker) home(text string) string {
	switch {
	case c.table.Has("proxy", text):
		return "a defaults, frontend, backend or listen section"
	case c.table.Has("global", text):
		return "the global section"
	}
	for _, name := range sortedNames(c.table.Scopes["section"].Words) {
		if s := c.table.Scopes[name]; s != nil && s.Words[text] != nil {
			return withArticle(name + " section")
		}
	}
	return ""
}

func withArticle(noun string) string {
	if strings.IndexByte("aeio", noun[0]) >= 0 || strings.HasPrefix(noun, "http") || strings.HasPrefix(noun, "ACL") {
		return "an " + noun
	}
	return "a " + noun
}
