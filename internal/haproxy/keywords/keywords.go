// Package keywords has what each version of HAProxy knows: keywords with their arguments, fetches and converters.
// tools/haproxygen writes keywords.txt from real binaries.
package keywords

import (
	_ "embed"
	"iter"
	"maps"
	"strconv"
	"strings"
	"sync"

	"haplab/internal/haproxy"
)

// keywords.txt has a "[scope]" line for each place where a keyword can stand, then "name first-last facts" lines, which
// hold from the first version to the last. The scope of the words after a keyword is named by both: "proxy timeout".
// The facts are:
//
//	for a fetch      the stages at which it works (hexadecimal bits), its type, its parameters; or "?" when unknown
//	for a converter  its input type, its output type, its parameters; or "?"
//	for an ACL word  its fetch and its way of matching
//	otherwise        flags separated by commas, or "-"; then the pattern of its arguments
var (
	//go:embed keywords.txt
	keywordsText string
	//go:embed backports.txt
	backportsText string
	//go:embed arguments.txt
	argumentsText string
)

// Keyword is a word that begins a line or a part of one.
type Keyword struct {
	Name string
	// Places has a letter each for an anonymous defaults section, a named one, a frontend, a listen section and a backend:
	// y where it works, w where it is ignored, n where it is refused. It is empty for a keyword that works in all.
	Places                              string
	Negatable, Experimental, Deprecated bool
	// Opens is set for the name of a section.
	Opens bool
	Args  Pattern
	// Next, if set, holds the keywords that follow this one.
	Next *Scope
}

// Scope is the keywords that can stand at one place.
type Scope struct {
	Name  string
	Words map[string]*Keyword
	// Rules marks a set of actions, and has the stages at which they run.
	Rules Stages
}

// Sample is a fetch, a converter, or an ACL word, which is a fetch with a way of matching.
type Sample struct {
	// Opaque marks one of which only the name is known.
	Opaque  bool
	Stages  Stages
	In, Out string
	// Required counts the parameters that must be given, and Parameters has a letter for the type of each.
	Required   int
	Parameters string
	// Fetch and Match are set for an ACL word.
	Fetch, Match string
	// Args, if set, has a part for each argument of which more is known than its type.
	Args Pattern
}

// Table is the keywords of one version.
type Table struct {
	Scopes                    map[string]*Scope
	Bind, Server              *Scope
	Fetches, Converters, ACLs map[string]*Sample
	// Calls has the arguments in parentheses of actions and of other keywords.
	Calls map[string]Pattern
}

var (
	versions = haproxy.Versions()
	tables   = make([]struct {
		once sync.Once
		Table
	}, len(versions))
)

// For gives the table of a version, which is read on first use. It must not be changed.
func For(version haproxy.Version) *Table {
	t := &tables[version.Index()]
	t.once.Do(func() { t.load(versions[version.Index()]) })
	return &t.Table
}

// entries yields the scope and the text of each line of a table.
func entries(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		scope := ""
		for line := range strings.SplitSeq(text, "\n") {
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				scope = line[1 : len(line)-1]
			case !yield(scope, line):
				return
			}
		}
	}
}

func (t *Table) load(version haproxy.Version) {
	t.Scopes = map[string]*Scope{}
	t.Fetches, t.Converters, t.ACLs = map[string]*Sample{}, map[string]*Sample{}, map[string]*Sample{}
	aclWords := map[string]string{}
	for _, text := range []string{keywordsText, backportsText} {
		for scope, line := range entries(text) {
			name, rest, _ := strings.Cut(line, " ")
			span, facts, _ := strings.Cut(rest, " ")
			first, last, _ := strings.Cut(span, "-")
			switch {
			case string(version) < first || last < string(version):
			case scope == "fetch":
				addSample(t.Fetches, name, facts)
			case scope == "converter":
				addSample(t.Converters, name, facts)
			case scope == "acl":
				aclWords[name] = facts
			default:
				t.addKeyword(scope, name, facts)
			}
		}
	}
	t.addArguments(version)
	for name, facts := range aclWords {
		fetch, match, _ := strings.Cut(facts, " ")
		acl := *t.Fetches[fetch]
		acl.Fetch, acl.Match = fetch, match
		t.ACLs[name] = &acl
	}
	t.connect()
}

func addSample(samples map[string]*Sample, name, facts string) {
	if samples[name] != nil {
		return
	}
	fields := strings.Fields(facts)
	if len(fields) < 3 {
		samples[name] = &Sample{Opaque: true, Stages: AllStages, In: "any", Out: "any"}
		return
	}
	// The first field is the stages of a fetch, or the input type of a converter.
	bits, _ := strconv.ParseUint(fields[0], 16, 32)
	samples[name] = &Sample{Stages: Stages(bits), In: fields[0], Out: fields[1], Required: int(fields[2][0] - '0'), Parameters: fields[2][1:]}
}

