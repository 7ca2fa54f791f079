package plain

import (
	"strconv"
	"strings"
)

// A Step of a path is a key, or a list position when Index is not negative.
type Step struct {
	Key   string
	Index int
	// Bare says that the key was written after a dot, without quotes.
	Bare bool
}

// The values of Index that are no position.
const (
	ByKey      = -1
	AnyElement = -2
)

// mostSteps is as deep as a value may be nested.
const mostSteps = 256

// ParsePath reads an optional $ and then .key, ['key'], ["key"], [n] and [*]. The first key needs no dot.
func ParsePath(path string) (steps []Step, ok bool) {
	rest, rooted := strings.CutPrefix(path, "$")
	if !rooted && !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "[") {
		rest = "." + rest
	}
	for rest != "" && len(steps) <= mostSteps {
		step := Step{Index: ByKey}
		switch {
		case rest[0] == '.':
			end := 1 + strings.IndexAny(rest[1:], ".[")
			if end == 0 {
				end = len(rest)
			}
			step.Key, step.Bare, rest = rest[1:end], true, rest[end:]
			ok = step.Key != "" && step.Key != "*"
		case strings.HasPrefix(rest, "['"), strings.HasPrefix(rest, `["`):
			step.Key, rest, ok = strings.Cut(rest[2:], rest[1:2]+"]")
		case strings.HasPrefix(rest, "[*]"):
			step.Index, rest, ok = AnyElement, rest[len("[*]"):], true
		default:
			var digits string
			digits, rest, ok = strings.Cut(rest, "]")
			n, err := strconv.ParseUint(strings.TrimPrefix(digits, "["), 10, 31)
			step.Index, ok = int(n), ok && err == nil && digits[0] == '['
		}
		if !ok {
			return nil, false
		}
		steps = append(steps, step)
	}
	return steps, rest == ""
}

// Exists reports whether every step can be followed from value. What stands at the end does not matter, even a null.
func Exists(value any, path []Step) bool {
	for i, step := range path {
		mapping, _ := value.(Map)
		list, _ := value.([]any)
		var found bool
		switch {
		case step.Index == ByKey:
			value, found = mapping[step.Key]
		case step.Index == AnyElement:
			for _, element := range list {
				if Exists(element, path[i+1:]) {
					return true
				}
			}
		case step.Index < len(list):
			value, found = list[step.Index], true
		}
		if !found {
			return false
		}
	}
	return true
}
