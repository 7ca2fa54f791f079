package main

import (
	"errors"
	"strconv"
	"strings"

	"haplab/internal/protocol"
)

// limitFlags declares a flag for each limit.
func (c *call) limitFlags(limits *protocol.Limits) {
	for _, limit := range []struct {
		name, usage string
		value       *int64
	}{
		{"max-input", "`SIZE` of one input file, such as 128MiB", &limits.InputBytes},
		{"max-nesting", "`N` levels of nesting in YAML, schemas and templates", &limits.Nesting},
		{"max-aliased", "`N` values that the YAML aliases of a file stand for", &limits.AliasNodes},
		{"max-depth", "budget `N` for nested calls in templates", &limits.Depth},
		{"max-steps", "budget `N` for the loops and calls of a render", &limits.Steps},
		{"max-output", "`SIZE` of the output of a render", &limits.OutputBytes},
		{"max-memory", "`SIZE` of what the templates of a render allocate", &limits.MemoryBytes},
		{"max-events", "`N` events on a timeline", &limits.TimelineEvents},
	} {
		c.flags.Func(limit.name, limit.usage, func(text string) (err error) {
			*limit.value, err = parseAmount(text)
			return err
		})
	}
}

// parseAmount reads a positive whole number with an optional unit: k, M, G, or Ki, Mi, Gi, each with or without B.
func parseAmount(text string) (int64, error) {
	units := map[string]int64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30}
	text = strings.TrimSuffix(strings.ToLower(text), "b")
	digits := strings.TrimRight(text, "kmgi")
	unit := units[text[len(digits):]]
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || unit == 0 || n < 1 || n > 1<<60/unit {
		return 0, errors.New("want a positive whole number, such as 500, 200M or 128MiB")
	}
	return n * unit, nil
}
