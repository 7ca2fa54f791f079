package check

import (
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

var formatAliases = []string{
	"B", "CC", "CS", "H", "HM", "HP", "HPO", "HQ", "HU", "HV", "ID", "OG", "ST", "T", "TR", "Ta", "Tc", "Td", "Th", "Ti",
	"Tl", "Tq", "Tr", "Ts", "Tt", "Tu", "Tw", "U", "ac", "b", "bc", "bi", "bp", "bq", "ci", "cp", "f", "fc", "fi", "fp",
	"ft", "hr", "hrl", "hs", "hsl", "lc", "ms", "o", "pid", "r", "rc", "rt", "s", "sc", "si", "sp", "sq", "sslc", "sslv",
	"t", "tr", "trg", "trl", "ts", "tsc",
}

// httpAliases are refused by HAProxy 2.6 in a proxy that is not in mode http.
var httpAliases = []string{"CC", "CS", "HM", "HP", "HPO", "HQ", "HU", "HV", "TR", "Ta", "Ti", "Tq", "Tr", "r", "tr", "trg", "trl"}

// format checks a log-format string.
func (c *checker) format(w *word) {
	if !strings.Contains(w.Text, "%") {
		return
	}
	format := c.tree.Format(*w)
	for i := 0; i < len(format.Items) && !c.failed; i++ {
		switch item := &format.Items[i]; {
		case item.Name.End > 0 && !c.atLeast("3.0"):
			// These versions have no named items, and take it all for text.
		case !isItemName(item.Name.Text):
			c.errorf(item.Name.Span, "%q is not a name, or a name with :str, :sint or :bool after it", item.Name.Text)
		case item.Expression != nil:
			fetch, _ := c.sampleChain(w, item.Expression, nil)
			c.checkStage(fetch, item.Expression)
		case item.Alias.Text != "":
			c.formatAlias(item.Alias.Text, item.Alias.Span)
		}
	}
	if c.atLeast("3.0") || !strings.Contains(w.Text, "%(") {
		c.flaw(format.Flaw)
	}
}

func isItemName(text string) bool {
	name, kind, typed := strings.Cut(text, ":")
	return syntax.Identifier(name) == name && !strings.ContainsAny(name, ".+") && (!typed || kind == "str" || kind == "sint" || kind == "bool")
}

func (c *checker) formatAlias(name string, at span) {
	if !slices.Contains(formatAliases, name) {
		c.suggest(at, name, formatAliases, `unknown log-format item %q (a percent sign is written "%%%%")`, "%"+name)
	} else if c.plainTCP && slices.Contains(httpAliases, name) {
		c.errorf(at, `the log-format item %q needs "mode http", which the %s %q lacks`, "%"+name, c.proxy.section, c.proxy.name)
	}
}
