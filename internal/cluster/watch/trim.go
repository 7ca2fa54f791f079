package watch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Trim is a path of ignoreFields. Its syntax is not that of a [Path]: a quoted key in brackets is
// literal, there are no escapes, and the only subscript is [*].
type Trim struct {
	// Text is the path as written.
	Text  string
	steps []step
}

// ParseTrim parses a path of ignoreFields. A path that it refuses removes nothing.
func ParseTrim(text string) (*Trim, error) {
	if len(text) > maxPathBytes {
		return nil, fmt.Errorf("it is longer than %d bytes", maxPathBytes)
	}
	t := &Trim{Text: text}
	for rest := text; rest != ""; {
		switch rest[0] {
		case '.':
			rest = rest[1:]
		case '[':
			next, after, err := cutBracket(rest[1:])
			if err != nil {
				return nil, err
			}
			t.steps, rest = append(t.steps, next), after
		default:
			end := strings.IndexAny(rest+".", ".[")
			t.steps, rest = append(t.steps, step{key: rest[:end]}), rest[end:]
		}
	}
	switch {
	case len(t.steps) == 0:
		return nil, errors.New("it is empty")
	case t.steps[len(t.steps)-1].list:
		return nil, errors.New("it must end in a key, not in [*]")
	}
	return t, nil
}

// cutBracket reads what follows a [.
func cutBracket(text string) (next step, rest string, err error) {
	closer := "]"
	if strings.HasPrefix(text, "'") || strings.HasPrefix(text, `"`) {
		closer, text = text[:1]+"]", text[1:]
	}
	inside, rest, closed := strings.Cut(text, closer)
	if !closed {
		return step{}, "", fmt.Errorf("a %s is missing", closer)
	}
	if closer == "]" {
		if inside == "*" {
			return step{list: true}, rest, nil
		}
		if _, err := strconv.Atoi(inside); err == nil || strings.ContainsAny(inside, "?:") {
			return step{}, "", errors.New("the only subscript of a list is [*], for every element")
		}
	}
	return step{key: inside}, rest, nil
}

// Keys returns the keys of a path that has no [*], and otherwise nil.
func (t *Trim) Keys() []string {
	if slices.Contains(t.steps, step{list: true}) {
		return nil
	}
	return keysOf(t.steps)
}

// Apply returns the object without the path's fields, sharing all that it leaves alone.
// It calls removed, unless that is nil, with each field and whether it was alone in its mapping.
func (t *Trim) Apply(object map[string]any, removed func(key string, value any, alone bool)) map[string]any {
	if trimmed, changed := without(object, t.steps, removed); changed {
		object, _ = trimmed.(map[string]any)
	}
	return object
}

func without(value any, steps []step, removed func(string, any, bool)) (trimmed any, changed bool) {
	if steps[0].list {
		list, _ := value.([]any)
		for i, element := range list {
			if element, ok := without(element, steps[1:], removed); ok {
				if !changed {
					list, changed = slices.Clone(list), true
				}
				list[i] = element
			}
		}
		return list, changed
	}
	key := steps[0].key
	mapping, _ := value.(map[string]any)
	child, found := mapping[key]
	if found && len(steps) > 1 {
		child, found = without(child, steps[1:], removed)
	}
	if !found {
		return nil, false
	}
	mapping = maps.Clone(mapping)
	if len(steps) > 1 {
		mapping[key] = child
		return mapping, true
	}
	delete(mapping, key)
	if removed != nil {
		removed(key, child, len(mapping) == 0)
	}
	return mapping, true
}

// covers reports whether the trim removes what a path reads.
func (t *Trim) covers(p *Path) bool {
	return len(t.steps) <= len(p.steps) && slices.Equal(t.steps, p.steps[:len(t.steps)])
}
