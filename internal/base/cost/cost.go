// Package cost bounds, before it is done, library work whose time is out of proportion to the length of its input.
// Both template engines charge by it. The unit is one short statement of a HAPTIC template.
package cost

import (
	"math"
	"regexp/syntax"
	"strings"
	"unicode"
)

// ParseRegexp bounds parsing a pattern once.
func ParseRegexp(pattern string) int {
	const (
		perByte = 20
		// perTable is for \p{…}, whose hundreds of ranges are copied, folded and sorted.
		perTable = 4000
		// With (?i), a range is folded one character at a time, and may span all that have a case.
		perFoldedRune, foldedRunes, asciiRunes = 3, 125_000, 64
	)
	steps := perByte*len(pattern) + perTable*(strings.Count(pattern, `\p`)+strings.Count(pattern, `\P`))
	if !mayFold(pattern) {
		return steps
	}
	for _, upperEnd := range strings.Split(pattern, "-")[1:] {
		if strings.HasPrefix(upperEnd, `\x{`) || upperEnd != "" && upperEnd[0] > unicode.MaxASCII {
			steps += perFoldedRune * foldedRunes
		} else {
			steps += perFoldedRune * asciiRunes
		}
	}
	return steps
}

func mayFold(pattern string) bool {
	for _, group := range strings.Split(pattern, "(?")[1:] {
		if flags := strings.TrimLeft(group, "msU"); strings.HasPrefix(flags, "i") {
			return true
		}
	}
	return false
}

// A Program describes what a parsed pattern compiles to.
type Program struct {
	// Instructions and Ranges count a repeated part as often as it may occur.
	Instructions, Ranges int
	Groups               int
	// anchored says that it has ^, for which the compiler tries to build a second, one-pass program.
	anchored bool
}

// ProgramOf measures a parsed pattern.
func ProgramOf(tree *syntax.Regexp) Program {
	p := Program{Instructions: 1, anchored: tree.Op == syntax.OpBeginText}
	switch tree.Op {
	case syntax.OpLiteral:
		p.Instructions = len(tree.Rune)
	case syntax.OpCharClass:
		p.Ranges = len(tree.Rune) / 2
	case syntax.OpCapture:
		p.Groups = 1
	default:
	}
	for _, sub := range tree.Sub {
		part := ProgramOf(sub)
		p.Instructions += part.Instructions
		p.Ranges += part.Ranges
		p.Groups += part.Groups
		p.anchored = p.anchored || part.anchored
	}
	times := max(tree.Min, tree.Max, 1)
	p.Instructions *= times
	p.Ranges *= times
	return p
}

// Compile bounds compiling the program, after its pattern is parsed.
func (p Program) Compile() int {
	const perInstruction, longestOnePass, mergedPerStep = 40, 2000, 64
	steps := perInstruction * p.Instructions
	if p.anchored && p.Instructions < longestOnePass {
		// From each instruction, the characters that may follow are merged at each branch after it.
		steps += p.Ranges + p.Instructions*p.Instructions*(p.Instructions+p.Ranges)/(mergedPerStep*mergedPerStep)
	}
	return steps
}

// Width bounds the instructions that a search runs for each byte. Each thread of it carries a copy of all groups.
func (p Program) Width() int {
	const groupsPerInstruction = 32
	return p.Instructions + p.Instructions*p.Groups/groupsPerInstruction
}

// ParseFloat bounds reading one number. Package strconv falls back on long division for a number that is
// subnormal, out of range, or halfway between two floats, which takes more digits than a float has.
func ParseFloat(text string) int {
	const plainDigits, longDivision = 15, 3000
	if len(text) <= plainDigits && !strings.ContainsAny(text, "eE") {
		return 0
	}
	return longDivision + len(text)
}

// ParseFloats bounds reading all numbers of a JSON or YAML text.
func ParseFloats(text string) (steps int) {
	isOutside := func(r rune) bool { return (r < '0' || r > '9') && !strings.ContainsRune(".eE+-_", r) }
	for number := range strings.FieldsFuncSeq(text, isOutside) {
		if strings.ContainsAny(number, "0123456789") && strings.ContainsAny(number[:1], "0123456789.+-") && len(number) > len("1e9") {
			steps += ParseFloat(number)
		}
	}
	return steps
}

// FormatFloat bounds writing a number with a given precision, for which all its exact digits may be worked out.
func FormatFloat(f float64) int {
	const least, perBit = 20, 3
	_, exponent := math.Frexp(f)
	return least + perBit*max(exponent, -exponent)
}
