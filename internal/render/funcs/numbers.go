package funcs

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/cost"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func numbers() Topic {
	return Topic{Title: "Numbers", Funcs: []*run.Func{
		fn("abs", "(x int) int", "Gives the absolute value.", func(c *run.Call) value.Value { return max(c.Int(0), -c.Int(0)) }),
		fn("min", "(x, y int) int", "Gives the smaller number.", func(c *run.Call) value.Value { return min(c.Int(0), c.Int(1)) }),
		fn("max", "(x, y int) int", "Gives the larger number.", func(c *run.Call) value.Value { return max(c.Int(0), c.Int(1)) }),
		fn("ceil", "(f float64) float64", "Rounds up.", func(c *run.Call) value.Value { return math.Ceil(c.Args[0].(float64)) }),
		fn("pow", "(x, y float64) float64", "Gives x to the power of y.",
			func(c *run.Call) value.Value { return math.Pow(c.Args[0].(float64), c.Args[1].(float64)) }),
		fn("formatInt", "(i, base int) string", "Writes i in a base from 2 to 36.", formatInt),
		fn("formatFloat", "(f float64, format string, precision int) string", "Writes f in the format \"e\", \"f\" or \"g\". A precision of -1 gives as many digits as needed.", formatFloat),
		fn("parseInt", "(s string, base int) (int, error)", "Reads an integer in a base from 2 to 36.", parseInt),
		fn("parseFloat", "(s string) (float64, error)", "Reads a decimal number.", parseFloat),
		fn("semver_gte", "(version, minimum any) bool", "Compares major and minor numbers. Gives false when either version has no such numbers.",
			func(c *run.Call) value.Value {
				if slices.ContainsFunc(c.Args, isCollection) {
					return false
				}
				version, minimum := majorMinor(scan(c, 0)), majorMinor(scan(c, 1))
				return version != nil && minimum != nil && slices.Compare(version, minimum) >= 0
			}),
	}}
}

func isCollection(v value.Value) bool {
	switch v.(type) {
	case *value.Map, *value.Slice, *value.Struct:
		return true
	}
	return false
}

func formatInt(c *run.Call) value.Value {
	if base := c.Int(1); base < 2 || base > 36 {
		c.Abort("the base must be from 2 to 36, not %d", base)
	}
	return strconv.FormatInt(int64(c.Int(0)), c.Int(1))
}

func formatFloat(c *run.Call) value.Value {
	format, precision := c.String(1), c.Int(2)
	if format != "e" && format != "f" && format != "g" {
		c.Abort(`the format must be "e", "f" or "g", not %q`, format)
	}
	if precision < -1 || precision > 1000 {
		c.Abort("the precision must be from -1 to 1000, not %d", precision)
	}
	c.Step(cost.FormatFloat(c.Args[0].(float64)))
	text := strconv.FormatFloat(c.Args[0].(float64), format[0], precision, 64)
	c.Step(len(text))
	c.Alloc(len(text))
	return text
}

func parseInt(c *run.Call) value.Value {
	if c.Int(1) == 0 {
		return failure(c, fmt.Errorf("parseInt: parsing %q: invalid base 0", scan(c, 0)))
	}
	n, err := strconv.ParseInt(scan(c, 0), c.Int(1), 64)
	return results(c, int(n), renamed(c, err))
}

func parseFloat(c *run.Call) value.Value {
	s := scan(c, 0)
	c.Step(cost.ParseFloat(s))
	f, err := strconv.ParseFloat(s, 64)
	if err == nil && (math.IsNaN(f) || math.IsInf(f, 0) || strings.ContainsAny(s, "xX")) {
		err = &strconv.NumError{Num: s, Err: strconv.ErrSyntax}
	}
	return results(c, f, renamed(c, err))
}

// renamed puts the template's name for a function in place of that of package strconv.
func renamed(c *run.Call, err error) error {
	if err == nil {
		return nil
	}
	_, reason, _ := strings.Cut(err.Error(), ": ")
	return fmt.Errorf("%s: %s", c.Func.Name, reason)
}

func majorMinor(version string) []int {
	parts := strings.SplitN(strings.TrimPrefix(version, "v"), ".", 3)
	if len(parts) < 2 {
		return nil
	}
	major, majorErr := strconv.Atoi(parts[0])
	minor, minorErr := strconv.Atoi(parts[1])
	if majorErr != nil || minorErr != nil {
		return nil
	}
	return []int{major, minor}
}
