package check

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

const digits = "0123456789"

// reader gives the function that checks a kind of value, and a noun for what is missing when the line has ended.
// The noun is empty for a reader that needs no word.
func reader(kind string) (string, func(*checker, *value)) {
	if noun, read := scalarReader(kind); read != nil {
		return noun, read
	}
	return phraseReader(kind)
}

// detailedNoun makes a reader's noun more exact where the value's detail allows.
func detailedNoun(noun string, v *value) string {
	switch {
	case v.Kind == "word" && v.Detail != "":
		return withArticle(strings.ReplaceAll(v.Detail, "_", " "))
	case v.Kind == "name" || v.Kind == "target":
		return "the name of " + withArticle(v.Detail)
	}
	return noun
}

// scalarReader knows the kinds that are one word, judged by itself.
func scalarReader(kind string) (string, func(*checker, *value)) {
	switch kind {
	case "word":
		return "a value", func(c *checker, _ *value) { c.next++ }
	case "new-name":
		return "a name", func(c *checker, v *value) { c.checkName(c.take(), strings.ReplaceAll(v.Detail, "_", " ")) }
	case "number":
		return "a number", readNumber
	case "atoi":
		return "a number", readBounded
	case "size":
		return "a size", readSize
	case "time":
		return "a time, such as 30s", func(c *checker, v *value) { c.time(c.take(), v.Detail) }
	case "address":
		return "an address", readAddress
	case "network":
		return "a network", readNetwork
	case "groups":
		return "a list of groups", readGroups
	case "log-target":
		return "a log target", readLogTarget
	case "init-addr":
		return "a list of methods", readInitAddr
	case "error-status":
		return "a status code", readErrorStatus
	case "statuses":
		return "a status code", readStatuses
	case "stored":
		return "a data type", readStored
	case "service":
		return "the name of a service", readService
	case "regex":
		return "a regular expression", func(c *checker, _ *value) { w := c.take(); c.regex(w.Text, w.Span) }
	case "variable":
		return "a variable", func(c *checker, _ *value) { w := c.take(); c.variable(w.Text, w.Span) }
	case "format":
		return "a value", func(c *checker, _ *value) { c.format(c.take()) }
	}
	return "", nil
}

// phraseReader knows the kinds that take several words or none, or that refer to something else.
func phraseReader(kind string) (string, func(*checker, *value)) {
	switch kind {
	case "name":
		return "a name", func(c *checker, v *value) { c.refer(v.Detail, *c.take()) }
	case "target":
		return "a name", readTarget
	case "file":
		return "a file name", func(c *checker, v *value) { c.fileArgument(*c.take(), v.Detail) }
	case "expression":
		return "a sample expression", readExpression
	case "time-or-expression":
		return "a time or a sample expression", readTimeOrExpression
	case "acl":
		return "a criterion", func(c *checker, _ *value) { c.aclWords() }
	case "condition":
		return `"if" or "unless" and a condition`, func(c *checker, _ *value) { c.condition() }
	case "bind-words":
		return "", func(c *checker, _ *value) { c.bindWords() }
	case "server-words":
		return "", func(c *checker, _ *value) { c.serverWords() }
	case "reply":
		return "", func(c *checker, _ *value) { c.reply() }
	case "call":
		return "", readCall
	case "needs":
		return "", readNeeds
	case "one-of":
		return "", func(c *checker, v *value) {
			if c.countLiterals(v.Details...) > 1 {
				c.errorf(c.subjectSpan(), "%q takes only one of %s", c.subject(), alternatives(v.Details))
			}
		}
	case "end":
		// From the version in the detail on, no further word is allowed.
		return "", func(c *checker, v *value) {
			if c.more() && c.atLeast(haproxy.Version(v.Detail)) {
				c.unexpected(nil)
			}
		}
	}
	return "", nil
}

func afterDigits(text string) string {
	for text != "" && syntax.IsDigit(text[0]) {
		text = text[1:]
	}
	return text
}

func readNumber(c *checker, _ *value) {
	if w := c.take(); !syntax.IsDigit(w.Text[0]) && w.Text[0] != '-' && w.Text[0] != '+' {
		c.errorf(w.Span, "%q expects a number, not %q", c.subject(), w.Text)
	}
}

