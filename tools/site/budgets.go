package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
)

// The download budgets, in bytes after brotli.
const (
	engineBudget  = 2_000_000
	moduleBudget  = 3_500_000
	startupBudget = 300_000
	// embedBudget is after gzip, which is all that some documentation hosts offer.
	embedBudget = 10_000
)

// checkBudgets prints what each download weighs, and fails when one is over its budget.
func (s *site) checkBudgets(w io.Writer) error {
	var problems []error
	weigh := func(what, suffix string, budget int, names ...string) {
		size := 0
		for _, name := range names {
			size += cmp.Or(len(s.files[name+suffix]), len(s.files[name]))
		}
		fmt.Fprintf(w, "%-28s %9d of %9d bytes (%s)\n", what, size, budget, suffix[1:])
		if size > budget {
			problems = append(problems, fmt.Errorf("%s is %d bytes over its budget of %d", what, size-budget, budget))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.assets.Modules)) {
		budget := moduleBudget
		if name == "engine" {
			budget = engineBudget
		}
		weigh(name+".wasm", ".br", budget, assetDir+s.assets.Modules[name].File)
	}
	weigh("the rest of the first load", ".br", startupBudget, s.startup...)
	weigh(embedScript, ".gz", embedBudget, embedScript)
	return errors.Join(problems...)
}
