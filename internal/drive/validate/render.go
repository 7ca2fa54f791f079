package validate

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
)

// Render renders the one test that Only names, runs none of its assertions, and also gives its fixtures.
// There is no output when the test cannot be run.
func (s *Suite) Render() (output *render.Result, fixtures []manifest.Object, problems diag.List) {
	tests, problems := s.choose()
	if len(tests) > 1 {
		problems.Errorf(diag.Config, diag.Place{}, "%q names %d tests, and a render takes the fixtures of one", s.Only[0], len(tests))
	}
	if problems.HasErrors() {
		return nil, nil, problems
	}
	t := trial{Suite: s, test: tests[0]}
	if reason, _ := s.excuse(t.test); reason != "" {
		problems.Errorf(diag.Config, t.test.Key.Place(), "the test %q cannot run: %s", t.test.Name, reason)
		return nil, nil, problems
	}
	if problem := t.prepare(); problem != nil {
		return nil, nil, diag.List{*problem}
	}
	for _, group := range slices.Concat(s.Program.Config.Global.Fixtures, t.test.Fixtures) {
		for _, o := range group.Objects {
			o.Key = group.Key.Value
			fixtures = append(fixtures, o)
		}
	}
	output = t.render(t.input)
	return output, fixtures, output.Diagnostics
}