// readBounded reads <atoi:low:high>, where high may be left out.
func readBounded(c *checker, v *value) {
	w := c.take()
	switch n := syntax.Atoi(w.Text); {
	case n > math.MaxInt32 && len(v.Details) == 1:
	case len(v.Details) == 1 && n < syntax.Atoi(v.Details[0]):
		c.errorf(w.Span, "%q expects a number from %s up, not %q", c.subject(), v.Details[0], w.Text)
	case len(v.Details) == 2 && (n < syntax.Atoi(v.Details[0]) || n > syntax.Atoi(v.Details[1])):
		c.errorf(w.Span, "%q expects a number from %s to %s, not %q", c.subject(), v.Details[0], v.Details[1], w.Text)
	}
}

func readSize(c *checker, _ *value) {
	w := c.take()
	if unit := afterDigits(w.Text); len(unit) > 1 || strings.Trim(unit, "kKmMgG") != "" {
		c.errorf(w.Span, "%q is not a size: write a whole number, with k, m or g after it or not", w.Text)
	}
}

// time checks a time. Its default unit is milliseconds, unless the detail is "seconds" or "any".
func (c *checker) time(w *word, detail string) {
	unit := afterDigits(w.Text)
	microseconds, length := int64(0), 1
	switch {
	case len(unit) == len(w.Text):
	case unit == "":
		microseconds, length = 1e3, 0
	case strings.HasPrefix(unit, "us"):
		microseconds, length = 1, 2
	case strings.HasPrefix(unit, "ms"):
		microseconds, length = 1e3, 2
	default:
		if i := strings.IndexByte("smhd", unit[0]); i >= 0 {
			microseconds = [...]int64{1e6, 60e6, 3600e6, 86400e6}[i]
		}
	}
	n := syntax.Atoi(w.Text)
	switch {
	case microseconds == 0:
		c.errorf(w.Span, "%q is not a time: write a whole number with us, ms, s, m, h or d after it", w.Text)
	case detail != "any" && detail != "seconds" && n > math.MaxInt32*1000/microseconds:
		c.errorf(w.Span, "the time %q is longer than HAProxy's limit of about 24 days", w.Text)
	case detail == "positive" && n == 0:
		c.errorf(w.Span, "%q needs a time above zero", c.subject())
	case len(unit) > length:
		c.warnf(w.Span, "the time %q is read as %q", w.Text, w.Text[:len(w.Text)-len(unit)+length])
	}
}

func readAddress(c *checker, v *value) {
	w := c.take()
	if v.Detail != "bind" {
		c.portless = c.address(w.Text, w.Span, v.Detail)
		return
	}
	for address := range c.items(w) {
		c.address(address.Text, address.Span, v.Detail)
	}
}

// items yields the parts of a word between its commas, until the line has an error. Empty parts are left out.
func (c *checker) items(w *word) iter.Seq[word] {
	return func(yield func(word) bool) {
		offset := 0
		for text := range strings.SplitSeq(w.Text, ",") {
			if c.failed || text != "" && !yield(word{Span: c.tree.Within(w, offset, text), Text: text}) {
				return
			}
			offset += len(text) + 1
		}
	}
}

func readNetwork(c *checker, _ *value) {
	w := c.take()
	c.network(w.Text, w.Span)
}

func readGroups(c *checker, _ *value) {
	for group := range c.items(c.take()) {
		c.refer("group", group)
	}
}

func readLogTarget(c *checker, _ *value) {
	w := c.take()
	switch kind, name, _ := strings.Cut(w.Text, "@"); {
	case kind == "ring", kind == "backend" && c.atLeast("3.0"):
		c.refer(kind, word{Span: c.tree.Within(w, len(kind), name), Text: name})
	case !c.more():
		c.suggest(w.Span, w.Text, []string{"global"}, "%q needs a facility, such as local0, after %q", c.subject(), w.Text)
	default:
		c.address(w.Text, w.Span, "log")
	}
}

