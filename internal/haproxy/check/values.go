package check

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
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
	if noun, read := phraseReader(kind); read != nil {
		return noun, read
	}
	if read := constraintReader(kind); read != nil {
		return "", read
	}
	return argumentReader(kind)
}

// detailedNoun makes a reader's noun more exact where the value's detail allows.
func detailedNoun(noun string, v *value) string {
	switch {
	case v.Kind == "word" && v.Detail != "":
		return withArticle(strings.ReplaceAll(v.Detail, "_", " "))
	case v.Kind == "form":
		return keywords.Forms()[v.Detail].Noun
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
	case "atoi", "int":
		return "a number", readBounded
	case "guid":
		return "a name", func(c *checker, _ *value) {
			if w := c.take(); len(w.Text) > 127 {
				c.errorf(w.Span, "a guid has at most 127 characters, and this one has %d", len(w.Text))
			} else {
				c.checkName(w, "guid")
			}
		}
	case "form":
		return "a value", readForm
	case "list":
		return "a list of values", readList
	case "not":
		return "a value", readNot
	case "range":
		return "a number of servers", readRange
	case "log-sample":
		return "ranges and a size", readLogSample
	case "networks":
		return "a list of networks", readNetworks
	case "size":
		return "a size", readSize
	case "time":
		return "a time, such as 30s", func(c *checker, v *value) { c.time(c.take(), v.Detail) }
	case "address":
		return "an address", readAddress
	case "host":
		return "an address", func(c *checker, _ *value) { w := c.take(); c.host(w.Text, w.Span, "") }
	case "network":
		return "a network", readNetwork
	case "members":
		return "a list of names", readMembers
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
	case "log-profile":
		return "the name of a log profile", func(c *checker, _ *value) { c.referAbout("log", *c.take(), word{Text: "log-profile"}) }
	case "target":
		return "a name", readTarget
	case "file":
		return "a file name", func(c *checker, v *value) { c.fileArgument(*c.take(), v.Detail) }
	case "expression":
		return "a sample expression", readExpression
	case "time-or-expression":
		return "a time or a sample expression", readTimeOrExpression
	case "size-or-expression":
		return "a size or a sample expression", readSizeOrExpression
	case "number-or-expression":
		return "a number or a sample expression", readNumberOrExpression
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

// readSize reads a number of bytes or of entries, which must be below 4g. With "positive" it may not be 0.
func readSize(c *checker, v *value) {
	w := c.take()
	unit, n := strings.ToLower(afterDigits(w.Text)), syntax.Atoi(w.Text)
	switch {
	case len(unit) > 1 || strings.Trim(unit, "kmg") != "" || len(unit) == len(w.Text) && c.atLeast("3.4"):
		c.errorf(w.Span, "%q is not a size: write a whole number, with k, m or g after it or not", w.Text)
	case unit != "" && n > math.MaxUint32>>(10*(1+strings.Index("kmg", unit))):
		c.expected(w, "a size below 4g")
	case n == 0 && v.Detail == "positive":
		c.expected(w, "a size above 0")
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
	case detail == "short" && n*microseconds > math.MaxUint16*1000:
		c.errorf(w.Span, "%q needs a time of at most 65535 ms", c.subject())
	case detail == "positive" && n == 0:
		c.errorf(w.Span, "%q needs a time above zero", c.subject())
	case len(unit) > length:
		c.warnf(w.Span, "the time %q is read as %q", w.Text, w.Text[:len(w.Text)-len(unit)+length]).Coded(diag.HAProxyValueMisread)
	}
}

func readAddress(c *checker, v *value) {
	w := c.take()
	if v.Detail != "bind" && v.Detail != "datagram" {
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

func readNetworks(c *checker, _ *value) {
	for item := range c.items(c.take()) {
		c.literalNetwork(item.Text, item.Span)
	}
}

// readMembers reads users or groups of the current userlist.
func readMembers(c *checker, v *value) {
	for item := range c.items(c.take()) {
		c.referAbout(v.Detail, item, word{Text: c.sectionName})
	}
}

func readLogTarget(c *checker, _ *value) {
	w := c.take()
	switch kind, name, _ := strings.Cut(w.Text, "@"); {
	case kind == "ring", kind == "backend" && c.atLeast("3.0"):
		c.referAbout("log", word{Span: c.tree.Within(w, len(kind), name), Text: name}, word{Text: kind})
	case w.Text == "global":
		c.errorf(w.Span, `"log global" is for other sections: the global section says where logs go`)
	case !c.more():
		c.suggest(w.Span, w.Text, []string{"global"}, "%q needs a facility, such as local0, after %q", c.subject(), w.Text)
	default:
		c.address(w.Text, w.Span, "log")
	}
}

func readInitAddr(c *checker, _ *value) {
	methods := []string{"last", "libc", "none"}
	addresses := 0
	for item := range c.items(c.take()) {
		switch method := item.Text; {
		case slices.Contains(methods, method):
		case method != "*" && !isIPv4(method) && !isIPv6(strings.Trim(method, "[]")):
			c.suggest(item.Span, method, methods, `"init-addr" expects "last", "libc", "none" or an IP address, not %q`, method)
		case method != "*" && strings.Trim(method, "0.:[]") != "":
			if addresses++; addresses > 1 {
				c.errorf(item.Span, `"init-addr" takes only one address`)
			}
		}
	}
}

func readStatuses(c *checker, _ *value) {
	w := c.take()
	if strings.Trim(w.Text, digits+",-") != "" {
		c.errorf(w.Span, "%q is not a list of status codes, such as 200,300-399", w.Text)
	}
	for item := range c.items(w) {
		if from, to, isRange := strings.Cut(item.Text, "-"); isRange && syntax.Atoi(from) > syntax.Atoi(to) {
			c.errorf(item.Span, "the range %q runs backwards", item.Text)
		}
	}
}

func readService(c *checker, _ *value) {
	const builtIn = "prometheus-exporter"
	if w := c.take(); c.isLua(w.Text) {
		c.skipToCondition()
	} else if w.Text != builtIn {
		c.suggest(w.Span, w.Text, []string{builtIn}, "unknown service %q", w.Text)
	} else if c.arg(0) != "http-request" {
		c.errorf(w.Span, "the service %q is only for http-request rules", w.Text)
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

// readExpression reads <expression>. With "here" the fetch must have a value at the line's stage, with "word" the
// expression is one word, and with "late" both hold.
func readExpression(c *checker, v *value) {
	c.expressionWords(v.Detail == "word" || v.Detail == "late", v.Detail == "here" || v.Detail == "late")
}

func readSizeOrExpression(c *checker, v *value) {
	if syntax.IsDigit(c.peek().Text[0]) {
		readSize(c, v)
	} else {
		c.expressionWords(false, false)
	}
}

func readTimeOrExpression(c *checker, v *value) {
	if syntax.IsDigit(c.peek().Text[0]) {
		c.time(c.take(), cmp.Or(v.Detail, "positive"))
	} else {
		c.expressionWords(false, false)
	}
}

// readNumberOrExpression reads a number, which may be hexadecimal and may have an upper bound, or an expression.
func readNumberOrExpression(c *checker, v *value) {
	w := c.peek()
	n, err := strconv.ParseInt(w.Text, 0, 64)
	switch {
	case err != nil && !isInteger(w.Text):
		c.expressionWords(false, true)
	case v.Detail != "" && (n < 0 || n > syntax.Atoi(v.Detail)):
		c.expected(w, "a number from 0 to "+v.Detail+", or a sample expression")
	default:
		c.next++
	}
}
