package route

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"net/netip"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/syntax"
)

// patterns is the keys of a map, the lines of a pattern file, or the patterns on an ACL's line.
type patterns struct {
	router *Router
	// file is empty for patterns on a line.
	file, method  string
	folded, isMap bool
	// unread is the file's text until it is loaded.
	unread  string
	entries []entry
	// index has the first entry of each key, for the methods that HAProxy keeps in a tree.
	index    map[string]*entry
	networks map[netip.Prefix]*entry
	// doubt says why a search has no sure result, and gap why one that finds nothing has none.
	doubt, gap string
}

type entry struct {
	line       int
	key, value string
	// text is the key as it is compared. For the methods that compare numbers, low and high bound them.
	text      string
	low, high int64
	regex     *regex
}

// patternUse is a file, with the way in which it is read.
type patternUse struct {
	name, method  string
	folded, isMap bool
}

// minIndexed is the number of entries from which on an index is quicker than a scan.
const minIndexed = 8

func (r *Router) newPatterns(method string, folded bool) *patterns {
	return &patterns{router: r, method: method, folded: folded}
}

func (r *Router) patternFile(use patternUse) *patterns {
	if p := r.files[use]; p != nil {
		return p
	}
	p := r.newPatterns(use.method, use.folded)
	r.files[use] = p
	kind, name, found := strings.Cut(use.name, "@")
	if !found || !slices.Contains([]string{"virt", "opt", "file"}, kind) {
		kind, name = "file", use.name
	}
	file, exists := r.locator.Locate(name)
	p.file = cmp.Or(file.Name, use.name)
	switch {
	case kind == "virt" || kind == "opt" && !exists:
		p.doubt = fmt.Sprintf("%s is filled while HAProxy runs", use.name)
		return p
	case !file.Read:
		p.doubt = fmt.Sprintf("%s is not among the files", use.name)
	}
	p.unread, p.isMap = file.Content, use.isMap
	return p
}

// load reads the file's entries, when it is first searched.
func (p *patterns) load() {
	p.entries = make([]entry, 0, min(strings.Count(p.unread, "\n")+1, len(p.unread)/8))
	for number, line := range syntax.Entries(p.unread) {
		e := entry{line: number, key: line.Text}
		if end := strings.IndexAny(e.key, " \t"); end >= 0 && p.isMap {
			e.key, e.value = e.key[:end], trimBlanks(e.key[end:])
		}
		p.add(e)
	}
	p.unread = ""
}

// linePatterns reads the patterns of an ACL's line. For numbers, an operator such as "gt" holds for all after it.
// With methods, a standard method is never folded.
func (r *Router) linePatterns(method string, folded bool, line syntax.Line, words []syntax.Word, methods bool) *patterns {
	p := r.newPatterns(method, folded)
	operator := "eq"
	for _, w := range words {
		isNumeric := method == "int" || method == "len"
		if isNumeric && slices.Contains([]string{"eq", "ge", "gt", "le", "lt"}, w.Text) {
			operator = w.Text
			continue
		}
		if methods && folded && slices.Contains(standardMethods, upper(w.Text)) {
			p.doubt = "HAProxy does not fold the case of a standard method"
		}
		p.add(entry{line: int(line.Number), key: w.Text})
		if isNumeric && !strings.ContainsAny(w.Text, ":-") {
			p.entries[len(p.entries)-1].widen(operator)
		}
	}
	return p
}

func (e *entry) widen(operator string) {
	switch operator {
	case "ge":
		e.high = math.MaxInt64
	case "gt":
		e.low, e.high = e.low+1, math.MaxInt64
	case "le":
		e.low = math.MinInt64
	case "lt":
		e.low, e.high = math.MinInt64, e.high-1
	}
}

