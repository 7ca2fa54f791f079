package reload

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/sorting"
	"haplab/internal/render/plan"
)

// The options of an entry, each between spaces.
const (
	plainOptions  = " allow-0rtt no-alpn no-ca-names "
	valuedOptions = " alpn ca-file ca-verify-file ciphers ciphersuites client-sigalgs crl-file crt curves ecdhe issuer key npn ocsp" +
		" ocsp-update sctl sigalgs ssl-max-ver ssl-min-ver verify "
)

// A crtEntry is a line of a crt-list.
type crtEntry struct {
	cert    string
	options []plan.Keyword
	filters []string
	line    int
}

func (e *crtEntry) equals(other *crtEntry) bool {
	return other != nil && e.cert == other.cert && sameKeywords(e.options, other.options) && slices.Equal(e.filters, other.filters)
}

type crtList struct {
	entries []*crtEntry
	byCert  map[string]*crtEntry
}

// readCrtList gives nil for a list that HAPTIC would not take apart.
func readCrtList(text string) *crtList {
	list, number := &crtList{byCert: map[string]*crtEntry{}}, 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		e := readCrtEntry(line)
		if e == nil || list.byCert[e.cert] != nil {
			return nil
		}
		e.line, list.byCert[e.cert], list.entries = number, e, append(list.entries, e)
	}
	return list
}

func readCrtEntry(line string) *crtEntry {
	words := strings.Fields(line)
	e, rest, options := &crtEntry{cert: words[0]}, strings.Join(words[1:], " "), ""
	if strings.HasPrefix(rest, "[") {
		var closed bool
		if options, rest, closed = strings.Cut(rest[1:], "]"); !closed {
			return nil
		}
	}
	if strings.ContainsAny(line, `"'\#`) || strings.ContainsAny(e.cert+options+rest, "[]") {
		return nil
	}
	for words = strings.Fields(options); len(words) > 0; {
		length := 1
		if isListed(words[0], valuedOptions) && len(words) > 1 {
			length = 2
		} else if !isListed(words[0], plainOptions) {
			return nil
		}
		e.options, words = append(e.options, plan.Keyword{Name: words[0], Args: words[1:length]}), words[length:]
	}
	e.filters = strings.Fields(rest)
	return e
}

func (c *comparison) compareCrtLists() {
	for _, path := range c.newPaths {
		changed := c.differs(path)
		if c.new.Plan.Files[path].Kind != plan.CrtListFile || !changed && len(c.stored) == 0 {
			continue
		}
		was, is := readCrtList(c.old.Files[path]), readCrtList(c.new.Files[path])
		switch {
		case !c.loaded(path, plan.CrtListFile):
			c.reload(ReasonPlace{File: path, Line: 1}, "the crt-list %s is added", path)
		case was != nil && is != nil:
			if line, refusal := c.editCrtList(path, was, is); refusal != "" {
				c.reload(ReasonPlace{File: path, Line: line}, "in the crt-list %s, %s", path, refusal)
			}
		case changed:
			c.reload(c.firstChange(path), "the crt-list %s is changed, and cannot be taken apart: it has quotes, "+
				"a comment after an entry, a stray bracket, an unknown option or a repeated certificate", path)
		}
	}
	for _, path := range c.oldPaths {
		if _, kept := c.new.Files[path]; !kept && c.loaded(path, plan.CrtListFile) {
			c.reload(ReasonPlace{}, "the crt-list %s is removed", path)
		}
	}
}

func (c *comparison) editCrtList(path string, was, is *crtList) (line int, refusal string) {
	var ops []Op
	remove := func(cert string) {
		ops = append(ops, Op{Kind: "crtlist_del", Path: path, Cert: c.certificatePath(cert)})
	}
	// The running process looks entries up in the order in which it got them, and gets one again with its certificate.
	var untouched, renewed, added []string
	for _, e := range was.entries {
		switch now := is.byCert[e.cert]; {
		case now == nil && !isSafe(e.cert):
			return c.firstChange(path).Line, "the name of the removed " + e.cert + " " + unsafeWord
		case now == nil:
			remove(e.cert)
		case !e.equals(now):
		case c.stored[c.certificatePath(e.cert)] == "cert_set":
			renewed = append(renewed, e.cert)
		default:
			untouched = append(untouched, e.cert)
		}
	}
	sorting.Sort(renewed, func(a, b string) int { return strings.Compare(c.certificatePath(a), c.certificatePath(b)) })
	for _, e := range is.entries {
		if e.equals(was.byCert[e.cert]) {
			continue
		}
		if refusal = c.refuseCrtEntry(e); refusal != "" {
			return e.line, refusal
		}
		if was.byCert[e.cert] != nil {
			remove(e.cert)
		}
		ops = append(ops, Op{Kind: "crtlist_add", Path: path, Cert: e.cert, Options: e.options, SNIFilters: e.filters})
		added = append(added, e.cert)
	}
	if len(is.entries) > 0 && (len(was.entries) == 0 || !is.entries[0].equals(was.entries[0])) {
		return is.entries[0].line, "the first entry changes, which is the default certificate"
	}
	if line, refusal = c.refuseOrder(is.entries, slices.Concat(untouched, renewed, added)); refusal == "" {
		c.push(updateCrtLists, ops...)
	}
	return line, refusal
}

func (c *comparison) refuseCrtEntry(e *crtEntry) string {
	for _, k := range append([]plan.Keyword{{Name: "crt", Args: []string{e.cert}}}, e.options...) {
		if !isSafe(k.Args...) || !isSafe(e.filters...) {
			return "a word of the entry for " + e.cert + " " + unsafeWord
		}
		if !c.available(k) {
			return "HAProxy has not loaded " + k.Args[0]
		}
	}
	return ""
}

// refuseOrder looks for entries that compete for a name, and that the running process would try in another order than the file has.
func (c *comparison) refuseOrder(entries []*crtEntry, running []string) (line int, refusal string) {
	position := make(map[string]int, len(running))
	for i, cert := range running {
		position[cert] = i
	}
	// A CA file's users are put back in an order that nobody knows.
	shuffled := slices.Contains(slices.Collect(maps.Values(c.stored)), "ca_set")
	lastWith := map[string]*crtEntry{}
	for i, e := range entries {
		names := e.filters
		if i == 0 && len(names) > 0 {
			names = append(slices.Clip(names), "*")
		}
		for _, name := range names {
			name = strings.ToLower(name)
			earlier := lastWith[name]
			if name[0] != '!' && earlier != nil && earlier != e && (shuffled || position[earlier.cert] > position[e.cert]) {
				return earlier.line, fmt.Sprintf("%s and %s both serve %s, and only a reload keeps their order", earlier.cert, e.cert, name)
			}
			lastWith[name] = e
		}
	}
	// An entry is in order with all others when those before it fill exactly the positions before its own.
	latest := -1
	for i, e := range entries {
		inOrder := latest < i && position[e.cert] == i && (!shuffled || len(entries) == 1)
		if len(e.filters) == 0 && !inOrder {
			return e.line, e.cert + " has no SNI filter, so it may compete with any entry, and only a reload keeps their order"
		}
		latest = max(latest, position[e.cert])
	}
	return 0, ""
}
