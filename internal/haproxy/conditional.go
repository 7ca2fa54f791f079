package haproxy

import (
	"slices"
	"strconv"
	"strings"
)

// truth is the value of a condition of which a part may depend on the environment or the build.
type truth int8

// With this order, "and" is min, "or" is max and "not" is a reflection.
const (
	no truth = iota
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// maxBlocks is the depth to which HAProxy lets .if nest.
const maxBlocks = 99

// block is an open .if.
type block struct {
	at span
	// outer says whether the lines around the block are read, and active whether those of the current branch are.
	outer, active truth
	// taken says whether the condition of some branch so far holds.
	taken   truth
	sawElse bool
}

func (c *checker) active() truth {
	if len(c.blocks) == 0 {
		return yes
	}
	return c.blocks[len(c.blocks)-1].active
}

// directive handles a line that begins with a dot, or that lies in a skipped branch. It returns false for any other.
func (c *checker) directive() bool {
	w := &c.words[0]
	if w.text[0] == '.' && c.branch(w) {
		return true
	}
	active := c.active()
	c.unsure = active == maybe
	if active == no || w.text[0] != '.' {
		return active == no
	}
	messages := []string{".alert", ".warning", ".notice", ".diag"}
	switch {
	case !slices.Contains(messages, w.text):
		c.suggest(w.span, w.text, append(messages, ".if", ".elif", ".else", ".endif"), "unknown directive %q", w.text)
	case c.arg(2) != "" && !c.words[2].dynamic:
		c.errorf(c.words[2].span, "%q takes one argument: put the message in quotes", w.text)
	case w.text == ".alert":
		c.errorf(w.span, ".alert: %q", c.arg(1))
	case w.text == ".warning":
		c.warnf(w.span, ".warning: %q", c.arg(1))
	}
	return true
}

func (c *checker) branch(w *word) bool {
	switch w.text {
	case ".if":
		if len(c.blocks) == maxBlocks {
			c.errorf(w.span, `".if" is nested more than %d deep`, maxBlocks)
		}
		c.blocks = append(c.blocks, block{at: w.span, outer: c.active()})
	case ".elif", ".else", ".endif":
		if len(c.blocks) == 0 {
			c.errorf(w.span, `%q has no ".if"`, w.text)
			return true
		}
		if w.text != ".elif" && c.arg(1) != "" && !c.words[1].dynamic {
			c.errorf(c.words[1].span, "%q takes no arguments", w.text)
		}
	default:
		return false
	}
	b := &c.blocks[len(c.blocks)-1]
	if w.text == ".endif" {
		c.blocks = c.blocks[:len(c.blocks)-1]
		return true
	}
	if b.sawElse {
		c.errorf(w.span, `%q cannot follow ".else"`, w.text)
	}
	holds, reached := yes, min(b.outer, yes-b.taken)
	if b.sawElse = w.text == ".else"; !b.sawElse {
		c.unsure = reached != yes
		holds = c.evaluate()
	}
	b.active, b.taken = min(reached, holds), max(b.taken, holds)
	return true
}

func (c *checker) closeBlocks() {
	if len(c.blocks) > 0 {
		c.errorf(c.blocks[len(c.blocks)-1].at, `".if" has no ".endif"`)
	}
}

var predicates = []string{
	"defined", "enabled", "feature", "streq", "strneq", "strstr", "version_atleast", "version_before",
	"openssl_version_atleast", "openssl_version_before", "ssllib_name_startswith", "awslc_api_atleast", "awslc_api_before",
}

// evaluate gives the value of the condition of an .if or .elif line.
func (c *checker) evaluate() truth {
	var text strings.Builder
	for _, w := range c.words[1:] {
		if w.dynamic {
			return maybe
		}
		text.WriteString(w.text + " ")
	}
	e := evaluator{rest: text.String(), version: versions[c.version]}
	if strings.TrimSpace(e.rest) == "" {
		return no
	}
	value := e.either(0)
	line := word{span: span{c.words[1].start, c.words[len(c.words)-1].end}}
	if rest := strings.TrimSpace(e.rest); rest != "" && !e.puzzled {
		c.errorf(c.within(&line, 0, rest), "unexpected %q after the condition", rest)
	}
	if e.unknown != "" {
		c.suggest(c.within(&line, 0, e.unknown), e.unknown, predicates, "unknown predicate %q", e.unknown)
	}
	if e.puzzled || strings.TrimSpace(e.rest) != "" {
		return maybe
	}
	return value
}

// evaluator reads a condition: terms with !, && and ||, in parentheses or not.
type evaluator struct {
	rest    string
	version Version
	// puzzled is set by anything that it cannot read, and unknown by a name that is no predicate.
	puzzled bool
	unknown string
}

func (e *evaluator) skip(token string) bool {
	var found bool
	e.rest, found = strings.CutPrefix(strings.TrimLeft(e.rest, " \t"), token)
	return found
}

func (e *evaluator) either(depth int) truth {
	value := no
	for more := true; more; more = !e.puzzled && e.skip("||") {
		both := e.term(depth)
		for !e.puzzled && e.skip("&&") {
			both = min(both, e.term(depth))
		}
		value = max(value, both)
	}
	return value
}

func (e *evaluator) term(depth int) truth {
	switch {
	case depth > maxBlocks:
	case e.skip("!"):
		return yes - e.term(depth+1)
	case e.skip("("):
		if value := e.either(depth + 1); e.skip(")") {
			return value
		}
	default:
		name := e.rest[:identifierLength(e.rest)]
		e.rest = e.rest[len(name):]
		if n, err := strconv.Atoi(name); err == nil {
			return truthOf(n != 0)
		}
		args, rest, closed := strings.Cut(e.rest, ")")
		if !slices.Contains(predicates, name) {
			if name != "" && isLetter(name[0]) {
				e.unknown = name
			}
		} else if closed && args != "" && args[0] == '(' && !strings.ContainsAny(args, `"'\`) {
			e.rest = rest
			return e.predicate(name, args[1:])
		}
	}
	e.puzzled = true
	return maybe
}

func (e *evaluator) predicate(name, args string) truth {
	a, b, _ := strings.Cut(args, ",")
	switch name {
	case "streq":
		return truthOf(a == b)
	case "strneq":
		return truthOf(a != b)
	case "strstr":
		return truthOf(strings.Contains(a, b))
	case "feature":
		// Every build that serves a cluster has these.
		return max(maybe, truthOf(a == "THREAD" || a == "OPENSSL"))
	case "version_atleast":
		return e.atLeast(args)
	case "version_before":
		return yes - e.atLeast(args)
	}
	return maybe
}

// atLeast is unsure of a maintenance release within the chosen branch.
func (e *evaluator) atLeast(version string) truth {
	release, _, _ := strings.Cut(version, "-")
	major, rest, _ := strings.Cut(release, ".")
	minor, patch, _ := strings.Cut(rest, ".")
	if !isDigits(major) || rest != "" && !isDigits(minor) {
		return maybe
	}
	if major+"."+minor == string(e.version) && patch != "" && patch != "0" {
		return maybe
	}
	return truthOf(e.version.AtLeast(int(atoi(major)), int(atoi(minor))))
}
