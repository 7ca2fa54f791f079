package haproxy

import (
	"strings"

	"haplab/internal/base/spell"
)

// checker reads a configuration once, line by line, and then resolves the references that it met.
type checker struct {
	in      Input
	version int
	table   *table
	recorder
	statement

	blocks []block
	// scope holds the keywords of the current section, which is called section.
	scope   *scope
	section string
	// lost says that the current section is not known for sure.
	lost bool
	// proxy is nil outside defaults, frontend, backend and listen.
	proxy *proxy
	// sectionName is the name of the current section, unless that is a proxy.
	sectionName string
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
	// literals are the fixed words that patterns have matched.
	literals []string
	passed   []passedPart
	// criterion is the first word of the latest ACL.
	criterion *word
	// portless says that the line's address has no port, and emptyList that its latest crt-list has no lines.
	portless, emptyList bool
	// plainTCP says that a log format may have no HTTP items.
	plainTCP bool
}

// globals is what the global section changes about the rest.
type globals struct {
	experimental, lua, serversUnverified, moreTrackers bool
	// storesCertificates says that there is a crt-store, and strictSNI that a listener may go without certificates.
	storesCertificates, strictSNI bool
}

func (s *statement) more() bool { return s.next < len(s.words) }

func (s *statement) peek() *word { return &s.words[s.next] }

func (s *statement) take() *word {
	s.next++
	return &s.words[s.next-1]
}

// arg gives the text of a word, or nothing if the line is shorter.
func (s *statement) arg(i int) string {
	if i < len(s.words) {
		return s.words[i].text
	}
	return ""
}

// subject names the keyword whose arguments are being read, such as "http-request set-header".
func (s *statement) subject() string {
	var parts []string
	for _, w := range s.words[s.first : s.last+1] {
		parts = append(parts, w.text)
	}
	return strings.Join(parts, " ")
}

func (s *statement) subjectSpan() span { return span{s.words[s.first].start, s.words[s.last].end} }

func (c *checker) missing(what string) {
	last := len(c.words) - 1
	if last > c.last {
		c.errorf(c.words[last].span, "%q needs %s after %q", c.subject(), what, c.words[last].text)
	} else {
		c.errorf(c.subjectSpan(), "%q needs %s", c.subject(), what)
	}
}

func (c *checker) atLeast(v Version) bool { return versions[c.version] >= v }

func newChecker(in Input) *checker {
	c := &checker{in: in, version: in.Version.index(), names: newNames()}
	c.table, c.file = tableFor(c.version), ConfigName
	c.scope = c.table.scopes[""]
	return c
}

func (c *checker) run() {
	text := c.in.Config
	for lines := (splitter{text: text}); lines.scan(); {
		c.statement = statement{words: lines.words, line: lines.line, literals: c.literals[:0], passed: c.passed[:0]}
		c.failed, c.unsure = false, false
		switch {
		case len(c.words) > 0 && strings.HasPrefix(c.words[0].text, "["):
			// A scope marker, which only SPOE files use.
		case lines.flaw != nil:
			c.errorf(lines.flaw.span, "%s", lines.flaw.message)
		case c.words[0].text != "" && !c.directive():
			c.read()
		}
	}
	c.closeProxy(len(text))
	c.failed, c.unsure = false, false
	c.closeBlocks()
	if text != "" && !strings.HasSuffix(text, "\n") {
		c.failed = false
		c.errorf(span{strings.LastIndexByte(text, '\n') + 1, len(text)}, "the last line has no line feed, so HAProxy takes the file as truncated")
	}
	c.link()
}

// read checks a line that HAProxy does not skip.
func (c *checker) read() {
	c.dropEmptyWords()
	negated := c.words[0].text == "no" || c.words[0].text == "default"
	if negated {
		if c.next++; !c.more() {
			c.missing("a keyword")
			return
		}
	}
	w := c.peek()
	k := c.scope.find(w.text)
	if k != nil && k.opens && !negated {
		c.doubtEnvironment()
		c.admit(k)
		c.open(k.name)
		return
	}
	c.unsure = c.unsure || c.lost || w.dynamic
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
		if w := &c.words[i]; w.text == "" {
			if c.atLeast("3.3") {
				c.errorf(w.span, "an argument may not be empty")
			} else {
				c.warnf(w.span, "an empty argument ends the line")
			}
			c.words = c.words[:i]
			return
		}
	}
}

func (c *checker) doubtEnvironment() {
	for i := range c.words {
		c.unsure = c.unsure || c.words[i].dynamic
	}
}

// keyword checks the keyword k of scope s, which is the next word, and all that follows it.
func (c *checker) keyword(s *scope, k *keyword, negated bool) {
	for {
		c.last = c.next
		c.next++
		c.admit(k)
		if k.next == nil || c.failed {
			break
		}
		if s = k.next; !c.more() {
			c.missing(withArticle(s.noun()))
			return
		}
		if k = c.find(s); k == nil {
			return
		}
	}
	if negated {
		if !k.negatable {
			c.errorf(c.words[0].span, "%q cannot stand before %q", c.words[0].text, c.words[c.last].text)
		}
		return
	}
	if s.rules != 0 {
		c.action(s, k)
		return
	}
	if c.match(k.args); c.more() && !c.failed {
		c.unexpected(nil)
	}
}

