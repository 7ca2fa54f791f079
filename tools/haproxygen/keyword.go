package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// unknownFacts describes a keyword of which only the name is known.
const unknownFacts = "- ..."

// nonsense is no keyword and no value.
const nonsense = "zzqq"

// group is a set of names that may be keywords at one position.
type group struct {
	scope, header string
	// prefix is what stands before the keyword on its line.
	prefix string
	// usages holds, for each name, what follows it in the manual.
	usages map[string][]string
	// trusted names are kept though the binary does not know them, as another build may.
	trusted map[string][]string
	// placed asks in which proxy sections each keyword may stand.
	placed bool
	// actions are only tested for existence: a condition follows their arguments.
	actions bool
	// open marks the one section that takes any word.
	open bool
}

func (g group) add(names ...string) {
	for _, name := range names {
		if _, ok := g.usages[name]; !ok {
			g.usages[name] = nil
		}
	}
}

// trial is the probes of one keyword.
type trial struct {
	name, usage                  string
	bare, junk, surplus, negated *probe
	// values are arguments that the usage suggests.
	values []*probe
	// places has a probe for each of proxyHeaders, and marks the manual's row for the keyword.
	places []*probe
	marks  string
}

// listenHeader begins with empty defaults, as every proxy's header does, so that no probe inherits from another.
const listenHeader = "defaults\nlisten p#"

var proxyHeaders = []string{"defaults", "defaults d#", "defaults\nfrontend p#", listenHeader, "defaults\nbackend p#"}

var (
	remark      = regexp.MustCompile(`(?i) *(\(deprecated\)|\[ *experimental *\])`)
	choices     = regexp.MustCompile(`^[{\[<] *([\w.-]+(?: *[|/] *[\w.-]+)+) *[}\]>]$`)
	choice      = regexp.MustCompile(`[\w.-]+`)
	placeholder = regexp.MustCompile(`^<[^<>]*>$`)
	timeName    = regexp.MustCompile(`time|delay|period`)
	hint        = regexp.MustCompile(`(?i)[;.,]? *(did you mean|maybe you).*|[. ]*$`)
	sectionName = regexp.MustCompile(`'[ps]\d+'`)
	removed     = regexp.MustCompile(`(?i)any ?more|no longer (supported|available)|(was|been) removed`)
	misplaced   = regexp.MustCompile(`not (allowed|supported|permitted|available) (in|because|on)|only (allowed|permitted|available|supported) (in|for)|has no \w+ capability|non-frontend`)
	unexpected  = regexp.MustCompile(`unexpected argument '(\d)'`)
)

// try probes each name of a group, and records the facts of those that are keywords.
func (s *surveyor) try(g group) error {
	var probes []*probe
	ask := func(header, line string) *probe {
		probes = append(probes, &probe{header: header, line: line})
		return probes[len(probes)-1]
	}
	unknown := ask(g.header, g.prefix+nonsense)
	delete(g.usages, "no")
	var trials []trial
	for _, name := range slices.Sorted(maps.Keys(g.usages)) {
		line := g.prefix + name
		t := trial{name: name, bare: ask(g.header, line)}
		if !g.actions {
			t.usage = remark.ReplaceAllString(strings.Join(g.usages[name], "\n"), "")
			t.junk, t.surplus = ask(g.header, line+" "+nonsense), ask(g.header, line+" 1 2 3 4 5 6")
			if strings.Contains(s.negation, strings.Fields(line)[0]) {
				t.negated = ask(g.header, "no "+line)
			}
			for _, value := range t.suggestedValues() {
				t.values = append(t.values, ask(g.header, line+" "+value))
			}
		}
		if g.placed {
			line, t.marks = s.doc.row(line)
			if strings.HasPrefix(t.usage, "<") {
				line += " 200"
			}
			for _, header := range proxyHeaders {
				t.places = append(t.places, ask(header, line))
			}
		}
		trials = append(trials, t)
	}
	if err := s.run(probes); err != nil {
		return err
	}
	if g.open {
		s.found.set(g.scope, "*", unknownFacts)
	} else if unknown.alert == "" {
		return fmt.Errorf("the binary does not refuse an unknown keyword in %q, so its answers mean nothing", g.scope)
	}
	for _, t := range trials {
		_, trusted := g.trusted[t.name]
		switch {
		case unknown.alert != "" && gist(t.bare.alert, t.name) == gist(unknown.alert, nonsense):
			if trusted {
				s.found.set(g.scope, t.name, unknownFacts)
			}
		case !removed.MatchString(t.bare.alert):
			s.found.set(g.scope, t.name, strings.TrimSpace(t.flags()+" "+t.pattern()))
		}
	}
	return nil
}