func readInitAddr(c *checker, _ *value) {
	methods := []string{"last", "libc", "none"}
	for item := range c.items(c.take()) {
		if method := item.Text; method != "*" && !slices.Contains(methods, method) && !isIPv4(method) && !isIPv6(strings.Trim(method, "[]")) {
			c.suggest(item.Span, method, methods, `"init-addr" expects "last", "libc", "none" or an IP address, not %q`, method)
		}
	}
}

func readErrorStatus(c *checker, _ *value) {
	const known = "200 400 401 403 404 405 407 408 410 413 414 421 422 425 429 431 500 501 502 503 504"
	w := c.take()
	if n := syntax.Atoi(w.Text); n < 100 || n > 999 || !strings.Contains(known, strconv.FormatInt(n, 10)) {
		c.errorf(w.Span, "HAProxy has no error page for the status %q, only for %s", w.Text, known)
	}
}

func readStatuses(c *checker, _ *value) {
	if w := c.take(); strings.Trim(w.Text, digits+",-") != "" {
		c.errorf(w.Span, "%q is not a list of status codes, such as 200,300-399", w.Text)
	}
}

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
		period, closed := "", true
		if rest = rest[len(name):]; strings.HasPrefix(rest, "(") {
			period, rest, closed = strings.Cut(rest[1:], ")")
		}
		_, rest, _ = strings.Cut(rest, ",")
		switch isRate := strings.HasSuffix(name, "_rate"); {
		case !slices.Contains(storedTypes, name):
			c.suggest(at, name, storedTypes, "unknown stick-table data type %q", name)
		case !closed:
			c.errorf(at, `%q lacks its ")"`, name)
		case isRate && period == "":
			c.errorf(at, "%q needs a period, as in %s(10s)", name, name)
		case isRate && name != "gpc_rate":
			c.time(&word{Span: c.tree.Within(w, offset, period), Text: period}, "")
		}
	}
}

func readService(c *checker, _ *value) {
	const builtIn = "prometheus-exporter"
	if w := c.take(); c.isLua(w.Text) {
		c.skipToCondition()
	} else if w.Text != builtIn {
		c.suggest(w.Span, w.Text, []string{builtIn}, "unknown service %q", w.Text)
	}
}

// readTarget reads the backend or server of a switching rule, which is a name or a log-format string.
func readTarget(c *checker, v *value) {
	w, p := c.take(), c.proxy
	switch {
	case p.disabled:
	case strings.IndexByte(w.Text, '%') >= 0:
		at := c.stages
		c.stages = keywords.RequestHeaders
		c.format(w)
		c.stages = at
	case v.Detail == "backend":
		c.refer("route", *w)
	default:
		c.refer("server", *w)
	}
}

// readExpression reads <expression>. With "here" the fetch must have a value at the line's stage, and with "word" the
// expression is one word.
func readExpression(c *checker, v *value) {
	c.expressionWords(v.Detail == "word", v.Detail == "here")
}

func readTimeOrExpression(c *checker, _ *value) {
	if syntax.IsDigit(c.peek().Text[0]) {
		c.time(c.take(), "")
	} else {
		c.expressionWords(false, false)
	}
}

// readCall checks the parentheses of the keyword just read, as in set-var(txn.name).
func readCall(c *checker, v *value) {
	w := &c.words[c.last]
	name, args, _ := strings.Cut(w.Text, "(")
	args, closed := strings.CutSuffix(args, ")")
	if v.Detail != "variable" {
		if args == "" && !closed {
			c.errorf(w.Span, "%q needs an argument in parentheses", name)
		}
		return
	}
	if !closed {
		c.errorf(w.Span, "%q needs a variable in parentheses, as in %s(txn.name)", name, name)
	}
	variable, _, _ := strings.Cut(args, ",")
	c.variable(variable, c.tree.Within(w, len(name), variable))
}

// readNeeds requires one of some words among those that the pattern has matched.
func readNeeds(c *checker, v *value) {
	switch {
	case c.countLiterals(v.Details...) > 0:
	case c.more() && !syntax.BeginsCondition(c.peek().Text):
		c.unexpected(nil)
	default:
		c.errorf(c.subjectSpan(), "%q needs %s", c.subject(), alternatives(v.Details))
	}
}
