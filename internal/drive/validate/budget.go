package validate

import (
	"cmp"
	"fmt"

	"haplab/internal/template/run"
)

// Tests are charged in the order of their names, so a verdict depends neither on timing nor on Workers.
const (
	// mostRunaways is how many renders and assertions may reach the step limit, so that an endless loop is not waited for in each.
	mostRunaways = 3
	// All tests together have sharedBudgets times the steps of one render, and one more for every testsPerBudget tests.
	sharedBudgets, testsPerBudget = 10, 20
	// searchDiscount is for that total. A search is priced at its worst, and few come near it.
	searchDiscount = 4
)

// spending is what the tests so far have used.
type spending struct {
	steps           int64
	tests, runaways int64
}

func (s *Suite) stepLimit() int64 { return cmp.Or(s.Input.Limits.Steps, run.DefaultLimits.Steps) }

// charge counts one render or one assertion.
func (s *Suite) charge(steps, discount int64) {
	s.steps += steps / discount
	if steps >= s.stepLimit() {
		s.runaways++
	}
}

// exhausted says why nothing more may run, if that is so.
func (s *Suite) exhausted() (reason string) {
	budgets := sharedBudgets + s.tests/testsPerBudget
	switch {
	case s.runaways >= mostRunaways:
		return fmt.Sprintf("the step limit was reached %d times before it", mostRunaways)
	case s.steps/budgets >= s.stepLimit():
		return fmt.Sprintf("the tests used up the limit of %d step budgets", budgets)
	}
	return ""
}