// targets gives the scopes for which a table's heading stands: "action" means every rule set.
func (t *Table) targets(heading string) []*Scope {
	var found []*Scope
	for name, s := range t.Scopes {
		if name == heading || heading == "action" && s.Rules != 0 {
			found = append(found, s)
		}
	}
	return found
}

func (t *Table) addKeyword(heading, name, facts string) {
	flags, args, _ := strings.Cut(facts, " ")
	k := &Keyword{Name: name, Args: parsePattern(args, nil)}
	for flag := range strings.SplitSeq(flags, ",") {
		if places, ok := strings.CutPrefix(flag, "in="); ok {
			k.Places = places
		}
		k.Negatable = k.Negatable || flag == "no"
		k.Experimental = k.Experimental || flag == "experimental"
		k.Deprecated = k.Deprecated || flag == "deprecated"
	}
	into := []*Scope{t.Scopes[heading]}
	if heading == "action" {
		into = t.targets(heading)
	} else if into[0] == nil {
		into[0] = &Scope{Name: heading, Words: map[string]*Keyword{}, Rules: ruleStages(heading)}
		t.Scopes[heading] = into[0]
	}
	for _, s := range into {
		if s.Words[name] == nil {
			s.Words[name] = k
		}
	}
}

// addArguments lays the patterns of arguments.txt over the generated ones.
func (t *Table) addArguments(version haproxy.Version) {
	t.Calls = map[string]Pattern{}
	definitions := map[string]string{}
	for _, line := range entries(argumentsText) {
		if name, text, ok := strings.Cut(line, " = "); ok {
			definitions[name] = text
		}
	}
	for heading, line := range entries(argumentsText) {
		if line[0] == '$' {
			continue
		}
		names, text, _ := strings.Cut(line, " ")
		names, since, _ := strings.Cut(names, "@")
		if since > string(version) {
			continue
		}
		args := parsePattern(text, definitions)
		t.addCalls(heading, names, args)
		for _, s := range t.targets(heading) {
			which := strings.SplitSeq(names, ",")
			if names == "*" {
				which = maps.Keys(s.Words)
			}
			for name := range which {
				if k := s.Words[name]; k != nil {
					k.Args = args
				}
			}
		}
	}
}

// addCalls takes a line of arguments.txt if it is about arguments in parentheses.
func (t *Table) addCalls(heading, names string, args Pattern) {
	for name := range strings.SplitSeq(names, ",") {
		switch {
		case heading == "call":
			t.Calls[name] = args
		case heading == "fetch" && t.Fetches[name] != nil:
			t.Fetches[name].Args = args
		case heading == "converter" && t.Converters[name] != nil:
			t.Converters[name].Args = args
		}
	}
}

// connect links keywords to the scopes that follow them, and lets every section's scope find the names of sections.
func (t *Table) connect() {
	t.Bind, t.Server = t.Scopes["bind"], t.Scopes["server"]
	t.Scopes[""] = &Scope{Words: map[string]*Keyword{}}
	for name, s := range t.Scopes {
		if i := strings.LastIndexByte(name, ' '); i > 0 {
			t.Scopes[name[:i]].Words[name[i+1:]].Next = s
		}
	}
	sections := t.Scopes["section"].Words
	for _, k := range sections {
		k.Opens = true
	}
	for name, s := range t.Scopes {
		if name == "" || name == "proxy" || sections[name] != nil {
			maps.Copy(s.Words, sections)
		}
	}
}

// Find looks a word up. Arguments in parentheses, and the number of a tracker, are no part of a keyword.
func (s *Scope) Find(text string) *Keyword {
	if k := s.Words[text]; k != nil {
		return k
	}
	if strings.HasPrefix(text, "track-sc") {
		return s.Words["track-sc"]
	}
	if i := strings.IndexByte(text, '('); i > 0 && s.takesParentheses() {
		return s.Words[text[:i]]
	}
	return s.Words["*"]
}

func (s *Scope) takesParentheses() bool {
	return s.Rules != 0 || s.Name == "server" || s.Name == "bind" || strings.HasSuffix(s.Name, "-check")
}

// Has reports whether a scope has a keyword.
func (t *Table) Has(scope, text string) bool {
	s := t.Scopes[scope]
	return s != nil && s.Find(text) != nil
}

// Availability says in which other versions something exists, as the end of a message. It is empty if in none.
func Availability(version haproxy.Version, has func(*Table) bool) string {
	for _, v := range versions[version.Index()+1:] {
		if has(For(v)) {
			return "needs HAProxy " + string(v) + " or later"
		}
	}
	for i := version.Index() - 1; i >= 0; i-- {
		if has(For(versions[i])) {
			return "was removed after HAProxy " + string(versions[i])
		}
	}
	return ""
}
