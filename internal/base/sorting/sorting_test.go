package sorting

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAgreesWithSlices(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	byTens := func(a, b int) int { return a/10 - b/10 }
	for _, n := range []int{0, 1, 2, 300} {
		list := r.Perm(n)
		if got := Sort(slices.Clone(list), byTens); len(got) != n || !slices.IsSortedFunc(got, byTens) {
			t.Errorf("Sort gives %v", got)
		}
		if got := Stable(slices.Clone(list), byTens); !slices.Equal(got, slices.SortedStableFunc(slices.Values(list), byTens)) {
			t.Errorf("Stable gives %v", got)
		}
	}
}
