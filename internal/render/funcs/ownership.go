package funcs

import (
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/template/run"
)

// An ownership is what a call of statusPatch claims of the lists in a status, which other controllers write to as well.
type ownership struct {
	// lists is the argument ownedLists as JSON, or "" if that claims nothing.
	lists string
	at    run.Pos
}

// ownershipOf checks the argument ownedLists against the status of each phase.
func ownershipOf(c *run.Call, statuses plain.Map) (owned ownership) {
	if c.At != nil {
		owned.at = *c.At
	}
	if len(c.Args) < 3 {
		return owned
	}
	selectors, _ := Plain(c, c.Args[2]).(plain.Map)
	for _, pointer := range plain.Keys(selectors) {
		selector, _ := selectors[pointer].(plain.Map)
		if len(selector) == 0 {
			c.Abort("ownedLists needs a map with at least one field for %q", pointer)
		}
		steps, found := pointerSteps(c, pointer), false
		for _, phase := range plain.Keys(statuses) {
			list, present := plain.Get(statuses[phase], steps...)
			entries, isList := list.([]any)
			if found = found || present; present && !isList {
				c.Abort("the owned %s is no list in the phase %s", pointer, phase)
			}
			for i, entry := range entries {
				if !hasFields(c, entry, selector) {
					c.Abort("in the phase %s, entry %d of %s lacks the fields that ownedLists gives it: %s", phase, i, pointer, plain.JSON(selector))
				}
			}
		}
		if !found {
			c.Abort("no phase has the owned list %s", pointer)
		}
	}
	if len(selectors) > 0 {
		owned.lists = plain.JSON(selectors)
	}
	return owned
}

func pointerSteps(c *run.Call, pointer string) (steps []any) {
	c.Step(len(pointer))
	if !strings.HasPrefix(pointer, "/") || strings.Count(pointer, "~") != strings.Count(pointer, "~0")+strings.Count(pointer, "~1") {
		c.Abort("the key %q of ownedLists is no JSON pointer, such as /parents", pointer)
	}
	for _, step := range strings.Split(pointer[1:], "/") {
		steps = append(steps, strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
	}
	return steps
}

// hasFields reports whether an entry has all that the selector has, at any depth.
func hasFields(c *run.Call, entry any, selector plain.Map) bool {
	fields, isMap := entry.(plain.Map)
	for key, wanted := range selector {
		c.Step(4)
		given, present := fields[key]
		nested, isNested := wanted.(plain.Map)
		if !present || isNested && !hasFields(c, given, nested) || !isNested && !plain.Equal(wanted, given) {
			return false
		}
	}
	return isMap
}
