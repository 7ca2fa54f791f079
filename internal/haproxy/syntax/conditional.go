package syntax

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
	at Span
	// outer says whether the lines around the block are read, and active whether those of the current branch are.
	outer, active truth
	// taken says whether the condition of some branch so far holds.
	taken   truth
	sawElse bool
}

// conditionals follows the .if blocks of a text.
type conditionals struct {
	tree    *Tree
	version string
	blocks  []block
}

func (c *conditionals) active() truth {
	if len(c.blocks) == 0 {
		return yes
	}
	return c.blocks[len(c.blocks)-1].active
}

// directive handles .if, .elif, .else and .endif. It returns false for any other line.
func (c *conditionals) directive(words []Word) bool {
	w := &words[0]
	switch w.Text {
	case ".if":
		if len(c.blocks) == maxBlocks {
			c.report(flaw(w.Span, `".if" is nested more than %d deep`, maxBlocks))
		}
		c.blocks = append(c.blocks, block{at: w.Span, outer: c.active()})
	case ".elif", ".else", ".endif":
		if len(c.blocks) == 0 {
			c.report(flaw(w.Span, `%q has no ".if"`, w.Text))
			return true
		}
		if w.Text != ".elif" && len(words) > 1 && words[1].Text != "" && !words[1].Dynamic {
			c.report(flaw(words[1].Span, "%q takes no arguments", w.Text))
		}
	default:
		return false
	}
	if w.Text == ".endif" {
		c.blocks = c.blocks[:len(c.blocks)-1]
	} else {
		c.branch(&c.blocks[len(c.blocks)-1], words)
	}
	return true
}

func (c *conditionals) branch(b *block, words []Word) {
	if b.sawElse {
		c.report(flaw(words[0].Span, `%q cannot follow ".else"`, words[0].Text))
	}
	holds, reached := yes, min(b.outer, yes-b.taken)
	b.sawElse = words[0].Text == ".else"
	if !b.sawElse {
		var mistake *Flaw
		holds, mistake = c.evaluate(words[1:])
		if reached == yes && mistake != nil {
			c.report(mistake)
		}
	}
	b.active, b.taken = min(reached, holds), max(b.taken, holds)
}

func (c *conditionals) close() {
	if len(c.blocks) > 0 {
		c.report(flaw(c.blocks[len(c.blocks)-1].at, `".if" has no ".endif"`))
	}
}

func (c *conditionals) report(f *Flaw) { c.tree.Flaws = append(c.tree.Flaws, *f) }

var predicates = []string{
	"defined", "enabled", "feature", "streq", "strneq", "strstr", "version_atleast", "version_before",
	"openssl_version_atleast", "openssl_version_before", "ssllib_name_startswith", "awslc_api_atleast", "awslc_api_before",
}

// evaluate gives the value of the condition of an .if or .elif line.
func (c *conditionals) evaluate(words []Word) (truth, *Flaw) {
	var text strings.Builder
	for _, w := range words {
		if w.Dynamic {
			return maybe, nil
		}
		text.WriteString(w.Text + " ")
	}
	e := evaluator{rest: text.String(), version: c.version}
	if strings.TrimSpace(e.rest) == "" {
		return no, nil
	}
	value := e.either(0)
	line := Word{Span: Span{words[0].Start, words[len(words)-1].End}}
	switch rest := strings.TrimSpace(e.rest); {
	case e.unknown != "":
		mistake := flaw(c.tree.Within(&line, 0, e.unknown), "unknown predicate %q", Clip(e.unknown))
		mistake.Name, mistake.Candidates = e.unknown, predicates
		return maybe, mistake
	case e.unreadable:
		return maybe, nil
	case rest != "":
		return maybe, flaw(c.tree.Within(&line, 0, rest), "unexpected %q after the condition", Clip(rest))
	}
	return value, nil
}

// evaluator reads a condition: terms with !, && and ||, in parentheses or not.
type evaluator struct {
	rest    string
	version string
	// unreadable is set by anything that it cannot read, and unknown by a name that is no predicate.
	unreadable bool
	unknown    string
}

func (e *evaluator) skip(token string) bool {
	var found bool
	e.rest, found = strings.CutPrefix(strings.TrimLeft(e.rest, " \t"), token)
	return found
}

func (e *evaluator) either(depth int) truth {
	value := no
	for more := true; more; more = !e.unreadable && e.skip("||") {
		both := e.term(depth)
		for !e.unreadable && e.skip("&&") {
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
		name := Identifier(e.rest)
		e.rest = e.rest[len(name):]
		if n, err := strconv.Atoi(name); err == nil {
			return truthOf(n != 0)
		}
		args, rest, closed := strings.Cut(e.rest, ")")
		if !slices.Contains(predicates, name) {
			if name != "" && IsLetter(name[0]) {
				e.unknown = name
			}
		} else if closed && args != "" && args[0] == '(' && !strings.ContainsAny(args, `"'\`) {
			e.rest = rest
			return e.predicate(name, args[1:])
		}
	}
	e.unreadable = true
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
	if !IsDigits(major) || rest != "" && !IsDigits(minor) {
		return maybe
	}
	if major+"."+minor == e.version && patch != "" && patch != "0" {
		return maybe
	}
	ownMajor, ownMinor, _ := strings.Cut(e.version, ".")
	return truthOf(slices.Compare([]int64{Atoi(ownMajor), Atoi(ownMinor)}, []int64{Atoi(major), Atoi(minor)}) >= 0)
}
