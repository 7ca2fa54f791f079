package main

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Patterns for the manual's chapters, whose numbers differ between versions.
const (
	globalChapters = `^3\.\d\. (Process|Performance|Debugging|HTTPClient)`
	proxyChapters  = `sorted keywords reference`
	actionChapters = `sorted actions reference`
)

// sections lists every section but the proxies, with its chapters and the keywords that the manual leaves out.
var sections = []struct{ name, chapters, undocumented string }{
	{"global", globalChapters, "quick-exit anonkey h2-workaround-bogus-websocket-clients trace"},
	{"acme", `ACME`, ""},
	{"cache", `Cache section`, ""},
	{"crt-store", `Certificate Storage`, ""},
	{"fcgi-app", `Fcgi-app section`, ""},
	{"healthcheck", `Healthchecks`, ""},
	{"http-errors", `HTTP-errors`, ""},
	{"log-forward", `Log forwarding`, "option"},
	{"log-profile", `Log profiles`, ""},
	{"mailers", `Mailers`, ""},
	{"namespace_list", `^$`, "namespace"},
	{"peers", `Peers`, "log shards"},
	{"program", `Programs`, ""},
	{"resolvers", `resolvers section`, "resolution_pool_size"},
	{"ring", `Rings`, ""},
	{"traces", `Traces`, ""},
	{"userlist", `Userlists`, ""},
}

// families are the proxy keywords whose next word is a keyword too, with the words that the manual leaves out.
var families = map[string]string{
	"option": "forceclose http-use-htx", "timeout": "", "stats": "show-version", "tcp-request": "", "tcp-response": "",
	"http-check": "", "tcp-check": "",
}

var ruleSets = []string{
	"http-request", "http-response", "http-after-response", "quic-initial",
	"tcp-request connection", "tcp-request session", "tcp-request content", "tcp-response content",
}

// builtInActions are read by the rule sets' own parsers, or are missing from the dump.
const builtInActions = "accept reject close capture track-sc expect-proxy expect-netscaler-cip dgram-drop send-retry"

type surveyor struct {
	*prober
	doc   *manual
	dump  dump
	found facts
	// negation is the binary's complaint about a misplaced "no", which lists the keywords that take one.
	negation string
}

// survey finds the facts of a binary.
func survey(p *prober, doc *manual) (facts, error) {
	text, err := p.check("", "-dKall", "-q")
	if err != nil {
		return nil, err
	}
	s := &surveyor{prober: p, doc: doc, dump: parseDump(text), found: facts{}}
	if s.negation, err = p.check("global\nno " + nonsense + "\n"); err != nil {
		return nil, err
	}
	if len(s.dump["global"]) == 0 || len(doc.matrix) == 0 {
		return nil, errors.New("the binary gave no keyword dump, or the manual has no keyword matrix")
	}
	s.addSamples()
	for name := range s.dump.after("filter names", "") {
		s.found.set("proxy filter", name, unknownFacts)
	}
	return s.found, errors.Join(
		s.addSections(), s.addProxy(), s.addActions(),
		s.addWords("bind", "bind <addr> ", "bind :1 ", `Bind options`),
		s.addWords("server", "server <name> <addr> ", "server s 127.0.0.1:1 ", `Server and default-server options`),
	)
}

// addSamples adds, without facts, the fetches and converters that only another build of this version has.
func (s *surveyor) addSamples() {
	s.dump.addSamples(s.found)
	for scope, chapters := range map[string]string{"fetch": `^7\.3\.[2-9]`, "converter": `^7\.3\.1\.`} {
		for name := range s.doc.keywords(chapters, "") {
			if s.found[scope][name] == "" && s.found["acl"][name] == "" && optional.MatchString(name) {
				s.found.set(scope, name, "?")
			}
		}
	}
}

// optional matches the samples that depend on build options or on the TLS library.
var optional = regexp.MustCompile(`51d|wurfl|^da-|ssl|quic|jw[tk]|aes|x509|^[fb]c_|crypt|hmac|digest`)

