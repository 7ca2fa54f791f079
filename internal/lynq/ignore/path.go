// Package ignore implements Lynq's ignoreFields: JSONPaths whose live values are copied into the object to be sent.
package ignore

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ohler55/ojg/jp"
)

// Path is a parsed ignoreFields path.
type Path struct {
	Text string
	// steps are the fragments after the root.
	steps jp.Expr
}

// Bounds on a path. The filter evaluator takes the product of all its many-valued operands, and cannot be stopped.
const (
	longestPath      = 1024
	mostFilterFans   = 2
	mostFilterCommas = 10
)

// ErrNoRoot is the one refusal that Lynq's guide describes and its code does not make.
var ErrNoRoot = errors.New("it must begin with $. Lynq's guide refuses such a path, though Lynq itself would let it through")

var (
	quotedText = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`)
	fans       = regexp.MustCompile(`\.\.|[.\[]\*|[:?]`)
)

// Parse parses a path with the library that Lynq uses.
func Parse(text string) (Path, error) {
	if len(text) > longestPath {
		return Path{}, fmt.Errorf("it is longer than the limit of %d bytes", longestPath)
	}
	expr, err := jp.ParseString(text)
	if err != nil {
		return Path{}, errors.New(strings.TrimSuffix(err.Error(), " in "+text))
	}
	if !strings.HasPrefix(text, "$") {
		return Path{}, ErrNoRoot
	}
	for _, step := range expr {
		if filter, ok := step.(*jp.Filter); ok {
			script := quotedText.ReplaceAllString(strings.TrimPrefix(filter.String(), "[?"), "")
			if len(fans.FindAllString(script, -1)) > mostFilterFans || strings.Count(script, ",") > mostFilterCommas {
				return Path{}, fmt.Errorf("a filter may hold at most %d wildcards, slices, descents or filters, and %d commas", mostFilterFans, mostFilterCommas)
			}
		}
	}
	return Path{Text: text, steps: expr[1:]}, nil
}

// Place is a list of keys (string) and list positions (int) from an object's root.
type Place []any

// String gives the path that selects just this place.
func (p Place) String() string {
	var text strings.Builder
	text.WriteByte('$')
	for _, step := range p {
		text.WriteString(Spell(step))
	}
	return text.String()
}

func isBare(key string) bool {
	return key != "" && key[0] > '9' && !strings.ContainsFunc(key, func(r rune) bool {
		return r != '_' && (r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r))
	})
}

// Spell writes one key or list position as it stands in a path.
func Spell(step any) string {
	key, ok := step.(string)
	switch {
	case !ok:
		return fmt.Sprintf("[%d]", step)
	case isBare(key):
		return "." + key
	}
	return "[" + Quote(key) + "]"
}

// Quote writes a string as it stands in brackets or in a filter.
func Quote(text string) string { return string(jp.AppendString(nil, text, '\'')) }

// compare puts a place before those inside it, and list items in their order.
func (p Place) compare(other Place) int {
	return slices.CompareFunc(p, other, func(a, b any) int {
		i, _ := a.(int)
		j, _ := b.(int)
		x, _ := a.(string)
		y, _ := b.(string)
		return cmp.Or(cmp.Compare(i, j), cmp.Compare(x, y))
	})
}

func (p Place) with(step any) Place { return append(p[:len(p):len(p)], step) }

func (p Place) expr() jp.Expr {
	expr := jp.R()
	for _, step := range p {
		if key, ok := step.(string); ok {
			expr = expr.C(key)
		} else {
			expr = expr.N(step.(int))
		}
	}
	return expr
}
