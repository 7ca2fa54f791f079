package plain

import (
	"strconv"
	"strings"
)

// A Step of a path is a key, or a list position when Index is not negative.
type Step struct {
	Key   string
	Index int
}

// The values of Index that are no position.
const (
	ByKey      = -1
	AnyElement = -2
)

// mostSteps is as deep as a value may be nested.
const mostSteps = 256

// ParsePath reads an optional $ and dot, and then names with dots between them, ['key'], ["key"], [n] and [*].
func ParsePath(path string) (steps []Step, ok bool) {
	rest := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(path), "$"), ".")
	for len(steps) <= mostSteps {
		var step Step
		if step, rest, ok = cutStep(rest); !ok {
			break
		}
		if steps = append(steps, step); rest == "" {
			return steps, true
		}
		rest = strings.TrimPrefix(rest, ".")
	}
	return nil, false
}

func cutStep(path string) (step Step, rest string, ok bool) {
	if !strings.HasPrefix(path, "[") {
		end := strings.IndexAny(path, ".[")
		if end < 0 {
			end = len(path)
		}
		return Step{Key: path[:end], Index: ByKey}, path[end:], end > 0 && !strings.ContainsAny(path[:end], "]*?@()")
	}
	inner, rest, closed := strings.Cut(path[1:], "]")
	inner = strings.TrimSpace(inner)
	switch last := len(inner) - 1; {
	case inner == "*":
		return Step{Index: AnyElement}, rest, closed
	case last > 1 && (inner[0] == '\'' || inner[0] == '"') && inner[last] == inner[0]:
		return Step{Key: inner[1:last], Index: ByKey}, rest, closed
	}
	n, err := strconv.Atoi(inner)
	return Step{Index: n}, rest, closed && err == nil && n >= 0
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