func (p *patterns) add(e entry) {
	e.text = e.key
	if p.folded {
		e.text = lower(e.key)
	}
	switch p.method {
	case "int", "len":
		e.low, e.high = parseRange(e.key)
	case "reg":
		e.regex = p.router.regex(e.key, p.folded)
	case "dir", "dom":
		e.text = strings.Trim(e.text, delimiters[p.method])
	case "bin":
		data, _ := hex.DecodeString(e.key)
		e.text = string(data)
	case "ip":
		if _, ok := parseNetwork(e.key); !ok {
			p.gap = fmt.Sprintf("%q is a name or an unusual network", syntax.Clip(e.key))
		}
	}
	p.entries = append(p.entries, e)
}

var delimiters = map[string]string{"dir": "/?", "dom": "/?.:"}

// parseRange reads "5", "1:9", "1:" or ":9". A hyphen is a colon, so there are no negative numbers.
func parseRange(text string) (low, high int64) {
	i := strings.IndexAny(text, ":-")
	if i < 0 {
		return leadingInteger(text), leadingInteger(text)
	}
	low, high = math.MinInt64, math.MaxInt64
	if i > 0 {
		low = leadingInteger(text[:i])
	}
	if i < len(text)-1 {
		high = leadingInteger(text[i+1:])
	}
	return low, high
}

// parseNetwork reads an address, with a number of bits or a mask after a slash.
func parseNetwork(text string) (netip.Prefix, bool) {
	host, mask, masked := strings.Cut(text, "/")
	ip := parseHost(host)
	length := ip.BitLen()
	if dotted, err := netip.ParseAddr(mask); err == nil {
		ones := new(big.Int).SetBytes(dotted.AsSlice())
		length = dotted.BitLen() - int(ones.TrailingZeroBits())
		if ones.Sign() == 0 {
			length = 0
		} else if ones.Add(ones, new(big.Int).Lsh(big.NewInt(1), ones.TrailingZeroBits())).BitLen() <= dotted.BitLen() {
			return netip.Prefix{}, false
		}
	} else if masked {
		length = int(syntax.Atoi(mask))
	}
	network, err := ip.Prefix(length)
	return network, err == nil && ip.IsValid()
}

// takes gives the type that a sample must have.
func (p *patterns) takes() kind {
	switch p.method {
	case "int":
		return integer
	case "ip":
		return address
	case "bin":
		return binary
	}
	return str
}

// search is find, and records the search of a file.
func (t *trace) search(p *patterns, v value) (found *entry, doubt string) {
	if p.file != "" && slices.Contains(t.changedFiles, p.file) {
		return nil, fmt.Sprintf("a rule has changed %s", p.file)
	}
	found, doubt = p.find(t, v)
	if t.muted || doubt != "" {
		return found, doubt
	}
	if found == nil && p.takes() == str {
		t.noteMiss(p, v.text)
	}
	if p.file != "" {
		lookup := Lookup{Place: diag.Place{File: p.file}, Key: v.shown()}
		if found != nil {
			lookup.Line, lookup.Entry, lookup.Value = found.line, found.key, found.value
		}
		t.step.Lookups = append(t.step.Lookups, lookup)
	}
	return found, ""
}

// find gives the entry that HAProxy would: the longest for an address, or for a beginning whose case counts, else the first.
func (p *patterns) find(t *trace, v value) (found *entry, doubt string) {
	if p.unread != "" {
		p.load()
	}
	text := v.text
	if p.folded && p.method != "reg" && p.method != "bin" {
		text = lower(text)
	}
	switch {
	case p.doubt != "":
		return nil, p.doubt
	case p.method == "ip":
		found = p.findNetwork(v.ip)
	case p.method == "str" && len(p.entries) >= minIndexed:
		found = p.indexed()[text]
	case p.method == "beg" && !p.folded && len(p.entries) > 1:
		t.work.spent += len(text)
		for end := len(text); end >= 0 && found == nil; end-- {
			found = p.indexed()[text[:end]]
		}
	default:
		return p.scan(t, v.number, text)
	}
	if found == nil {
		return nil, p.gap
	}
	return found, ""
}

