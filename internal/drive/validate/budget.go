package validate

import (
	"cmp"
	"fmt"

	"haplab/internal/template/run"
)

// Tests are charged in the order of their names, so a verdict depends neither on timing nor on Workers.
const (
	// mostRunaways is how many tests may reach the step limit, so that an endless loop is not waited for in each.
	mostRunaways = 3
	// All tests together have sharedBudgets times the steps of one render, and one more for every testsPerBudget tests.
	sharedBudgets, testsPerBudget = 10, 20
)

// spending is what the tests so far have used.
type spending struct {
	steps           int64
	tests, runaways int64
}

func (s *Suite) stepLimit() int64 { return cmp.Or(s.Input.Limits.Steps, run.DefaultLimits.Steps) }

// charge counts one render, or the assertions of one test.
func (s *Suite) charge(steps int64) {
	s.steps += steps
	if steps >= s.stepLimit() {
		s.runaways++
	}
}

// admit counts a test, or says why it may not run.
func (s *Suite) admit() (reason string) {
	budgets := sharedBudgets + s.tests/testsPerBudget
	switch {
	case s.runaways >= mostRunaways:
		return fmt.Sprintf("%d tests before it reached the step limit", mostRunaways)
	case s.steps/budgets >= s.stepLimit():
		return fmt.Sprintf("the tests before it used up the limit of %d step budgets", budgets)
	}
	s.tests++
	return ""
}
