package funcs

import (
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// This file holds the shortcuts of the functions with which libraries read untyped objects.

func withShortcut(shortcut func(constants []value.Value) *run.Shortcut, f *run.Func) *run.Func {
	f.Shortcut = shortcut
	return f
}

func digShortcut(keys []value.Value) *run.Shortcut {
	// A longer key is charged for.
	const longestKey = 128
	names := make([]string, len(keys))
	for i, key := range keys {
		if names[i] = key.(string); len(names[i]) > longestKey {
			return nil
		}
	}
	return &run.Shortcut{Path: names}
}

func digStringShortcut(constants []value.Value) *run.Shortcut {
	dig := digShortcut(constants[1:])
	if dig != nil {
		dig.Otherwise, dig.Text = constants[0], true
	}
	return dig
}

func fallbackShortcut(constants []value.Value) *run.Shortcut {
	return &run.Shortcut{Otherwise: constants[0]}
}

func tostringShortcut([]value.Value) *run.Shortcut { return &run.Shortcut{Otherwise: "", Text: true} }