// addWords adds the words of a bind or server line. The dump says which take a value, and probes what the value must be.
func (s *surveyor) addWords(scope, dumped, line, chapters string) error {
	usages := s.doc.keywords(chapters, "")
	delete(usages, "server")
	delete(usages, "default-server")
	for name, usage := range usages {
		if remark.ReplaceAllString(usage[0], "") == "" {
			s.found.set(scope, name, "-")
		} else {
			s.found.set(scope, name, "- [ <word> ]")
		}
	}
	words := s.dump.after("listen", dumped)
	maps.Copy(words, s.dump.after("listen", dumped+"ssl "))
	var probes []*probe
	var trials []trial
	ask := func(words ...string) *probe {
		probes = append(probes, &probe{header: listenHeader, line: line + strings.Join(words, " ")})
		return probes[len(probes)-1]
	}
	for _, name := range slices.Sorted(maps.Keys(words)) {
		if name == "ssl" || words[name] == "" {
			s.found.set(scope, name, "-")
			continue
		}
		t := trial{name: name, usage: remark.ReplaceAllString(strings.Join(usages[name], "\n"), ""), bare: ask(name), junk: ask(name, nonsense)}
		for _, value := range t.suggestedValues() {
			t.values = append(t.values, ask(name, value))
		}
		trials = append(trials, t)
	}
	err := s.run(probes)
	for _, t := range trials {
		switch {
		case removed.MatchString(t.bare.alert):
			delete(s.found[scope], t.name)
		case t.bare.alert == "":
			s.found.set(scope, t.name, t.flags()+" [ "+t.firstArgument()+" ]")
		default:
			s.found.set(scope, t.name, t.flags()+" "+t.firstArgument())
		}
	}
	return err
}

func (s *surveyor) addSections() error {
	probes := make([]*probe, len(sections))
	for i, section := range sections {
		probes[i] = &probe{header: listenHeader, line: section.name + " s"}
	}
	if err := s.run(probes); err != nil {
		return err
	}
	for _, name := range []string{"defaults", "frontend", "backend", "listen"} {
		s.found.set("section", name, "-")
	}
	for i, section := range sections {
		if strings.Contains(probes[i].alert, "unknown keyword") {
			continue
		}
		s.found.set("section", section.name, "-")
		g := group{scope: section.name, header: section.name + " s#", usages: s.doc.keywords(section.chapters, "")}
		switch section.name {
		case "global":
			g.header, g.trusted = "global", maps.Clone(g.usages)
		case "traces", "namespace_list":
			g.header, g.open = section.name, section.name == "namespace_list"
		}
		if strings.Contains(probes[i].alert, "experimental") {
			s.found.set("section", section.name, "experimental")
			g.header = "global\nexpose-experimental-directives\n" + g.header
		}
		g.add(slices.Collect(maps.Keys(s.dump.after(section.name, "")))...)
		g.add(strings.Fields(section.undocumented)...)
		delete(g.usages, section.name)
		if err := s.try(g); err != nil {
			return err
		}
	}
	return nil
}

func (s *surveyor) addProxy() error {
	errs := []error{s.try(s.proxyGroup("", "enabled"))}
	for family, undocumented := range families {
		errs = append(errs, s.try(s.proxyGroup(family+" ", undocumented)))
	}
	return errors.Join(errs...)
}

func (s *surveyor) proxyGroup(prefix, undocumented string) group {
	g := group{scope: strings.TrimSpace("proxy " + prefix), header: listenHeader, prefix: prefix, placed: true}
	g.usages = s.doc.keywords(proxyChapters, prefix)
	g.add(strings.Fields(undocumented)...)
	g.add(slices.Collect(maps.Keys(s.dump.after("listen", prefix)))...)
	for row := range s.doc.matrix {
		if rest, ok := strings.CutPrefix(row, prefix); ok {
			g.add(strings.Fields(rest)[0])
		}
	}
	return g
}

// addActions tries every action in every rule set.
func (s *surveyor) addActions() error {
	all := group{usages: s.doc.keywords(actionChapters, "")}
	all.add(strings.Fields(builtInActions)...)
	for _, set := range ruleSets {
		for name := range s.dump.after("listen", set+" ") {
			all.add(strings.TrimSuffix(name, "*"))
		}
	}
	var errs []error
	for _, set := range ruleSets {
		if s.found["proxy"][strings.Fields(set)[0]] == "" {
			continue
		}
		g := group{scope: "proxy " + set, header: listenHeader + "\nmode http", prefix: set + " ", usages: map[string][]string{}, actions: true}
		for name := range all.usages {
			g.add(numberedTracker.ReplaceAllString(name, "track-sc"))
		}
		errs = append(errs, s.try(g))
	}
	return errors.Join(errs...)
}

var numberedTracker = regexp.MustCompile(`^track-sc\d`)
