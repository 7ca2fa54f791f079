package isolate

import (
	"fmt"
	"slices"
	"testing"
)

// search has n changes, and judges a set of them by which are taken.
func search(n int, judge func(taken func(int) bool) Trial) (s *Search, trials *int) {
	s, trials = &Search{All: judge(func(int) bool { return true })}, new(int)
	for i := range n {
		s.Names = append(s.Names, fmt.Sprint("object-", i))
	}
	s.Try = func(withheld []int) Trial {
		*trials++
		return judge(func(i int) bool { return !slices.Contains(withheld, i) })
	}
	return s, trials
}

func failsIf(bad bool, cause string) Trial {
	if !bad {
		return Trial{}
	}
	return Trial{Cause: cause, Failed: true}
}

func TestSelect(t *testing.T) {
	type taken = func(int) bool
	for _, c := range []struct {
		name  string
		n     int
		judge func(taken) Trial
		want  []int
	}{
		{"two bad among many", 1000, func(has taken) Trial { return failsIf(has(3) || has(700), "bad") }, []int{3, 700}},
		{"the later of two that clash", 4, func(has taken) Trial { return failsIf(has(1) && has(2), "clash") }, []int{2}},
		{"one that needs a later one", 4, func(has taken) Trial { return failsIf(has(1) || has(0) && !has(3), "bad") }, []int{1}},
		{"two that need each other", 3, func(has taken) Trial { return failsIf(has(1) || has(0) != has(2), "bad") }, []int{1}},
		{"a fault of the templates", 5, func(taken) Trial { return failsIf(true, "always") }, nil},
		{"a baseline that lacks something", 100, func(has taken) Trial {
			if !has(0) {
				return failsIf(true, "lacking")
			}
			return failsIf(has(42), "bad")
		}, []int{42}},
		{"a fragment that the check always refuses", 4, func(has taken) Trial {
			if has(2) {
				return failsIf(true, "bad")
			}
			return Trial{Cause: "fragment"}
		}, []int{2}},
		{"more bad ones than the trials can tell", 1000, func(has taken) Trial {
			return failsIf(slices.ContainsFunc((&Search{Names: make([]string, 1000)}).from(0), has), "bad")
		}, nil},
	} {
		s, trials := search(c.n, c.judge)
		var got []int
		for _, held := range s.Select() {
			got = append(got, held.Index)
		}
		if !slices.Equal(got, c.want) || *trials > mostTrials {
			t.Errorf("%s: holds %v after %d trials, want %v", c.name, got, *trials, c.want)
		}
	}
}

func TestCulprit(t *testing.T) {
	for cause, most := range map[string]int{"object-4321 is bad": 2, "something is bad": 16} {
		s, trials := search(5000, func(has func(int) bool) Trial { return failsIf(has(4321), cause) })
		if i, found := s.Culprit(); i != 4321 || !found || *trials > most {
			t.Errorf("%s: got %d, %v after %d trials", cause, i, found, *trials)
		}
	}
	s, _ := search(20, func(has func(int) bool) Trial { return failsIf(has(1) || has(15), "bad") })
	if i, found := s.Culprit(); found {
		t.Errorf("blames %d, though two are bad", i)
	}
}
