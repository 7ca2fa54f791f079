// Command tsgen writes the TypeScript types of the protocol from the Go types, so that the two cannot drift,
// and likewise the lists of words that the page highlights or looks for.
//
// Run it from the root of the module. A slice, map or pointer that is not omitted when empty may be
// null in JSON, and is typed so unless its field has the tag ts:"nonnull".
package main

import (
	"errors"
	"fmt"
	"os"
)

const target = "web/src/engine/protocol.ts"

// roots are the types that cross into JavaScript. Whatever they mention is generated too.
var roots = []typeName{
	{"internal/protocol", "Request"},
	{"internal/protocol", "Outcome"},
	{"internal/engine", "Result"},
	{"internal/lynq", "Result"},
	{"internal/haproxy/route", "Result"},
	{"internal/drive/redact", "Result"},
	{"internal/drive/migration", "Result"},
	{"internal/input/chart", "Result"},
	{"internal/input/chart/presets", "Result"},
}

// unprefixed lists the packages whose types keep their names. The Report of package explain becomes ExplainReport.
var unprefixed = []string{"protocol", "diag", "engine"}

func main() {
	text, err := generate(".", roots)
	if err == nil {
		err = errors.Join(os.WriteFile(target, []byte(text), 0o644), os.WriteFile(wordsTarget, []byte(generateWords()), 0o644))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "tsgen:", err)
		os.Exit(1)
	}
}
