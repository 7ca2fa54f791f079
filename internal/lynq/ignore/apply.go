package ignore

import (
	"slices"

	"github.com/ohler55/ojg/jp"

	"haplab/internal/base/plain"
)

// Effect is what one path did to the desired object.
type Effect struct {
	// Copied took their live values, and Dropped were removed because the live object lacks them.
	Copied, Dropped []Pair
	// Unwritten exist in the live object and could not be copied, for the reason in Why.
	Unwritten []Pair
	Why       string
	// Padded is set when a list was made with nulls in it.
	Padded bool
	// Visits counts the places looked at.
	Visits int
}

// Matched reports whether the path selects anything in either object.
func (e Effect) Matched() bool { return len(e.Copied)+len(e.Dropped)+len(e.Unwritten) > 0 }

// Apply copies each place that the path selects from live to desired, and removes those that only desired has.
func (p Path) Apply(live, desired plain.Map) (effect Effect, err error) {
	pairs, visits := selectPairs(p.steps, live, desired)
	if effect.Visits = visits; visits > mostVisits {
		return effect, ErrTooWide
	}
	if why := p.unwritable(); why != "" {
		effect.Unwritten = slices.DeleteFunc(slices.Clone(pairs), func(pair Pair) bool { return !pair.InLive })
		if len(effect.Unwritten) > 0 {
			effect.Why = why
			return effect, nil
		}
	}
	// Removal comes last, as it moves list items.
	var dropped []Place
	for _, pair := range pairs {
		if !pair.InLive {
			effect.Dropped, dropped = append(effect.Dropped, pair), append(dropped, pair.Desired)
			continue
		}
		if !pair.unplaced {
			effect.Padded = effect.Padded || makesList(desired, pair.Desired)
			value, _ := plain.Get(live, pair.Live...)
			if pair.Desired.expr().Set(desired, plain.Clone(value)) == nil {
				if _, written := plain.Get(desired, pair.Desired...); written {
					effect.Copied = append(effect.Copied, pair)
					continue
				}
			}
		}
		effect.Unwritten = append(effect.Unwritten, pair)
		effect.Why = "the template has no such list item, or a value of another type on the way"
	}
	if len(dropped) > 0 {
		Set(desired, dropped, nil)
	}
	return effect, nil
}

func (p Path) unwritable() string {
	if len(p.steps) == 0 {
		return "the whole object cannot be written; use creationPolicy: Once"
	}
	switch p.steps[len(p.steps)-1].(type) {
	case *jp.Filter:
		return "a path that ends in a filter cannot be written; name a field after the filter"
	case jp.Descent:
		return "a path that ends in .. cannot be written"
	}
	return ""
}

// makesList reports whether writing at place makes a list that is left with a null in it.
func makesList(desired plain.Map, place Place) bool {
	for i, step := range place {
		if index, ok := step.(int); ok {
			if _, exists := plain.Get(desired, place[:i]...); !exists {
				return index > 0 || i < len(place)-1
			}
		}
	}
	return false
}

// removed marks a value for sweep.
type removed struct{}

func sweep(value any) any {
	switch v := value.(type) {
	case plain.Map:
		for key, item := range v {
			if item == (removed{}) {
				delete(v, key)
			} else {
				v[key] = sweep(item)
			}
		}
	case []any:
		v = slices.DeleteFunc(v, func(item any) bool { return item == (removed{}) })
		for i, item := range v {
			v[i] = sweep(item)
		}
		return v
	}
	return value
}

// Fans reports whether the path can select more than one place.
func (p Path) Fans() bool {
	return slices.ContainsFunc(p.steps, func(step jp.Frag) bool {
		switch step.(type) {
		case jp.Child, jp.Nth, jp.Bracket:
			return false
		}
		return true
	})
}

// ApplyAsLynq does what Lynq's code does: it writes the first live match to every place that the path selects.
// The places share that value, so measure desired before copying or encoding it.
func (p Path) ApplyAsLynq(live, desired plain.Map) {
	pairs, _ := selectPairs(p.steps, live, desired)
	first := slices.IndexFunc(pairs, func(pair Pair) bool { return pair.InLive })
	if first < 0 {
		_, _ = p.Apply(live, desired) // Removal is the same in both.
		return
	}
	value, _ := plain.Get(live, pairs[first].Live...)
	value = plain.Clone(value)
	// Lynq swallows errors. After a descent the library's Set would also write inside the value itself, without
	// end, and unions multiply its work, so those are written place by place, the innermost first.
	if !slices.ContainsFunc(p.steps[:max(0, len(p.steps)-1)], overlaps) {
		_ = append(jp.R(), p.steps...).Set(desired, value)
		return
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return b.Desired.compare(a.Desired) })
	for _, pair := range pairs {
		if !pair.unplaced {
			_ = pair.Desired.expr().Set(desired, value)
		}
	}
}

func overlaps(step jp.Frag) bool {
	switch step.(type) {
	case jp.Descent, jp.Union:
		return true
	}
	return false
}
