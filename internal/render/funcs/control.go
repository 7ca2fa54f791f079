package funcs

import (
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// SharedType is the type of the variable shared. Its methods read the thread, so any value of it that is not nil will do.
var SharedType = types.NewOpaque("Shared").Noted(types.Note{Missing: func(name string) string {
	if name == "Set" {
		return "a value is stored once, by ComputeIfAbsent; store a map to change it later"
	}
	return ""
}})

func control() Topic {
	return Topic{
		Title: "Failing and sharing",
		Intro: "All roots and snippets of one render see the same `shared`. Nothing in it survives to the next render.",
		Funcs: []*run.Func{
			fn("fail", "(message string) string", "Stops the render with this error. Nothing is deployed, and at admission the object is denied.",
				func(c *run.Call) value.Value {
					c.Stop(c.String(0))
					return ""
				}),
			fn("first_seen", "(parts ...any) bool", "Reports true the first time in a render that it meets these parts, joined with underscores.", firstSeen),
		},
		Objects: []*run.Object{{Type: SharedType, Doc: "The type of `shared`.", Methods: []*run.Func{
			fn("Get", "(key string) any", "Gives the value stored under key, or nil.",
				func(c *run.Call) value.Value { return stateOf(c.Thread).shared[scan(c, 0)] }),
			fn("ComputeIfAbsent", "(key string, compute func() any) (any, bool)", "Gives the value under key, computing and storing it the first time. The second result is true that time.", computeIfAbsent),
		}}},
	}
}

func firstSeen(c *run.Call) value.Value {
	if len(c.Args) == 0 {
		return true
	}
	state := stateOf(c.Thread)
	state.marked = true
	key := state.seenKey[:0]
	c.Step(len(c.Args) / 2)
	for i, part := range c.Args {
		if i > 0 {
			key = append(key, '_')
		}
		text := textOf(c, part)
		makeText(c.Thread, len(text))
		key = append(key, text...)
	}
	state.seenKey = key
	if _, seen := state.shared[string(key)]; seen {
		return false
	}
	c.Step(16)
	c.Alloc(entryBytes)
	state.shared = with(state.shared, string(key), value.Value(true))
	return true
}

func computeIfAbsent(c *run.Call) value.Value {
	state, key := stateOf(c.Thread), scan(c, 0)
	if v, stored := state.shared[key]; stored {
		return value.Tuple{v, false}
	}
	c.Alloc(entryBytes)
	v := c.Apply(c.Args[1])
	state.shared = with(state.shared, key, v)
	return value.Tuple{v, true}
}
