package funcs

import (
	"strings"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func navigation() Topic {
	fallback := fn("fallback", "(v, def any) any", "Gives def when v is nil. An empty string, 0, false and a nil pointer pass through.",
		func(c *run.Call) value.Value {
			if c.Args[0] == nil {
				return c.Args[1]
			}
			return c.Args[0]
		})
	fallback.Shortcut = fallbackShortcut
	return Topic{
		Title: "Navigation and defaults",
		Intro: "`dig` reads typed and untyped objects alike. In a typed object an optional string, struct, list or map that holds its " +
			"zero value counts as absent, while an explicit 0 or false does not.",
		Funcs: []*run.Func{
			withShortcut(digShortcut, fn("dig", "(obj any, keys ...string) any", "Follows keys through maps and structs. Gives nil when one is absent, and never fails.",
				func(c *run.Call) value.Value { return dig(c.Thread, c.Args[0], c.Args[1:]) })),
			withShortcut(digStringShortcut, fn("dig_string", "(obj any, def string, keys ...string) string", "Gives the text of what dig finds, or def when that is nil.",
				func(c *run.Call) value.Value {
					if v := dig(c.Thread, c.Args[0], c.Args[2:]); v != nil {
						return textValue(c, v)
					}
					return c.Args[1]
				})),
			fallback,
			alias("coalesce", fallback),
			fn("isNil", "(v any) bool", "Reports whether v is nil, or a nil pointer, map, slice or function.",
				func(c *run.Call) value.Value { return value.IsNil(c.Args[0]) }),
			fn("jsonpathGet", "(item any, path string) any", "Reads a path such as `$.spec.rules[0].host` or `$.metadata.labels['a.b/c']`. Gives nil for an absent value or a bad path.", jsonpathGet),
			fn("jsonpathSet", "(item any, path string, v any) bool", "Writes v at a path in place, creating missing maps. Reports whether it could.",
				func(c *run.Call) value.Value { return SetPath(c, c.Args[0], c.String(1), c.Args[2]) }),
		},
	}
}

// dig follows keys, which are strings.
func dig(t *run.Thread, v value.Value, keys []value.Value) value.Value {
	if len(keys) == 0 {
		return v
	}
	// An optional struct that is all zero counts as absent. That shows only in a required field beneath it,
	// so the struct is examined once, at the end, and only when the result is zero too.
	var optionalParent *value.Struct
	optional := false
	t.Step(len(keys) / 4)
	for _, key := range keys {
		name := key.(string)
		t.Step(len(name) / scannedPerStep)
		switch container := pointee(v).(type) {
		case *value.Map:
			if !container.HasStringKeys() {
				return nil
			}
			v, _ = container.Lookup(name)
			optional = false
		case *value.Struct:
			i := container.Type.FieldIndex(name)
			if i < 0 || container.Type.Fields[i].File != "" {
				return nil
			}
			if optional {
				optionalParent = container
			}
			field := &container.Type.Fields[i]
			v, optional = container.Fields[i], field.OmitEmpty && mayBeAbsent(field.Type)
		default:
			return nil
		}
	}
	if p, ok := v.(*value.Pointer); ok && (p.Slot == nil || p.Type.Elem.IsScalar()) {
		return pointee(p)
	}
	if (optional || optionalParent != nil) && isZero(t, v) && (optional || isZero(t, optionalParent)) {
		return nil
	}
	return v
}

// mayBeAbsent reports whether an optional field of this type says with its zero value that it is absent.
func mayBeAbsent(t *types.Type) bool {
	return !t.IsInterface() && t.Kind != types.KindPointer
}

func isZero(t *run.Thread, v value.Value) bool {
	if s, ok := v.(string); ok {
		return s == ""
	}
	t.Step(value.TypeOf(v).Cells() / mappedPerStep)
	return value.IsZero(v)
}

// pointee gives what v points to, nil for a nil pointer, and any other value as it is.
func pointee(v value.Value) value.Value {
	p, ok := v.(*value.Pointer)
	switch {
	case !ok:
		return v
	case p.Slot == nil:
		return nil
	}
	return p.Load()
}

// dottedPath splits a path into keys for dig.
func dottedPath(c *run.Call, path string) []value.Value {
	if path == "" {
		c.Abort("the path is empty")
	}
	makeSlots(c.Thread, len(path))
	return value.Strings(strings.Split(path, ".")).Elems
}