// admit checks that a keyword may stand here.
func (c *checker) admit(k *keyword) {
	if k.places != "" && c.proxy != nil {
		switch place := c.proxy.placeIndex(); {
		case k.places[place] == 'w':
			c.warnf(c.subjectSpan(), "%q has no effect in a %s section", c.subject(), c.section)
			// HAProxy drops these before it reads their arguments.
			c.unsure = c.unsure || k.name == "stick" || c.arg(0) == "option"
		case k.places[place] != 'n':
		case place == anonymousDefaults && k.places[namedDefaults] != 'n':
			c.errorf(c.subjectSpan(), "%q is only allowed in a defaults section that has a name", c.subject())
		default:
			c.errorf(c.subjectSpan(), "%q is not allowed in a %s section", c.subject(), c.section)
		}
	}
	if k.experimental && !c.experimental {
		c.errorf(c.subjectSpan(), `%q is experimental: it needs "expose-experimental-directives" earlier, in the global section`, c.subject())
	}
	if k.deprecated {
		c.warnf(c.subjectSpan(), "%q is deprecated in HAProxy %s", c.subject(), versions[c.version])
	}
}

// find gives the keyword of s that the next word is, or reports the word.
func (c *checker) find(s *scope) *keyword {
	w := c.peek()
	if k := s.find(w.text); k != nil {
		return k
	}
	switch {
	case s.name == "proxy filter" && c.isLua(w.text):
	case s.rules != 0 && c.isLua(w.text):
		c.skipToCondition()
		c.optionalCondition(s.rules)
	case c.listening():
		name, _, _ := strings.Cut(w.text, "(")
		c.unknown(c.within(w, 0, name), s.noun(), name, s.suggestions(), func(t *table) bool { return t.has(s.name, w.text) })
	default:
		c.errorf(w.span, "")
	}
	return nil
}

// unknown reports a name that the version lacks, with the versions that have it or else a near name.
func (c *checker) unknown(at span, noun, name string, candidates []string, has func(*table) bool) {
	if when := availability(c.version, has); when != "" {
		c.errorf(at, "the %s %q %s", noun, name, when)
	} else {
		c.suggest(at, name, candidates, "unknown %s %q", noun, name)
	}
}

func (t *table) has(scope, text string) bool {
	s := t.scopes[scope]
	return s != nil && s.find(text) != nil
}

// noun says what a keyword of the scope is called.
func (s *scope) noun() string {
	name := strings.TrimPrefix(s.name, "proxy ")
	switch {
	case s.rules != 0:
		return name + " action"
	case name == "option" || name == "timeout" || name == "filter":
		return name
	}
	return name + " keyword"
}

func (s *scope) suggestions() []string {
	names := sortedNames(s.words)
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
		c.errorf(w.span, "")
		return
	}
	sections, near := c.table.scopes["section"], spell.Nearest(w.text, c.scope.suggestions())
	home := c.home(w.text)
	unindented := w.start == 0 || c.in.Config[w.start-1] == '\n'
	switch {
	case home != "" && c.section == "":
		c.errorf(w.span, "%q stands before the first section; it belongs in %s", w.text, home)
	case home != "":
		c.errorf(w.span, "%q is not allowed in a %s section; it belongs in %s", w.text, c.section, home)
	case sections.words[near] != nil || unindented && near == "":
		c.unknown(w.span, "section", w.text, sections.suggestions(), func(t *table) bool { return t.has("section", w.text) })
		// The lines below were meant for that section, and would each be an error here.
		if c.unsure = true; near != "" && c.next == 0 {
			c.open(near)
		}
		c.lost = true
	default:
		if when := availability(c.version, func(t *table) bool { return t.has(c.scope.name, w.text) }); when != "" {
			c.errorf(w.span, "the keyword %q %s", w.text, when)
		} else if c.section == "" {
			c.errorf(w.span, "unknown keyword %q before the first section", w.text)
		} else {
			c.suggest(w.span, w.text, c.scope.suggestions(), "unknown keyword %q in a %s section", w.text, c.section)
		}
	}
}

// home says where a keyword belongs that is not of the current section.
func (c *checker) home(text string) string {
	switch {
	case c.table.has("proxy", text):
		return "a defaults, frontend, backend or listen section"
	case c.table.has("global", text):
		return "the global section"
	}
	for _, name := range sortedNames(c.table.scopes["section"].words) {
		if s := c.table.scopes[name]; s != nil && s.words[text] != nil {
			return withArticle(name + " section")
		}
	}
	return ""
}

// within gives the span of a part of a word, which begins at index i of the word's text.
func (c *checker) within(w *word, i int, part string) span {
	// Quotes and escapes only push a part further right.
	if start := w.start + i; part != "" && start < w.end {
		if n := strings.Index(c.in.Config[start:w.end], part); n >= 0 {
			return span{start + n, start + n + len(part)}
		}
	}
	return w.span
}

func withArticle(noun string) string {
	if strings.IndexByte("aeio", noun[0]) >= 0 || strings.HasPrefix(noun, "http") || strings.HasPrefix(noun, "ACL") {
		return "an " + noun
	}
	return "a " + noun
}
