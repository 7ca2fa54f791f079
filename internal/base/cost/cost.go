// Package cost bounds, before it is done, library work whose time is out of proportion to the length of its input.
// Both template engines charge by it. The unit is one short statement of a HAPTIC template.
package cost

import (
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
	steps += 2 * perFoldedRune * asciiRunes * (strings.Count(pattern, `\`) + strings.Count(pattern, "[:"))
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
	// threads weighs the instructions that a search can be at, at one time.
	threads int
	// anchored says that it has ^, for which the compiler tries to build a second, one-pass program.
	anchored bool
}

// ProgramOf measures a parsed pattern.
func ProgramOf(tree *syntax.Regexp) Program {
	const fewRanges, slowTest = 8, 2
	p := Program{Instructions: 1, threads: 1, anchored: tree.Op == syntax.OpBeginText}
	switch tree.Op {
	case syntax.OpLiteral:
		// A thread inside a literal came in at a character that the literal has again since.
		p.Instructions, p.threads = len(tree.Rune), 0
		for _, r := range tree.Rune {
			if r == tree.Rune[0] {
				p.threads++
			}
		}
		if tree.Flags&syntax.FoldCase != 0 {
			p.threads *= slowTest
		}
	case syntax.OpCharClass:
		if p.Ranges = len(tree.Rune) / 2; p.Ranges > fewRanges {
			p.threads = slowTest
		}
	case syntax.OpCapture:
		p.Groups = 1
	default:
	}
	for _, sub := range tree.Sub {
		part := ProgramOf(sub)
		p.Instructions += part.Instructions
		p.Ranges += part.Ranges
		p.threads += part.threads
		p.Groups += part.Groups
		p.anchored = p.anchored || part.anchored
	}
	times := max(tree.Min, tree.Max, 1)
	p.Instructions *= times
	p.Ranges *= times
	p.threads *= times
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
	return p.threads + p.threads*p.Groups/groupsPerInstruction
}
