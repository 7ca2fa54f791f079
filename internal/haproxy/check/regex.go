package check

import (
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// regex reports what PCRE2 refuses. A pattern that uses one of its rare features passes from there on.
func (c *checker) regex(text string, at span) {
	r := regexReader{text: text}
	if fault := r.fault(); fault != "" {
		c.errorf(at, "the regular expression %q %s", text, fault)
	}
}

// regexReader goes through a pattern once. Its methods return the end of a message, or nothing.
type regexReader struct {
	text string
	i    int
	// open has an entry for each open group: whether it looks behind, or lies in one that does.
	open []bool
	// groups counts those that capture, and wanted is the highest that a back reference names.
	groups, wanted int
	names          []string
	// repeatable says that a repeat may follow, and unknown that the rest cannot be judged.
	repeatable, unknown bool
}

func (r *regexReader) rest() string { return r.text[r.i:] }

func (r *regexReader) skip(prefix string) bool {
	found := strings.HasPrefix(r.rest(), prefix)
	if found {
		r.i += len(prefix)
	}
	return found
}

func (r *regexReader) fault() string {
	for r.i < len(r.text) {
		if fault := r.item(); r.unknown {
			return ""
		} else if fault != "" {
			return fault
		}
	}
	switch {
	case len(r.open) > 0:
		return `has a "(" without a ")"`
	case r.wanted > r.groups:
		return "refers back to a group that it does not have"
	}
	return ""
}

func (r *regexReader) item() string {
	b, repeatable := r.text[r.i], r.repeatable
	r.i++
	r.repeatable = true
	switch b {
	case '\\':
		_, fault := r.escape(false)
		return fault
	case '[':
		return r.class()
	case '(':
		return r.group()
	case ')':
		if len(r.open) == 0 {
			return `has a ")" without a "("`
		}
		r.open = r.open[:len(r.open)-1]
	case '|', '^', '$':
		r.repeatable = false
	case '*', '+', '?':
		return r.repeat(repeatable, b != '?')
	case '{':
		inside, _, closed := strings.Cut(r.rest()[:min(len(r.rest()), 40)], "}")
		low, high, comma := strings.Cut(inside, ",")
		if !closed || !syntax.IsDigits(low) || high != "" && !syntax.IsDigits(high) {
			return ""
		}
		r.i += len(inside) + 1
		if max(syntax.Atoi(low), syntax.Atoi(high)) > 65535 {
			return "has a repeat count above 65535"
		} else if high != "" && syntax.Atoi(low) > syntax.Atoi(high) {
			return "has a repeat whose counts run backwards"
		}
		return r.repeat(repeatable, comma && high == "")
	}
	return ""
}

func (r *regexReader) repeat(repeatable, endless bool) string {
	if !r.skip("?") {
		r.skip("+")
	}
	r.repeatable = false
	switch {
	case !repeatable:
		return `has a repeat with nothing to repeat (any text is ".*", not "*")`
	case endless && r.behind():
		return "looks behind for a text of unlimited length"
	}
	return ""
}

func (r *regexReader) behind() bool { return len(r.open) > 0 && r.open[len(r.open)-1] }

// What escape gives in place of a character.
const (
	setOfCharacters = -1
	someCharacter   = -2
)

// escape reads what follows a backslash, and gives the character for which it stands.
func (r *regexReader) escape(inClass bool) (int, string) {
	if r.rest() == "" {
		return 0, "ends in a backslash"
	}
	b := r.text[r.i]
	r.i++
	among := func(letters string) bool { return strings.IndexByte(letters, b) >= 0 }
	switch {
	case among("QEcgkoNC"), b == 'x' && r.skip("{"):
		r.unknown = true
	case among("ijlmquyFIJLMOTUY"), inClass && among("ABGKRXZz"):
		return 0, `has the escape \` + string(b) + ", which PCRE does not allow there"
	case among("pP"):
		name, _, closed := strings.Cut(r.rest(), "}")
		switch {
		case strings.HasPrefix(name, "{") && closed:
			r.i += len(name) + 1
		case name == "" || strings.IndexByte("clmnpsz", name[0]|0x20) < 0:
			return 0, `has a \` + string(b) + " without the name of a property"
		default:
			r.i++
		}
		return setOfCharacters, ""
	case among("dDhHsSvVwW"):
		return setOfCharacters, ""
	case among("ABGKZbz") && !inClass:
		r.repeatable = false
	case syntax.IsDigit(b) && !inClass && afterDigits(r.rest()) == r.rest():
		r.wanted = max(r.wanted, int(b-'0'))
	case !syntax.IsLetter(b) && !syntax.IsDigit(b):
		return int(b), ""
	}
	for n := 0; n < 2 && r.rest() != "" && (b == 'x' && syntax.HexValue(r.text[r.i]) >= 0 || syntax.IsDigit(b) && syntax.IsDigit(r.text[r.i])); n++ {
		r.i++
	}
	return someCharacter, ""
}

var classNames = []string{"alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word", "xdigit", "<", ">"}

// className gives the name in a [:name:] whose bracket was just read.
func (r *regexReader) className() (string, bool) {
	inside, _, closed := strings.Cut(r.rest()[:min(len(r.rest()), 40)], "]")
	if !closed || len(inside) < 2 || inside[0] != ':' || inside[len(inside)-1] != ':' || strings.ContainsAny(inside, `[\`) {
		return "", false
	}
	return inside[1 : len(inside)-1], true
}

func (r *regexReader) class() string {
	if name, ok := r.className(); ok {
		return "has a named class outside brackets: write [[:" + name + ":]]"
	}
	r.skip("^")
	for first := true; r.rest() != "" && !r.unknown; first = false {
		if !first && r.skip("]") {
			return ""
		}
		low, fault := r.member()
		if fault == "" && len(r.rest()) > 1 && r.rest()[1] != ']' && r.skip("-") {
			var high int
			if high, fault = r.member(); low == setOfCharacters || high == setOfCharacters {
				return `has a range that begins or ends with a class: put the "-" last in the brackets`
			} else if fault == "" && high >= 0 && low > high {
				return "has a range that runs backwards"
			}
		}
		if fault != "" {
			return fault
		}
	}
	return `has a "[" without a "]"`
}

// member reads one character of a class, or a class within it.
func (r *regexReader) member() (int, string) {
	b := r.text[r.i]
	r.i++
	if b == '\\' {
		return r.escape(true)
	}
	if b == '[' {
		if name, ok := r.className(); ok {
			r.i += len(name) + len("::]")
			if !slices.Contains(classNames, strings.TrimPrefix(name, "^")) {
				return 0, "has the unknown class [:" + name + ":]"
			}
			return setOfCharacters, ""
		}
	}
	return int(b), ""
}

// group reads what follows an opening parenthesis.
func (r *regexReader) group() string {
	r.repeatable = false
	r.open = append(r.open, r.behind())
	switch rest := r.rest(); {
	case len(rest) > 1 && rest[0] == '*' && (syntax.IsLetter(rest[1]) || rest[1] == ':'):
		r.unknown = true
	case !r.skip("?"):
		r.groups++
	case r.skip("<=") || r.skip("<!"):
		r.open[len(r.open)-1] = true
	case r.skip("=") || r.skip("!"):
		r.open[len(r.open)-1] = false
	case r.skip(">"):
	case !strings.HasPrefix(rest, "?<*") && (r.skip("<") || r.skip("P<")):
		return r.groupName()
	default:
		return r.options()
	}
	return ""
}

func (r *regexReader) groupName() string {
	name, _, closed := strings.Cut(r.rest(), ">")
	if !closed || name == "" || syntax.IsDigit(name[0]) || syntax.Identifier(name) != name || strings.ContainsAny(name, ".-+:") {
		return `has a group whose name is not of letters, digits and "_"`
	}
	if slices.Contains(r.names, name) {
		return "has two groups called " + name
	}
	r.i += len(name) + 1
	r.groups++
	r.names = append(r.names, name)
	r.unknown = len(r.names) > 100
	return ""
}

// options reads the flags in (?i) or (?i:, and what else may follow "(?".
func (r *regexReader) options() string {
	r.i = len(r.text) - len(strings.TrimLeft(r.rest(), "imsU-"))
	switch rest := r.rest(); {
	case rest == "" || r.skip(":"):
	case r.skip(")"):
		r.open = r.open[:len(r.open)-1]
	case strings.IndexByte("#&'(*+<CJPR[^anrx|"+digits, rest[0]) >= 0:
		r.unknown = true
	default:
		return `has a "(?" with an unknown option after it`
	}
	return ""
}
