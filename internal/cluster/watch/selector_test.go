package watch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

func TestLabelSelectors(t *testing.T) {
	for text, want := range map[string]string{
		" ":                   "[]",
		" app == a , b.io/c=": "[{app a} {b.io/c }]",
		"app=b,app=a":         "[{app a}]",
	} {
		if got, err := ParseLabelSelector(text); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"app!=shop", "tier in (a,b)", "tier notin (a)", "app", "!app", "n>1", "app=a,", "=x", "app=a b", "app=a=b", "app=a/b"} {
		if _, err := ParseLabelSelector(text); err == nil {
			t.Errorf("%q parses", text)
		}
	}
}

// agreeOnLabels holds the parser to apimachinery's, for the selectors that use only equality.
func agreeOnLabels(t *testing.T, text string) (valid bool) {
	t.Helper()
	got, err := ParseLabelSelector(text)
	requirements, oracleErr := labels.ParseToRequirements(text)
	valid, want := oracleErr == nil, map[Label]bool{}
	for _, r := range requirements {
		if valid = valid && (r.Operator() == selection.Equals || r.Operator() == selection.DoubleEquals); valid {
			want[Label{r.Key(), r.ValuesUnsorted()[0]}] = true
		}
	}
	if valid != (err == nil) {
		t.Errorf("%q: got %v, apimachinery %v, %v", text, err, requirements, oracleErr)
	}
	for _, label := range got {
		if !want[label] {
			t.Errorf("%q: got %v, apimachinery %v", text, label, requirements)
		}
		maps.DeleteFunc(want, func(l Label, _ bool) bool { return l.Key == label.Key })
	}
	if valid && len(want) > 0 {
		t.Errorf("%q: lacks %v", text, want)
	}
	return valid
}

func TestLabelSyntaxAgreesWithAPIMachinery(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"a", "a", "b", "Z", "0", "in", "-", "_", ".", "/", "x.io/", "=", "!", ",", " ", "\t", "(", "é", strings.Repeat("a", 62), strings.Repeat("a.", 126)}
	word := func() (text string) {
		for range random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	valid := 0
	for range 20_000 {
		text := word() + "=" + word()
		if random.IntN(4) == 0 {
			text += ",k=" + word()
		}
		if agreeOnLabels(t, text) {
			valid++
		}
	}
	if valid < 500 {
		t.Errorf("only %d selectors were valid", valid)
	}
}

func FuzzSelectors(f *testing.F) {
	f.Add("a.io/b=c, d==")
	f.Add("spec.l[0]=a=b")
	f.Fuzz(func(t *testing.T, text string) {
		// apimachinery stops reading at a NUL, and knows fewer blanks.
		if !strings.Contains(text, "\x00") && strings.TrimSpace(text) != "" {
			agreeOnLabels(t, text)
		}
		if s, err := ParseFieldSelector(text); err == nil && s != nil && !strings.Contains(text, s.Value) {
			t.Errorf("the value is %q", s.Value)
		}
	})
}
