package funcs

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"haplab/internal/base/cost"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func formatting() Topic {
	return Topic{Title: "Formatting", Funcs: []*run.Func{
		fn("sprintf", "(format string, a ...any) string", "Formats as Go's fmt.Sprintf does.", sprintf),
		fn("sprint", "(a ...any) string", "Formats as Go's fmt.Sprint does, with a space between two operands that are not strings.",
			func(c *run.Call) value.Value { return fmt.Sprint(operands(c, c.Args)...) }),
		atMost(4, fn("indent", "(s any, widthFirstBlank ...any) (string, error)",
			"Indents by width, a number of spaces (4) or a string. Skips the first line unless first is true, and blank lines unless blank is.", indent)),
		// The checker expands this one, so it needs no body.
		fn("on_own_lines", "(glob string) string", "Takes only `render_glob \"pattern\"`, and starts the output of each snippet on a line of its own.", nil),
		atMost(2, fn("debug", "(v any, label ...string) string", "Writes v as indented JSON in HAProxy comments.", debug)),
	}}
}

// operands charges for printing values, and gives them as package fmt takes them.
func operands(c *run.Call, args []value.Value) []any {
	const stepsPerOperand = 24
	c.Step(stepsPerOperand * len(args))
	printable := make([]any, len(args))
	for i, arg := range args {
		c.ChargeTree(arg)
		printable[i] = value.Printable(arg)
	}
	return printable
}

func sprintf(c *run.Call) value.Value {
	format, args := scan(c, 0), c.Args[1:]
	printable := operands(c, args)
	rewritten := format
	for _, v := range verbs(c, format, args) {
		if v.operand < 0 || v.operand >= len(args) {
			continue
		}
		// An operand can be used again, and a width pads each of its elements.
		arg := args[v.operand]
		if v.sharp {
			c.ChargeTreeWithTypes(arg)
		}
		size, _ := value.Weigh(arg, c.Limits.Output)
		padded := int(size) / slotBytes
		if value.TypeOf(arg).IsScalar() {
			padded = 1
		}
		makeText(c.Thread, int(size)+product(v.padding, padded))
		writeInstead := func(text string) {
			makeText(c.Thread, len(format))
			rewritten = rewritten[:v.letter] + "s" + rewritten[v.letter+1:]
			printable[v.operand] = text
		}
		switch letter := format[v.letter]; {
		case letter == 'T':
			writeInstead(value.GoTypeName(arg))
		case letter == 'p' && arg != nil && !value.TypeOf(arg).IsScalar():
			// Package fmt would print the addresses of our own values.
			writeInstead(value.Address)
		case v.padding > 0 || strings.IndexByte("eEfF", letter) >= 0:
			c.Step(exactDigits(arg, padded))
		}
	}
	text := fmt.Sprintf(rewritten, printable...)
	c.Alloc(len(text))
	return text
}

// exactDigits prices the floats of an operand with so many elements, for a verb that has a precision.
func exactDigits(arg value.Value, elements int) int {
	if !value.TypeOf(arg).IsScalar() {
		return product(elements, cost.FormatFloat(math.SmallestNonzeroFloat64))
	}
	f, _ := value.AsFloat(arg)
	return cost.FormatFloat(f)
}

// A verb is one conversion of a format, as far as its cost depends on it.
type verb struct {
	// letter is the offset of its last byte.
	letter  int
	operand int
	// padding is its width and precision together.
	padding int
	// sharp is the flag #.
	sharp bool
}

func verbs(c *run.Call, format string, args []value.Value) []verb {
	// Package fmt refuses a width above a million.
	const widest = 1 << 24
	makeSlots(c.Thread, 2*strings.Count(format, "%"))
	var list []verb
	operand := 0
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		start, padding, n := i, 0, 0
		for i++; i < len(format) && strings.IndexByte("0123456789+-# .*[]", format[i]) >= 0; i++ {
			switch b := format[i]; {
			case b >= '0' && b <= '9':
				n = min(10*n+int(b-'0'), widest)
			case b == ']':
				operand, n = n-1, 0
			case b == '*' && operand >= 0 && operand < len(args):
				width, _ := value.AsFloat(args[operand])
				padding += int(min(max(width, -width), widest)) & (2*widest - 1)
				operand++
			default:
				padding, n = padding+n, 0
			}
		}
		if i < len(format) && format[i] != '%' {
			list = append(list, verb{letter: i, operand: operand, padding: padding + n, sharp: strings.Contains(format[start:i], "#")})
			operand++
		}
	}
	return list
}

func indent(c *run.Call) value.Value {
	s := scan(c, 0)
	var options [3]value.Value
	copy(options[:], c.Args[1:])
	prefix := "    "
	switch width := options[0].(type) {
	case nil:
	case string:
		prefix = width
	case int:
		if width < 0 {
			return failure(c, errors.New("indent: the width "+strconv.Itoa(width)+" is negative"))
		}
		makeText(c.Thread, width)
		prefix = strings.Repeat(" ", width)
	default:
		return failure(c, fmt.Errorf("indent: the width must be an int or a string, not a %s", value.TypeOf(width)))
	}
	for _, flag := range options[1:] {
		if _, isBool := flag.(bool); !isBool && flag != nil {
			return failure(c, fmt.Errorf("indent: first and blank must be true or false, not a %s", value.TypeOf(flag)))
		}
	}
	return value.Tuple{prefixLines(c, s, prefix, options[1] == true, options[2] == true), nil}
}

func prefixLines(c *run.Call, s, prefix string, first, blank bool) string {
	lines := strings.Count(s, "\n") + 1
	c.Step(lines)
	size := len(s) + product(lines, len(prefix))
	makeText(c.Thread, size)
	var out strings.Builder
	out.Grow(size)
	for line := range strings.SplitAfterSeq(s, "\n") {
		if (first || out.Len() > 0) && (blank || strings.TrimSpace(line) != "") {
			out.WriteString(prefix)
		}
		out.WriteString(line)
	}
	return out.String()
}

func debug(c *run.Call) value.Value {
	heading := "# DEBUG:"
	if len(c.Args) > 1 && c.String(1) != "" {
		heading = "# DEBUG " + c.String(1) + ":"
	}
	text, err := indentedJSON(c, c.Args[0], "", "  ")
	if err != nil {
		text = value.Text(c.Args[0])
	}
	text = heading + "\n" + prefixLines(c, text, "# ", true, true) + "\n"
	makeText(c.Thread, len(text))
	return text
}