func (p *patterns) indexed() map[string]*entry {
	if p.index == nil {
		p.index = make(map[string]*entry, len(p.entries))
		for i := len(p.entries) - 1; i >= 0; i-- {
			p.index[p.entries[i].text] = &p.entries[i]
		}
	}
	return p.index
}

// findNetwork tries an address in its own family first, then in the other.
func (p *patterns) findNetwork(ip netip.Addr) *entry {
	if p.networks == nil {
		p.networks = map[netip.Prefix]*entry{}
		for i := len(p.entries) - 1; i >= 0; i-- {
			if network, ok := parseNetwork(p.entries[i].key); ok {
				p.networks[network] = &p.entries[i]
			}
		}
	}
	other := embeddedIPv4(ip)
	if ip.Is4() {
		other = netip.AddrFrom16(ip.As16())
	}
	for _, candidate := range []netip.Addr{ip, other} {
		for length := candidate.BitLen(); length >= 0; length-- {
			if network, _ := candidate.Prefix(length); p.networks[network] != nil {
				return p.networks[network]
			}
		}
	}
	return nil
}

// scan gives the first entry that matches. One that cannot be tried leaves open which that is, unless any will do.
func (p *patterns) scan(t *trace, number int64, text string) (found *entry, doubt string) {
	t.work.spent += len(p.entries) * (1 + len(text)/256)
	if p.method == "len" {
		number = int64(len(text))
	}
	for i := range p.entries {
		e := &p.entries[i]
		var matches bool
		switch p.method {
		case "int", "len":
			// A length is unsigned, so that "lt 0" holds for all.
			matches = e.low <= number && (number <= e.high || e.high < 0 && p.method == "len")
		case "str", "bin":
			matches = text == e.text
		case "beg":
			matches = strings.HasPrefix(text, e.text)
		case "end":
			matches = strings.HasSuffix(text, e.text)
		case "sub":
			matches = strings.Contains(text, e.text)
		case "dir", "dom":
			matches = hasWord(text, e.text, delimiters[p.method])
			if e.text == "" && (text == "" || strings.IndexByte(delimiters[p.method], text[len(text)-1]) >= 0) {
				doubt = cmp.Or(doubt, fmt.Sprintf("for the pattern %q, HAProxy looks at whatever follows the text in memory", syntax.Clip(e.key)))
			}
		case "reg":
			groups, why := e.regex.match(t, text)
			matches, doubt = groups != nil, cmp.Or(doubt, why)
		default:
			return nil, fmt.Sprintf("%q is no way of matching", syntax.Clip(p.method))
		}
		if matches && (doubt == "" || e.value == "") {
			return e, ""
		}
		if matches {
			break
		}
	}
	return nil, doubt
}

// hasWord reports whether a word stands in a text with a delimiter, or an end, on each side.
func hasWord(text, word, delimiters string) bool {
	isBoundary := func(i int) bool { return i < 0 || i >= len(text) || strings.IndexByte(delimiters, text[i]) >= 0 }
	for i := 0; word != "" && i+len(word) <= len(text); i++ {
		if isBoundary(i-1) && strings.HasPrefix(text[i:], word) && isBoundary(i+len(word)) {
			return true
		}
	}
	return false
}

// matchPartly tells what it can of an unknown value from its least number or its first bytes. Otherwise it gives the value.
func (p *patterns) matchPartly(v value) value {
	differs := func(e entry) bool {
		return !strings.HasPrefix(e.text, v.prefix) && !strings.HasPrefix(v.prefix, e.text)
	}
	switch {
	case p.method == "int" && v.number > 0:
		if slices.ContainsFunc(p.entries, func(e entry) bool { return e.low <= v.number && e.high == math.MaxInt64 }) {
			return yes
		}
	case !p.folded && (p.method == "bin" || p.method == "str" || p.method == "beg"):
		if v.prefix != "" && !slices.ContainsFunc(p.entries, func(e entry) bool { return !differs(e) }) {
			return no
		}
	}
	return unknownValue(v.text)
}
