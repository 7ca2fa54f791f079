package funcs

import (
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// This file holds the shortcuts of the functions with which libraries read untyped objects.

func withShortcut(shortcut func(constants []value.Value) run.Shortcut, f *run.Func) *run.Func {
	f.Shortcut = shortcut
	return f
}

func digShortcut(keys []value.Value) run.Shortcut {
	// A longer key is charged for.
	const longestKey = 128
	names := make([]string, len(keys))
	for i, key := range keys {
		if names[i] = key.(string); len(names[i]) > longestKey {
			return nil
		}
	}
	return func(v value.Value) (value.Value, bool) { return value.Dig(v, names) }
}

func digStringShortcut(constants []value.Value) run.Shortcut {
	otherwise, dig := constants[0], digShortcut(constants[1:])
	if dig == nil {
		return nil
	}
	return func(v value.Value) (value.Value, bool) {
		v, ok := dig(v)
		if v == nil {
			return otherwise, ok
		}
		_, isString := v.(string)
		return v, ok && isString
	}
}

func fallbackShortcut(constants []value.Value) run.Shortcut {
	otherwise := constants[0]
	return func(v value.Value) (value.Value, bool) {
		if v == nil {
			return otherwise, true
		}
		return v, true
	}
}

func tostringShortcut([]value.Value) run.Shortcut {
	return func(v value.Value) (value.Value, bool) {
		if v == nil {
			return "", true
		}
		_, isString := v.(string)
		return v, isString
	}
}
