package check

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// constraintReader knows the kinds that take no word. They judge what the pattern has read, or prepare for the rest.
func constraintReader(kind string) func(*checker, *value) {
	switch kind {
	case "needs":
		return readNeeds
	case "with":
		return readWith
	case "one-of":
		return readOneOf
	case "alone":
		return readAlone
	case "side":
		return readSide
	case "unique":
		return readUnique
	case "never":
		// The detail says where the word just read belongs.
		return func(c *checker, v *value) {
			c.errorf(c.previous().Span, "%q is only allowed %s", c.previous().Text, strings.ReplaceAll(v.Detail, "_", " "))
		}
	case "at":
		return func(c *checker, v *value) { c.stages = keywords.NamedStage(v.Detail) }
	case "negated":
		// The word just read, such as !string, is read once more without its marks.
		return func(c *checker, _ *value) {
			w := c.previous()
			if name := strings.TrimLeft(w.Text, "!"); name != "" {
				w.Span, w.Text = c.tree.Within(w, 0, name), name
				c.next--
			}
		}
	case "again":
		// The word just read is read once more, by the next part.
		return func(c *checker, _ *value) { c.next-- }
	}
	return nil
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

// readWith allows the first of some words only beside one of the others.
func readWith(c *checker, v *value) {
	if w := c.literal(v.Details[0]); w != nil && !c.more() && c.countLiterals(v.Details[1:]...) == 0 {
		c.errorf(w.Span, "%q needs %s beside it", w.Text, alternatives(v.Details[1:]))
	}
}

func readOneOf(c *checker, v *value) {
	if c.countLiterals(v.Details...) > 1 {
		c.errorf(c.literal(v.Details...).Span, "%q takes only one of %s", c.subject(), alternatives(v.Details))
	}
}

func readAlone(c *checker, v *value) {
	if w := c.literal(v.Details...); w != nil && len(c.literals) > 1 {
		c.errorf(w.Span, "%q must be the only argument of %q", w.Text, c.subject())
	}
}

// readSide allows the word just read only in a frontend, or only in a backend.
func readSide(c *checker, v *value) {
	if p, w := c.proxy, c.previous(); p != nil && (v.Detail == "frontend" && !p.front || v.Detail == "backend" && !p.back) {
		c.errorf(w.Span, "%q is not allowed here in a %s section: it belongs in a %s", w.Text, p.section, v.Detail)
	}
}

// readUnique allows the word just read once: a guid or the id of a proxy in the file, any other id in its section.
func readUnique(c *checker, v *value) {
	w := c.previous()
	key := w.Text
	if v.Detail != "guid" {
		key = strconv.FormatInt(syntax.Atoi(key), 10)
	}
	if v.Detail != "guid" && v.Detail != "proxy" {
		key = c.scoped(key)
	}
	if first := c.define(v.Kind+v.Detail, key); first != 0 {
		c.errorf(w.Span, "the %s %q is already taken at line %d", c.subject(), w.Text, first)
	}
}

// scoped makes a name that is known only in the current section.
func (c *checker) scoped(name string) string {
	return strconv.Itoa(int(c.current.Header.Number)) + "/" + name
}

func readForm(c *checker, v *value) {
	if w, form := c.take(), keywords.Forms()[v.Detail]; !form.Fits(w.Text) {
		c.expected(w, form.Noun)
	}
}

func (c *checker) expected(w *word, noun string) {
	c.errorf(w.Span, "%q expects %s, not %q", c.subject(), noun, w.Text)
}

func isInteger(text string) bool {
	return syntax.IsDigits(strings.TrimPrefix(strings.TrimPrefix(text, "+"), "-"))
}

// readBounded reads <atoi:low:high>, which ends at the first character that is no digit, and <int:low:high>, which has
// no other. The upper bound may be left out, or both.
func readBounded(c *checker, v *value) {
	w := c.take()
	n, fits, noun := syntax.Atoi(w.Text), v.Kind == "atoi" || isInteger(w.Text) || w.Text == "", "a whole number"
	switch len(v.Details) {
	case 1:
		if fits = fits && (n >= syntax.Atoi(v.Details[0]) || n < math.MinInt32); !fits {
			noun = "a number from " + v.Details[0] + " up"
		}
	case 2:
		if fits = fits && n >= syntax.Atoi(v.Details[0]) && n <= syntax.Atoi(v.Details[1]); !fits {
			noun = "a number from " + v.Details[0] + " to " + v.Details[1]
		}
	}
	if !fits {
		c.expected(w, noun)
	}
}

// readList reads some of the words in the detail, with commas between.
func readList(c *checker, v *value) {
	for item := range c.items(c.take()) {
		if !slices.Contains(v.Details, item.Text) {
			c.suggest(item.Span, item.Text, v.Details, "%q expects %s, not %q", c.subject(), alternatives(v.Details), item.Text)
		}
	}
}

// readNot reads any word but those in the detail, in any case.
func readNot(c *checker, v *value) {
	if w := c.take(); slices.Contains(v.Details, strings.ToLower(w.Text)) {
		c.errorf(w.Span, "%q does not take %q here", c.subject(), w.Text)
	}
}

// readRange reads the "N" or "FROM-TO" of a server-template.
func readRange(c *checker, _ *value) {
	w := c.take()
	from, to, isRange := strings.Cut(w.Text, "-")
	if !isRange {
		from, to = "1", from
	}
	if syntax.Atoi(w.Text) < 0 || syntax.Atoi(to) < syntax.Atoi(from) {
		c.expected(w, "a number of servers, or a range such as 1-5")
	}
}

// readLogSample reads ranges and the size of which they are a part, such as 1-2,5:10.
func readLogSample(c *checker, _ *value) {
	w := c.take()
	ranges, size, _ := strings.Cut(w.Text, ":")
	fits := syntax.IsDigits(size)
	for part := range strings.SplitSeq(ranges, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		fits = fits && syntax.IsDigits(from) && syntax.IsDigits(to) && 0 < syntax.Atoi(from) && syntax.Atoi(from) <= syntax.Atoi(to) && syntax.Atoi(to) <= syntax.Atoi(size)
	}
	if !fits {
		c.expected(w, "ranges within a size, such as 1:10 or 1-2,5:10")
	}
}
