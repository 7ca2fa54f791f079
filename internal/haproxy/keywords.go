package haproxy

import (
	_ "embed"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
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

// keyword is a word that begins a line or a part of one.
type keyword struct {
	name string
	// places has a letter for each placeIndex: y where it works, w where it is ignored, n where it is refused.
	// It is empty for a keyword that works in every section of its scope.
	places                              string
	negatable, experimental, deprecated bool
	// opens is set for the name of a section.
	opens bool
	args  pattern
	// next, if set, holds the keywords that follow this one.
	next *scope
}

// scope is the keywords that can stand at one place.
type scope struct {
	name  string
	words map[string]*keyword
	// rules marks a set of actions, and has the stages at which they run.
	rules stages
}

// sample is a fetch, a converter, or an ACL word, which is a fetch with a way of matching.
type sample struct {
	// opaque marks one of which only the name is known.
	opaque  bool
	stages  stages
	in, out string
	// required counts the parameters that must be given, and parameters has a letter for the type of each.
	required   int
	parameters string
	match      string
}

// table is the keywords of one version.
type table struct {
	scopes                    map[string]*scope
	bind, server              *scope
	fetches, converters, acls map[string]*sample
}

var tables [len(versions)]struct {
	once sync.Once
	table
}

func tableFor(version int) *table {
	t := &tables[version]
	t.once.Do(func() { t.load(versions[version]) })
	return &t.table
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

func (t *table) load(version Version) {
	t.scopes = map[string]*scope{}
	t.fetches, t.converters, t.acls = map[string]*sample{}, map[string]*sample{}, map[string]*sample{}
	aclWords := map[string]string{}
	for _, text := range []string{keywordsText, backportsText} {
		for scope, line := range entries(text) {
			name, rest, _ := strings.Cut(line, " ")
			span, facts, _ := strings.Cut(rest, " ")
			first, last, _ := strings.Cut(span, "-")
			switch {
			case string(version) < first || last < string(version):
			case scope == "fetch":
				addSample(t.fetches, name, facts)
			case scope == "converter":
				addSample(t.converters, name, facts)
			case scope == "acl":
				aclWords[name] = facts
			default:
				t.addKeyword(scope, name, facts)
			}
		}
	}
	for name, facts := range aclWords {
		fetch, match, _ := strings.Cut(facts, " ")
		acl := *t.fetches[fetch]
		acl.match = match
		t.acls[name] = &acl
	}
	t.addArguments()
	t.connect()
}

func addSample(samples map[string]*sample, name, facts string) {
	if samples[name] != nil {
		return
	}
	fields := strings.Fields(facts)
	if len(fields) < 3 {
		samples[name] = &sample{opaque: true, stages: ^stages(0), in: "any", out: "any"}
		return
	}
	// The first field is the stages of a fetch, or the input type of a converter.
	bits, _ := strconv.ParseUint(fields[0], 16, 32)
	samples[name] = &sample{stages: stages(bits), in: fields[0], out: fields[1], required: int(fields[2][0] - '0'), parameters: fields[2][1:]}
}

// targets gives the scopes for which a table's heading stands: "action" means every rule set.
func (t *table) targets(heading string) []*scope {
	var found []*scope
	for name, s := range t.scopes {
		if name == heading || heading == "action" && s.rules != 0 {
			found = append(found, s)
		}
	}
	return found
}

func (t *table) addKeyword(heading, name, facts string) {
	flags, args, _ := strings.Cut(facts, " ")
	k := &keyword{name: name, args: parsePattern(args, nil)}
	for flag := range strings.SplitSeq(flags, ",") {
		if places, ok := strings.CutPrefix(flag, "in="); ok {
			k.places = places
		}
		k.negatable = k.negatable || flag == "no"
		k.experimental = k.experimental || flag == "experimental"
		k.deprecated = k.deprecated || flag == "deprecated"
	}
	into := []*scope{t.scopes[heading]}
	if heading == "action" {
		into = t.targets(heading)
	} else if into[0] == nil {
		into[0] = &scope{name: heading, words: map[string]*keyword{}, rules: ruleStages(heading)}
		t.scopes[heading] = into[0]
	}
	for _, s := range into {
		if s.words[name] == nil {
			s.words[name] = k
		}
	}
}

// addArguments lays the patterns of arguments.txt over the generated ones.
func (t *table) addArguments() {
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
		args := parsePattern(text, definitions)
		for _, s := range t.targets(heading) {
			which := strings.SplitSeq(names, ",")
			if names == "*" {
				which = maps.Keys(s.words)
			}
			for name := range which {
				if k := s.words[name]; k != nil {
					k.args = args
				}
			}
		}
	}
}

// connect links keywords to the scopes that follow them, and lets every section's scope find the names of sections.
func (t *table) connect() {
	t.bind, t.server = t.scopes["bind"], t.scopes["server"]
	t.scopes[""] = &scope{words: map[string]*keyword{}}
	for name, s := range t.scopes {
		if i := strings.LastIndexByte(name, ' '); i > 0 {
			t.scopes[name[:i]].words[name[i+1:]].next = s
		}
	}
	sections := t.scopes["section"].words
	for _, k := range sections {
		k.opens = true
	}
	for name, s := range t.scopes {
		if name == "" || name == "proxy" || sections[name] != nil {
			maps.Copy(s.words, sections)
		}
	}
}

// find looks a word up. Arguments in parentheses, and the number of a tracker, are no part of a keyword.
func (s *scope) find(text string) *keyword {
	if k := s.words[text]; k != nil {
		return k
	}
	if strings.HasPrefix(text, "track-sc") {
		return s.words["track-sc"]
	}
	if i := strings.IndexByte(text, '('); i > 0 && s.takesParentheses() {
		return s.words[text[:i]]
	}
	return s.words["*"]
}

func (s *scope) takesParentheses() bool {
	return s.rules != 0 || s.name == "server" || s.name == "bind" || strings.HasSuffix(s.name, "-check")
}

func sortedNames[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

// availability says in which other versions something exists, as the end of a message. It is empty if in none.
func availability(version int, has func(*table) bool) string {
	for v := version + 1; v < len(versions); v++ {
		if has(tableFor(v)) {
			return "needs HAProxy " + string(versions[v]) + " or later"
		}
	}
	for v := version - 1; v >= 0; v-- {
		if has(tableFor(v)) {
			return "was removed after HAProxy " + string(versions[v])
		}
	}
	return ""
}