// row finds the first row of the keyword matrix that begins with a phrase. Without one, every section is marked.
func (m *manual) row(phrase string) (line, marks string) {
	if marks, ok := m.matrix[phrase]; ok {
		return phrase, marks
	}
	if _, family := families[phrase]; !family {
		for _, row := range slices.Sorted(maps.Keys(m.matrix)) {
			if strings.HasPrefix(row, phrase+" ") {
				return row, m.matrix[row]
			}
		}
	}
	return phrase, "XXXX"
}

// gist is an alert without what depends on the keyword.
func gist(alert, name string) string {
	alert = strings.ReplaceAll(hint.ReplaceAllString(alert, ""), "'"+name+"'", "'?'")
	return sectionName.ReplaceAllString(alert, "")
}

func (t trial) suggestedValues() []string {
	if match := choices.FindStringSubmatch(t.usage); match != nil {
		return choice.FindAllString(match[1], -1)
	}
	if placeholder.MatchString(t.usage) {
		return []string{"1", "100", "16384"}
	}
	return nil
}

func (t trial) flags() string {
	var flags []string
	if places := t.placement(); strings.Trim(places, "y") != "" {
		flags = append(flags, "in="+places)
	}
	if t.negated != nil && !strings.Contains(t.negated.alert, "negation") {
		flags = append(flags, "no")
	}
	if strings.Contains(t.bare.alert, "is experimental") {
		flags = append(flags, "experimental")
	}
	accepted := slices.DeleteFunc(append([]*probe{t.bare}, t.values...), func(p *probe) bool { return p.alert != "" })
	if len(accepted) > 0 && !slices.ContainsFunc(accepted, func(p *probe) bool { return !strings.Contains(p.warning, "deprecated") }) {
		flags = append(flags, "deprecated")
	}
	if flags == nil {
		return "-"
	}
	return strings.Join(flags, ",")
}

// placement has a letter for each of proxyHeaders: y where the keyword works, w where it is ignored, n where it is refused.
func (t trial) placement() string {
	var letters strings.Builder
	for i, p := range t.places {
		switch {
		case misplaced.MatchString(p.alert):
			letters.WriteByte('n')
		case strings.Contains(p.warning, "capability"), i > 1 && t.marks[i-1] == '-' && strings.Contains(p.warning, "ignored"):
			letters.WriteByte('w')
		default:
			letters.WriteByte('y')
		}
	}
	return letters.String()
}

// pattern describes the arguments as far as the manual and the binary agree on them.
func (t trial) pattern() string {
	if t.junk == nil || strings.Contains(t.bare.alert, "is experimental") {
		return "..."
	}
	most := -1
	if match := unexpected.FindStringSubmatch(t.surplus.alert); match != nil {
		most, _ = strconv.Atoi(match[1])
		most--
	}
	if most == 0 && t.usage == "" {
		return ""
	}
	first := t.firstArgument()
	switch {
	case t.usage == "" || t.bare.alert == "" && first == "<word>" && most != 1:
		return "..."
	case t.bare.alert == "":
		first = "[ " + first + " ]"
	}
	if most == 1 {
		return first
	}
	return first + " ..."
}

func (t trial) firstArgument() string {
	accepted := 0
	for _, p := range t.values {
		if p.alert == "" {
			accepted++
		}
	}
	switch {
	case t.junk.alert == "" || accepted == 0:
	case choices.MatchString(t.usage):
		if accepted == len(t.values) {
			return "( " + strings.Join(t.suggestedValues(), " | ") + " )"
		}
	case timeName.MatchString(t.usage) && strings.Contains(t.junk.alert, "unexpected character"):
		return "<time:any>"
	case t.usage == "<number>" || t.usage == "<size>":
		return "<number>"
	}
	return "<word>"
}
