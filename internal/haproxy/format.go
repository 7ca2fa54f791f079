package haproxy

import (
	"slices"
	"strings"
)

var formatAliases = []string{
	"B", "CC", "CS", "H", "HM", "HP", "HPO", "HQ", "HU", "HV", "ID", "OG", "ST", "T", "TR", "Ta", "Tc", "Td", "Th", "Ti",
	"Tl", "Tq", "Tr", "Ts", "Tt", "Tu", "Tw", "U", "ac", "b", "bc", "bi", "bp", "bq", "ci", "cp", "f", "fc", "fi", "fp",
	"ft", "hr", "hrl", "hs", "hsl", "lc", "ms", "o", "pid", "r", "rc", "rt", "s", "sc", "si", "sp", "sq", "sslc", "sslv",
	"t", "tr", "trg", "trl", "ts", "tsc",
}

// httpAliases are refused by HAProxy 2.6 in a proxy that is not in mode http.
var httpAliases = []string{"CC", "CS", "HM", "HP", "HPO", "HQ", "HU", "HV", "TR", "Ta", "Ti", "Tq", "Tr", "r", "tr", "trg", "trl"}

// format checks a log-format string, in which % begins an item: %(name){flags} and then an alias or [expression].
func (c *checker) format(w *word) {
	for e := (expression{word: w}); !c.failed; {
		n := strings.IndexByte(e.rest(), '%')
		if n < 0 {
			return
		}
		start := e.i + n
		e.i = start + 1
		if c.atLeast("3.0") {
			e.skipBracketed('(', ')')
		}
		e.skipBracketed('{', '}')
		switch rest := e.rest(); {
		case rest == "" || isDigit(rest[0]) || rest[0] == ' ' || rest[0] == '\t':
			c.errorf(c.within(w, start, "%"), `"%%" begins an item in this string: write "%%%%" for a percent sign`)
		case rest[0] == '[':
			c.formatExpression(&e, start)
		case isLetter(rest[0]):
			c.formatAlias(&e)
		default:
			e.i++
		}
	}
}

// skipBracketed moves past a bracketed part, or to the end if it is not closed.
func (e *expression) skipBracketed(open, closing byte) {
	if rest := e.rest(); rest != "" && rest[0] == open {
		if n := strings.IndexByte(rest, closing); n >= 0 {
			e.i += n + 1
		} else {
			e.i = len(e.text)
		}
	}
}

func (c *checker) formatExpression(e *expression, start int) {
	e.i++
	begin := e.i
	fetch, _ := c.sampleChain(e, nil)
	c.checkStage(fetch, e.word, begin)
	if !c.failed && !strings.HasPrefix(e.rest(), "]") {
		c.errorf(c.within(e.word, start, e.text[start:e.i]), `a "]" or a comma is due after %q`, e.text[start:e.i])
	}
}

func (c *checker) formatAlias(e *expression) {
	start := e.i
	for e.i < len(e.text) && (isLetter(e.text[e.i]) || isDigit(e.text[e.i])) {
		e.i++
	}
	if name := e.text[start:e.i]; !slices.Contains(formatAliases, name) {
		c.suggest(c.within(e.word, start, name), name, formatAliases, `unknown log-format item %q (a percent sign is written "%%%%")`, "%"+name)
	} else if c.plainTCP && slices.Contains(httpAliases, name) {
		c.errorf(c.within(e.word, start, name), `the log-format item %q needs "mode http", which the %s %q lacks`, "%"+name, c.proxy.section, c.proxy.name)
	}
}
