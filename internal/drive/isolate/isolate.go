// Package isolate finds the objects that spoil a render, so that the others can go on without them.
// It knows the objects only by number and name, and asks its caller to render without some of them.
package isolate

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/sorting"
)

const (
	// mostTrials bounds the renders of one search. Each object that is held costs about five.
	mostTrials = 256
	// mostSuspects bounds the objects that are tried one by one.
	mostSuspects = 8
)

// A Trial is what came of one render.
type Trial struct {
	// Cause is the render's error, or else the HAProxy check's. It names no line of the output, and is empty for a good render.
	Cause string
	// Failed says that there is no output.
	Failed bool
	// Abort ends the search, because the fault lies outside the objects or the caller's budget is spent.
	Abort bool
}

// A Search is about some changes that are bad when all are taken together.
type Search struct {
	// Names has the name of each change's object. One that an error mentions is suspected first.
	Names []string
	// All is the trial that withholds nothing.
	All Trial
	// Try renders without the changes of these indexes, which are in ascending order.
	Try func(withheld []int) Trial

	known map[string]Trial
	// Aborted says that the search was given up, so that its answer rules nothing out.
	Aborted bool
}

// Held is a change that cannot be taken.
type Held struct {
	Index int
	Cause string
}

func (s *Search) try(withheld []int) Trial {
	if len(withheld) == 0 {
		return s.All
	}
	key := fmt.Sprint(withheld)
	trial, known := s.known[key]
	if known {
		return trial
	}
	if s.Aborted = s.Aborted || s.All.Abort || len(s.known) == mostTrials; s.Aborted {
		return Trial{Cause: "not tried", Failed: true}
	}
	if s.known == nil {
		s.known = map[string]Trial{}
	}
	trial = s.Try(withheld)
	s.known[key], s.Aborted = trial, trial.Abort
	return trial
}

// from gives the indexes from first to the last.
func (s *Search) from(first int) []int {
	indexes := make([]int, len(s.Names)-first)
	for i := range indexes {
		indexes[i] = first + i
	}
	return indexes
}

// Culprit finds one change without which all the others are good together.
func (s *Search) Culprit() (index int, found bool) {
	if len(s.Names) == 0 || s.try(s.from(0)).Cause == s.All.Cause {
		return 0, false
	}
	mends := func(i int) bool { return s.try([]int{i}).Cause == "" }
	suspects := slices.DeleteFunc(s.from(0), func(i int) bool {
		return len(s.Names) > mostSuspects && !strings.Contains(s.All.Cause, s.Names[i])
	})
	// A name that is part of a longer one is mentioned with it.
	sorting.Stable(suspects, func(a, b int) int { return s.mention(b) - s.mention(a) })
	for _, i := range suspects[:min(len(suspects), mostSuspects)] {
		if mends(i) {
			return i, true
		}
	}
	// Else it is the one with which the fault first appears, as more and more changes are taken.
	low, high := 0, len(s.Names)
	for high-low > 1 {
		if middle := (low + high) / 2; s.try(s.from(middle)).Cause == s.All.Cause {
			high = middle
		} else {
			low = middle
		}
	}
	return low, mends(low)
}

func (s *Search) mention(i int) int {
	if !strings.Contains(s.All.Cause, s.Names[i]) {
		return 0
	}
	return len(s.Names[i])
}

// Select gives the changes to hold, in ascending order, so that the rest is good. It gives none when that cannot be done.
//
// Where the HAProxy check objects even without any change, as it does to a fragment of a configuration, a change is held
// only for failing the render.
func (s *Search) Select() []Held {
	if len(s.Names) == 0 {
		return nil
	}
	baseline := s.try(s.from(0))
	if baseline.Cause != "" {
		if i, found := s.Culprit(); found {
			return []Held{{i, s.All.Cause}}
		}
		if baseline.Failed || !s.All.Failed {
			return nil
		}
	}
	c := &choice{Search: s, withheld: s.from(0), causes: map[int]string{}, lenient: baseline.Cause != ""}
	// A change may need one that comes after it, so those that are left are tried again.
	for left := -1; left != len(c.withheld); {
		left = len(c.withheld)
		c.bisect(c.withheld)
	}
	c.takeAllButOne()
	if s.Aborted {
		return nil
	}
	held := make([]Held, len(c.withheld))
	for i, index := range c.withheld {
		held[i] = Held{index, c.causes[index]}
	}
	return held
}

// A choice is a good set of changes, which only grows.
type choice struct {
	*Search
	withheld []int
	causes   map[int]string
	lenient  bool
}

// take adds a group of changes, if they are good together with those taken so far.
func (c *choice) take(group []int) (cause string) {
	rest := slices.DeleteFunc(slices.Clone(c.withheld), func(i int) bool {
		_, taken := slices.BinarySearch(group, i)
		return taken
	})
	if trial := c.try(rest); trial.Failed || trial.Cause != "" && !c.lenient {
		return trial.Cause
	}
	c.withheld = rest
	return ""
}

func (c *choice) bisect(group []int) {
	if len(group) == 0 || c.Aborted {
		return
	}
	switch cause := c.take(group); {
	case cause == "":
	case len(group) == 1:
		c.causes[group[0]] = cause
	default:
		c.bisect(group[:len(group)/2])
		c.bisect(group[len(group)/2:])
	}
}

// takeAllButOne finds changes that need each other, and that the halving has always parted or joined with a bad one.
func (c *choice) takeAllButOne() {
	left := c.withheld
	for i := 0; i < len(left) && len(left) > 2 && !c.Aborted; i++ {
		if c.take(slices.Delete(slices.Clone(left), i, i+1)) == "" {
			c.causes[left[i]] = c.All.Cause
			return
		}
	}
}
