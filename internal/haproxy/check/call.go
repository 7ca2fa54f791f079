package check

import (
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// argumentReader knows the kinds that mostly stand in parentheses.
func argumentReader(kind string) (string, func(*checker, *value)) {
	switch kind {
	case "operand":
		return "a number or a variable", func(c *checker, _ *value) {
			if w := c.take(); !isInteger(w.Text) && !slices.Contains(variableScopes, strings.SplitN(w.Text, ".", 2)[0]) {
				c.expected(w, "a whole number or a variable")
			} else if !isInteger(w.Text) {
				c.variable(w.Text, w.Span)
			}
		}
	case "tracker":
		return "the number of a tracker", func(c *checker, _ *value) {
			if w := c.take(); !isInteger(w.Text) || syntax.Atoi(w.Text) < 0 || syntax.Atoi(w.Text) > 2 && !c.moreTrackers {
				c.expected(w, `a tracker from 0 to 2, unless "tune.stick-counters" allows more`)
			}
		}
	case "ip":
		return "an IP address", func(c *checker, v *value) {
			if w := c.take(); (v.Detail == "v6" || !isIPv4(w.Text)) && (v.Detail == "v4" || !isIPv6(w.Text)) {
				c.expected(w, "an IP"+v.Detail+" address")
			}
		}
	case "mask":
		return "a mask", func(c *checker, v *value) {
			if w := c.take(); !isMask(w.Text, syntax.Atoi(v.Detail)) {
				c.expected(w, "a mask, or a number from 0 to "+v.Detail)
			}
		}
	case "acl-name":
		return "the name of an ACL", func(c *checker, _ *value) {
			// A log-format line is read once its section has ended, when the section's ACLs are no longer known here.
			if w := c.take(); !c.linking && strings.Trim(w.Text, "!") != "" {
				c.namedACL(strings.TrimLeft(w.Text, "!"), w.Span)
			}
		}
	}
	return "", nil
}

// inCall reads the arguments in parentheses as if they were the words of a line that begins with the name.
func (c *checker) inCall(name word, args []word, read func()) {
	line := c.statement
	c.callWords = append(append(c.callWords[:0], name), args...)
	c.statement = statement{words: c.callWords, line: line.line, next: 1}
	read()
	c.statement = line
}

// sampleValues checks each argument of a fetch or converter by its part of the pattern. Empty ones are left out.
func (c *checker) sampleValues(call *syntax.Call, parts pattern) {
	c.inCall(call.Name, call.Args, func() {
		for i := range min(len(call.Args), len(parts)) {
			if c.next = i + 1; c.peek().Text != "" {
				c.match(parts[i : i+1])
			}
		}
	})
}

// readCall checks the parentheses of the keyword just read, as in set-var(txn.name).
func readCall(c *checker, v *value) {
	w := &c.words[c.last]
	call := c.tree.Expression(*w).Calls[0]
	parts := c.table.Calls[call.Name.Text]
	switch {
	case call.Unclosed && parts != nil:
		c.errorf(w.Span, `%q lacks its ")": there may be no space in the parentheses`, call.Name.Text)
	case call.Args == nil && !call.Unclosed && v.Detail != "optional":
		c.errorf(w.Span, "%q needs %s in parentheses", call.Name.Text, withArticle(strings.ReplaceAll(v.Detail, "_", " ")))
	case call.Args != nil && parts != nil:
		args := call.Args
		if len(args) > 1 && args[len(args)-1].Text == "" {
			args = args[:len(args)-1]
		}
		c.matchCall(call.Name, args)
	}
}

// matchCall checks all the arguments by the pattern that the table has for the name.
func (c *checker) matchCall(name word, args []word) {
	c.inCall(name, args, func() {
		if c.match(c.table.Calls[name.Text]); c.more() && !c.failed {
			c.unexpected(nil)
		}
	})
}
