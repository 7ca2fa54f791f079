package check

import (
	"slices"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

var matchMethods = []string{"found", "bool", "int", "ip", "bin", "len", "str", "beg", "sub", "dir", "dom", "end", "reg"}

func (c *checker) addACL() {
	if len(c.words) < 2 {
		return
	}
	w := &c.words[1]
	if strings.EqualFold(w.Text, "or") {
		c.errorf(w.Span, "an ACL cannot be called %q, which is an operator", w.Text)
	}
	c.anyACL = c.anyACL || w.Dynamic
	c.acls[w.Text] |= c.aclStages
}

// aclWords reads the rest of the line as an ACL.
func (c *checker) aclWords() {
	acl := c.tree.ACL(c.words[c.next:])
	c.next = len(c.words)
	c.acl(&acl)
}

// acl checks a criterion, its flags and its patterns.
func (c *checker) acl(acl *syntax.ACL) {
	w := &acl.Word
	c.criterion, c.aclStages = w, keywords.AllStages
	keyword := c.table.ACLs[acl.Criterion.Calls[0].Name.Text]
	fetch, out := c.sampleChain(w, &acl.Criterion, keyword)
	c.endOfExpression(w, &acl.Criterion)
	if c.failed {
		return
	}
	c.aclStages = fetch.Stages
	method := keywords.DefaultMethod(out)
	if keyword != nil && len(acl.Criterion.Calls) == 1 {
		method = keyword.Match
	}
	if keyword != nil && strings.Contains(w.Text, "ssl_ver") {
		method = "version"
	}
	// HAProxy reads a following word that names a converter as one, and as a pattern too.
	if keyword == nil && len(acl.Flags) == 0 && len(acl.Patterns) > 0 && c.isConverter(acl.Patterns[0].Text) {
		method, out = "?", "?"
	}
	method = c.aclFlags(acl.Flags, method, out)
	if method == "" {
		c.errorf(w.Span, `the type of %q does not say how to match it: add "-m str", "-m int", "-m found" or the like`, w.Text)
	}
	c.aclPatterns(acl, method)
	if calls := acl.Criterion.Calls; calls[0].Name.Text == "http_auth_group" && len(calls) == 1 && len(acl.Flags) == 0 {
		c.authGroups(acl)
	}
}

func (c *checker) aclPatterns(acl *syntax.ACL, method string) {
	literal := method == "ip" && slices.ContainsFunc(acl.Flags, func(f syntax.Flag) bool { return f.Name.Text == "-n" })
	compares := false
	for i := 0; i < len(acl.Patterns) && !c.failed; i++ {
		w := &acl.Patterns[i]
		whole, _, hasFraction := strings.Cut(w.Text, ".")
		switch {
		case method != "int" && method != "len":
		case isOperator(w.Text):
			compares = w.Text != "eq"
		case compares && hasFraction && syntax.IsDigits(whole):
			c.warnf(w.Span, "%q is read as %s", w.Text, whole)
			continue
		}
		if literal {
			c.literalNetwork(w.Text, w.Span)
		} else {
			c.aclPattern(method, w.Text, w.Span)
		}
	}
}

// authGroups notes the groups that the userlist of an http_auth_group must have.
func (c *checker) authGroups(acl *syntax.ACL) {
	if len(acl.Patterns) == 0 {
		c.errorf(acl.Word.Span, `"http_auth_group" needs the names of groups after it`)
	}
	for _, group := range acl.Patterns {
		c.referAbout("group", group, word{Text: acl.Criterion.Calls[0].Arg(0)})
	}
}

// aclFlags checks the flags of an ACL, and returns the way of matching that they leave.
func (c *checker) aclFlags(flags []syntax.Flag, method, sampleType string) string {
	forced, loaded, values := false, false, ""
	for i := 0; i < len(flags) && !c.failed; i++ {
		w, value := flags[i].Name, flags[i].Value
		if (w.Text == "-m" || w.Text == "-f") && value == nil {
			c.errorf(w.Span, "%q needs a value", w.Text)
			break
		}
		switch w.Text {
		case "-i", "-n":
		case "-u":
			if value != nil && !isInteger(value.Text) {
				c.errorf(value.Span, `"-u" expects a number, not %q`, value.Text)
			}
		case "-M":
			values = "str"
		case "-f":
			if method == "" {
				return ""
			}
			c.patternFile(*value, method, values)
			loaded = true
		case "-m":
			method = value.Text
			switch {
			case !slices.Contains(matchMethods, method):
				c.suggest(value.Span, method, matchMethods, "unknown way of matching %q", method)
			case loaded:
				c.errorf(w.Span, `"-m" must come before "-f"`)
			case forced && c.atLeast("3.3"):
				c.errorf(w.Span, `an ACL takes only one "-m"`)
			case !converts(sampleType, methodType(method)):
				c.errorf(value.Span, "a sample of type %s cannot be matched with %q", typeName(sampleType), method)
			}
			forced = true
		default:
			c.errorf(w.Span, `unknown ACL flag %q: put "--" before a pattern that begins with "-"`, w.Text)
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
			c.errorf(at, "%q is not a number, a range such as 1:9, or one of eq, ne, ge, gt, le and lt", text)
		} else if low, high, _ := strings.Cut(strings.Replace(text, "-", ":", 1), ":"); syntax.IsDigits(high) && syntax.Atoi(low) > syntax.Atoi(high) {
			c.errorf(at, "the range %q runs backwards", text)
		}
	case "version":
		if !isIntegerPattern(strings.ReplaceAll(text, ".", "")) {
			c.errorf(at, "%q is not a version, such as 3.1, or a range of them", text)
		}
	case "ip":
		c.network(text, at)
	case "reg", "regm":
		c.regex(text, at)
	case "bin":
		if len(text)%2 != 0 || strings.Trim(text, digits+"abcdefABCDEF") != "" {
			c.errorf(at, "%q is not an even number of hexadecimal digits", text)
		}
	}
}

func isOperator(text string) bool {
	return slices.Contains([]string{"eq", "ne", "ge", "gt", "le", "lt"}, text)
}

func isIntegerPattern(text string) bool {
	return isOperator(text) || strings.Trim(text, digits+":-") == ""
}
