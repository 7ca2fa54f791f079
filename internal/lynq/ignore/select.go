package ignore

import (
	"errors"
	"slices"

	"github.com/ohler55/ojg/jp"

	"haplab/internal/base/plain"
)

// Pair is one field as the live and the desired object each have it. The places differ only after a filter or a
// negative index, which each object answers for itself.
type Pair struct {
	Live, Desired Place
	// InLive and InDesired say whether the place exists. One that does not is where the field would be made.
	InLive, InDesired bool
	// unplaced is set when the desired object has no place that the field could be made at.
	unplaced bool
}

// mostVisits bounds the work of one path. A place that lies deep counts as several visits.
const mostVisits = 100_000

// ErrTooWide is returned for a path that takes too long to follow.
var ErrTooWide = errors.New("the path takes more than 100000 steps to follow, which is the limit")

type selector struct {
	live, desired plain.Map
	visits        int
}

// selectPairs follows steps through both objects at once, a fragment at a time, so that no place is visited twice
// for one fragment however unions and descents overlap. It gives up when visits passes mostVisits.
func selectPairs(steps jp.Expr, live, desired plain.Map) (pairs []Pair, visits int) {
	s := selector{live: live, desired: desired}
	pairs = []Pair{{InLive: live != nil, InDesired: true}}
	for _, step := range steps {
		var next []Pair
		seen := map[string]bool{}
		for _, pair := range pairs {
			for _, child := range s.follow(pair, step) {
				if id := child.Live.String() + child.Desired.String(); !seen[id] {
					seen[id] = true
					next = append(next, child)
				}
			}
			if s.visits > mostVisits {
				return nil, s.visits
			}
		}
		pairs = next
	}
	return pairs, s.visits
}

func (s *selector) values(at Pair) (live, desired any) {
	if at.InLive {
		live, _ = plain.Get(s.live, at.Live...)
	}
	if at.InDesired {
		desired, _ = plain.Get(s.desired, at.Desired...)
	}
	return live, desired
}

func (s *selector) follow(at Pair, step jp.Frag) []Pair {
	live, desired := s.values(at)
	switch step := step.(type) {
	case jp.Bracket:
		return []Pair{at}
	case jp.Descent:
		return s.descend(at, nil)
	case *jp.Filter:
		return s.byIdentity(at, s.filter(s.live, at.Live, live, step), s.filter(s.desired, at.Desired, desired, step))
	case jp.Nth:
		inLive, inDesired := children(live, step), children(desired, step)
		if len(inLive) == 1 && len(inDesired) == 1 {
			return []Pair{s.child(at, inLive[0], inDesired[0], true, true)}
		}
		return s.byPosition(at, inLive, inDesired, step >= 0)
	}
	return s.byPosition(at, children(live, step), children(desired, step), false)
}

func (s *selector) descend(at Pair, found []Pair) []Pair {
	found = append(found, at)
	for _, child := range s.follow(at, jp.Wildcard('*')) {
		if s.visits <= mostVisits && !slices.Equal(child.Live, Place{"metadata", "managedFields"}) {
			found = s.descend(child, found)
		}
	}
	return found
}

func (s *selector) child(at Pair, live, desired any, inLive, inDesired bool) Pair {
	s.visits += 1 + len(at.Live)/4
	return Pair{at.Live.with(live), at.Desired.with(desired), inLive, inDesired, at.unplaced}
}

// byPosition pairs children that have the same key or position. Only an explicit index can make a list.
func (s *selector) byPosition(at Pair, inLive, inDesired []any, makesList bool) (pairs []Pair) {
	live, desired := s.values(at)
	seen := map[any]bool{}
	for _, step := range slices.Concat(inLive, inDesired) {
		if seen[step] {
			continue
		}
		seen[step] = true
		_, liveHas := plain.Get(live, step)
		_, desiredHas := plain.Get(desired, step)
		pair := s.child(at, step, step, liveHas, desiredHas)
		if _, isIndex := step.(int); isIndex && !desiredHas && !makesList {
			pair.unplaced = true
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// byIdentity pairs what a filter chose in each object: a lone match with a lone match, and otherwise by name.
func (s *selector) byIdentity(at Pair, inLive, inDesired []any) (pairs []Pair) {
	live, desired := s.values(at)
	lone := len(inLive) == 1 && len(inDesired) == 1
	identity := func(parent, step any) any {
		if lone {
			return nil
		}
		if name := plain.At[string](parent, step, "name"); name != "" {
			return name
		}
		return step
	}
	waiting := map[any][]any{}
	for _, step := range inDesired {
		id := identity(desired, step)
		waiting[id] = append(waiting[id], step)
	}
	paired := map[any]bool{}
	for _, step := range inLive {
		id := identity(live, step)
		if partners := waiting[id]; len(partners) > 0 {
			pairs = append(pairs, s.child(at, step, partners[0], true, true))
			paired[partners[0]], waiting[id] = true, partners[1:]
			continue
		}
		pair := s.child(at, step, step, true, false)
		pair.unplaced = true
		pairs = append(pairs, pair)
	}
	for _, step := range inDesired {
		if !paired[step] {
			pairs = append(pairs, s.child(at, step, step, false, true))
		}
	}
	return pairs
}

// filter returns the keys or positions of value that pass. It asks from the root, which a filter may refer to.
func (s *selector) filter(root plain.Map, at Place, value any, filter *jp.Filter) (steps []any) {
	all := children(value, jp.Wildcard('*'))
	if s.visits += len(all); len(all) == 0 {
		return nil
	}
	passed := map[string]bool{}
	for _, match := range append(at.expr(), filter).Get(root) {
		passed[plain.JSON(match)] = true
	}
	for _, step := range all {
		if item, _ := plain.Get(value, step); passed[plain.JSON(item)] {
			steps = append(steps, step)
		}
	}
	return steps
}

// children returns the keys or positions of value that a fragment selects. It has the library select from a
// stand-in whose elements are their own keys, so that slices and unions mean exactly what they mean to Lynq.
func children(value any, step jp.Frag) []any {
	switch v := value.(type) {
	case []any:
		positions := make([]any, len(v))
		for i := range v {
			positions[i] = i
		}
		return jp.Expr{step}.Get(positions)
	case plain.Map:
		var keys []any
		switch step := step.(type) {
		case jp.Child:
			keys = []any{string(step)}
		case jp.Union:
			keys = slices.Clone(step)
		case jp.Wildcard:
			for _, key := range plain.Keys(v) {
				keys = append(keys, key)
			}
		}
		return slices.DeleteFunc(keys, func(key any) bool {
			name, isKey := key.(string)
			_, has := v[name]
			return !isKey || !has
		})
	}
	return nil
}
