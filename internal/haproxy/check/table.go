package check

import (
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

var storedTypes = []string{
	"server_id", "server_key", "server_name", "gpt", "gpt0", "gpc", "gpc0", "gpc1", "gpc_rate", "gpc0_rate", "gpc1_rate",
	"conn_cnt", "conn_cur", "conn_rate", "sess_cnt", "sess_rate", "http_req_cnt", "http_req_rate", "http_err_cnt", "http_err_rate",
	"http_fail_cnt", "http_fail_rate", "bytes_in_cnt", "bytes_in_rate", "bytes_out_cnt", "bytes_out_rate", "glitch_cnt", "glitch_rate",
}

// readStored reads the data types of a stick-table, such as conn_cur,http_req_rate(10s).
func readStored(c *checker, _ *value) {
	w := c.take()
	for rest := w.Text; rest != "" && !c.failed; {
		offset := len(w.Text) - len(rest)
		name := rest
		if n := strings.IndexAny(rest, "(,"); n >= 0 {
			name = rest[:n]
		}
		at := c.tree.Within(w, offset, name)
		args, closed := "", true
		rest = rest[len(name):]
		hasArgs := strings.HasPrefix(rest, "(")
		if hasArgs {
			args, rest, closed = strings.Cut(rest[1:], ")")
		}
		_, rest, _ = strings.Cut(rest, ",")
		isRate, isArray := strings.HasSuffix(name, "_rate"), name == "gpt" || name == "gpc" || name == "gpc_rate"
		size, period := "", args
		if isArray {
			size, period, _ = strings.Cut(args, ",")
			period, _, _ = strings.Cut(period, ",")
		}
		switch {
		case !slices.Contains(storedTypes, name):
			c.suggest(at, name, storedTypes, "unknown stick-table data type %q", name)
		case !closed:
			c.errorf(at, `%q lacks its ")"`, name)
		case isArray && (syntax.Atoi(size) < 1 || syntax.Atoi(size) > 100):
			c.errorf(at, "%q needs a size from 1 to 100 in parentheses", name)
		case isRate && period == "":
			c.errorf(at, "%q needs a period in parentheses, such as 10s", name)
		case isRate:
			c.time(&word{Span: c.tree.Within(w, offset+len(name), period), Text: period}, "")
		case hasArgs && !isArray:
			c.errorf(at, "%q takes no arguments", name)
		}
		c.noteStored(name, at)
	}
}

// noteStored refuses an array, such as gpc, beside one of the single counters that it replaces.
func (c *checker) noteStored(name string, at span) {
	array := func(name string) string { return strings.Replace(strings.Replace(name, "0", "", 1), "1", "", 1) }
	for _, other := range c.stored {
		if other != name && (array(other) == name || array(name) == other) {
			c.errorf(at, "a table cannot store both %q and %q", other, name)
		}
	}
	if !slices.Contains(c.stored, name) {
		c.stored = append(c.stored, name)
	}
}

// keyType gives the sample type of the keys of the table that the line declares, or "?".
func (c *checker) keyType() string {
	switch name := c.valueOf("type"); {
	case c.unsure:
	case name == "ip" || name == "ipv4" || name == "ipv6":
		return "addr"
	case name == "integer":
		return "sint"
	}
	return "?"
}

// referByKey notes the table in which the line's expression is looked up. at stands for the proxy's own.
func (c *checker) referByKey(at span) {
	name := word{Span: at}
	if i := c.literalIndex("table"); i > 0 && i+1 < len(c.words) {
		name = c.words[i+1]
	}
	c.referAbout("table", name, c.expression)
}

// resolveTable takes an empty name for the table of the referring proxy.
func (c *checker) resolveTable(r *reference) {
	name := r.name.Text
	if name == "" && r.from != nil {
		name = r.from.name
	}
	hasTable := func(p *proxy) bool { return p.keyType != "" || p.vague }
	keys, found := c.sharedTables[name]
	if p := c.findProxy(name, hasTable); p != nil {
		keys, found = p.keyType, true
	}
	switch {
	case name == "":
	case found && !converts(r.about.Text, keys):
		c.errorf(r.about.Span, "a sample of type %s cannot be a key of the stick-table %q, whose type is %s", typeName(r.about.Text), name, typeName(keys))
	case found:
	case r.name.Text == "":
		c.errorf(r.name.Span, `this needs a "stick-table" in the %s %q, or the name of another table`, r.from.section, name)
	default:
		var candidates []string
		if c.errors < maxSuggestions {
			candidates = append(c.proxyNames(hasTable), sortedNames(c.sharedTables)...)
		}
		c.suggest(r.name.Span, name, candidates, "there is no stick-table %q", name)
	}
}
