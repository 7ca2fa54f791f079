package engine

import "testing"

// Templates of February 2026 keep the result of group_by as a map[string]any. No other map converts like that.
func TestUntypedGroupsPassAsAMapOfAny(t *testing.T) {
	const use = `{% var groups map[string]any = kept %}{{ len(groups["a"].([]any)) }}`
	result := New(Options{}).Do(bare(`{% var kept any = group_by([]any{map[string]any{"k": "a"}}, "k") %}` + use))
	if got := mainOf(t, result); got != "1\n" {
		t.Errorf("got %q", got)
	}
	if result := New(Options{}).Do(bare(`{% var kept any = map[string][]string{} %}` + use)); !result.Failed() {
		t.Errorf("a map[string][]string passed as a map[string]any: %q", result.Files)
	}
}
