package haproxy

import (
	"slices"
	"strings"
)

var matchMethods = []string{"found", "bool", "int", "ip", "bin", "len", "str", "beg", "sub", "dir", "dom", "end", "reg"}

func (c *checker) addACL() {
	if len(c.words) < 2 {
		return
	}
	w := &c.words[1]
	if strings.EqualFold(w.text, "or") {
		c.errorf(w.span, "an ACL cannot be called %q, which is an operator", w.text)
	}
	c.anyACL = c.anyACL || w.dynamic
	c.acls[w.text] |= c.aclStages
}

// acl reads a criterion, its flags and its patterns, up to the end of c.words.
func (c *checker) acl() {
	w := c.take()
	c.criterion, c.aclStages = w, ^stages(0)
	e := expression{word: w}
	keyword := c.table.acls[w.text[:identifierLength(w.text)]]
	fetch, out := c.sampleChain(&e, keyword)
	if c.endOfExpression(&e); c.failed {
		return
	}
	c.aclStages = fetch.stages
	method := defaultMethod(out)
	if keyword != nil && !e.converted {
		method = keyword.match
	}
	if keyword != nil && strings.Contains(w.text, "ssl_ver") {
		method = "?"
	}
	// HAProxy reads a following word that names a converter as one, and as a pattern too.
	if keyword == nil && c.more() && c.isConverter(c.peek().text) {
		method, out = "?", "?"
	}
	if method = c.aclFlags(method, out); method == "" && !c.failed {
		c.errorf(w.span, `the type of %q does not say how to match it: add "-m str", "-m int", "-m found" or the like`, w.text)
	}
	for c.more() && !c.failed {
		w := c.take()
		c.aclPattern(method, w.text, w.span)
	}
}

// defaultMethod gives the way of matching a type. It is empty where HAProxy has none, and "?" where it is not known.
func defaultMethod(sampleType string) string {
	switch sampleType {
	case "bool", "str":
		return sampleType
	case "sint":
		return "int"
	case "addr", "ipv4", "ipv6":
		return "ip"
	case "any", "bin":
		return ""
	}
	return "?"
}

// aclFlags reads the flags of an ACL, and returns the way of matching that they leave.
func (c *checker) aclFlags(method, sampleType string) string {
	forced, asMap := false, false
	for c.more() && !c.failed && c.peek().text[0] == '-' {
		w := c.take()
		if (w.text == "-m" || w.text == "-f") && !c.more() {
			c.errorf(w.span, "%q needs a value", w.text)
			break
		}
		switch w.text {
		case "-i", "-n":
		case "-M":
			asMap = true
		case "-u":
			c.next = min(c.next+1, len(c.words))
		case "-f":
			if method == "" {
				return ""
			}
			c.patternFile(*c.take(), method, asMap)
		case "-m":
			name := c.take()
			if method = name.text; !slices.Contains(matchMethods, method) {
				c.suggest(name.span, method, matchMethods, "unknown way of matching %q", method)
			} else if forced && c.atLeast("3.3") {
				c.errorf(w.span, `an ACL takes only one "-m"`)
			} else if !converts(sampleType, methodType(method)) {
				c.errorf(name.span, "a sample of type %s cannot be matched with %q", typeName(sampleType), method)
			}
			forced = true
		case "--":
			return method
		default:
			c.errorf(w.span, `unknown ACL flag %q: put "--" before a pattern that begins with "-"`, w.text)
		}
	}
	return method
}

func methodType(method string) string {
	switch method {
	case "bool", "int":
		return "sint"
	case "ip":
		return "addr"
	}
	return "any"
}

// aclPattern checks one pattern of an ACL or one key of a map.
func (c *checker) aclPattern(method, text string, at span) {
	switch method {
	case "int", "len":
		if !isIntegerPattern(text) {
			c.errorf(at, "%q is not a number, a range such as 1:9, or one of eq, ge, gt, le and lt", text)
		}
	case "ip":
		c.network(text, at)
	case "reg":
		c.regex(text, at)
	case "bin":
		if len(text)%2 != 0 || strings.Trim(text, digits+"abcdefABCDEF") != "" {
			c.errorf(at, "%q is not an even number of hexadecimal digits", text)
		}
	}
}

func isIntegerPattern(text string) bool {
	switch text {
	case "eq", "ge", "gt", "le", "lt":
		return true
	}
	return strings.Trim(text, digits+":-") == ""
}

// regex reports only what every PCRE refuses: brackets that do not pair, and a pattern that begins with a repeat.
func (c *checker) regex(text string, at span) {
	if strings.Contains(text, `\Q`) || strings.Contains(text, `\c`) || strings.Contains(text, "(?#") || strings.Contains(text, "(*") || strings.Contains(text, "#") && strings.Contains(text, "(?") {
		return
	}
	if fault := regexFault(text); fault != "" {
		c.errorf(at, "the regular expression %q %s", text, fault)
	}
}

func regexFault(text string) string {
	if text != "" && strings.IndexByte("*+?", text[0]) >= 0 {
		return "begins with a repeat"
	}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			if i++; i == len(text) {
				return "ends in a backslash"
			}
		case '[':
			if i = classEnd(text, i); i < 0 {
				return `has a "[" without a "]"`
			}
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return `has a ")" without a "("`
			}
		}
	}
	if depth > 0 {
		return `has a "(" without a ")"`
	}
	return ""
}

// classEnd gives the index of the bracket that closes the character class at i, or -1.
func classEnd(text string, i int) int {
	if i++; strings.HasPrefix(text[i:], "^") {
		i++
	}
	for first := i; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case strings.HasPrefix(text[i:], "[:"):
			// A named class, of which [:^xdigit:] is the longest.
			if n := strings.IndexByte(text[i:min(i+11, len(text))], ']'); n > 2 && text[i+n-1] == ':' {
				i += n
			}
		case text[i] == ']' && i > first:
			return i
		}
	}
	return -1
}
