package funcs

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/base/sorting"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func sortBy(c *run.Call) value.Value {
	if !isSliceOrNil(c.Args[0]) {
		return failure(c, fmt.Errorf("sort_by: a %s is not a slice", value.TypeOf(c.Args[0])))
	}
	sorted, by := sliceOf(c, c.Result, input(c)), c.Args[1]
	chargeSort(c, len(sorted.Elems))
	if t := value.TypeOf(by); t.Kind == types.KindFunc && len(t.Params) == 2 && !t.Variadic && len(t.Results) == 1 && types.Identical(t.Results[0], types.Int) {
		args := make([]value.Value, 2)
		sorting.Stable(sorted.Elems, func(a, b value.Value) int {
			args[0], args[1] = argument(c, a, t.Params[0]), argument(c, b, t.Params[1])
			return c.Apply(by, args...).(int)
		})
		return value.Tuple{sorted, nil}
	}
	if !isList(by) {
		return failure(c, fmt.Errorf("sort_by: needs a list of criteria or a func(a, b T) int, not a %s", value.TypeOf(by)))
	}
	criteria, err := parseCriteria(c, by)
	if err != nil {
		return failure(c, fmt.Errorf("sort_by: %w", err))
	}
	sortByCriteria(c, sorted.Elems, criteria, criterion.of, compareKeys)
	return value.Tuple{sorted, nil}
}

func parseCriteria(c *run.Call, list value.Value) ([]criterion, error) {
	var criteria []criterion
	for _, item := range elements(c, list) {
		text, isString := item.(string)
		if !isString {
			return nil, fmt.Errorf("a criterion must be a string, not a %s", value.TypeOf(item))
		}
		makeSlots(c.Thread, len(text))
		criteria = append(criteria, parseCriterion(text))
	}
	return criteria, nil
}

type criterion struct {
	text string
	// path holds a string for each key and an int for each list position.
	path                       []value.Value
	length, exists, descending bool
}

func parseCriterion(text string) criterion {
	k := criterion{text: text}
	path, modifiers, _ := strings.Cut(text, ":")
	for modifier := range strings.SplitSeq(modifiers, ":") {
		k.exists = k.exists || strings.TrimSpace(modifier) == "exists"
		k.descending = k.descending || strings.TrimSpace(modifier) == "desc"
	}
	path, k.length = strings.CutSuffix(strings.TrimSpace(path), " | length")
	if path == "$" {
		return k
	}
	for segment := range strings.SplitSeq(strings.TrimPrefix(path, "$."), ".") {
		if n, err := strconv.Atoi(strings.Trim(segment, "[]")); err == nil && strings.HasPrefix(segment, "[") && strings.HasSuffix(segment, "]") {
			k.path = append(k.path, n)
		} else {
			k.path = append(k.path, segment)
		}
	}
	return k
}

// of gives what the criterion compares of an item.
func (k criterion) of(c *run.Call, v value.Value) value.Value {
	c.Step(len(k.path))
	for i, segment := range k.path {
		if position, isPosition := segment.(int); isPosition {
			v = childAt(v, plain.Step{Index: position})
		} else {
			v = dig(c.Thread, v, k.path[i:i+1])
		}
	}
	v = pointee(v)
	if k.length {
		v = lengthOf(v)
	}
	if k.exists {
		return v != nil
	}
	return v
}

func lengthOf(v value.Value) int {
	switch v := value.Basic(v).(type) {
	case string:
		return len(v)
	case *value.Slice:
		return len(v.Elems)
	case *value.Map:
		return v.Len()
	}
	return 0
}

func sortByCriteria(c *run.Call, items []value.Value, criteria []criterion,
	keyOf func(criterion, *run.Call, value.Value) value.Value, compare func(c *run.Call, a, b value.Value) int,
) {
	type row struct {
		position int
		item     value.Value
		keys     []value.Value
	}
	makeSlots(c.Thread, product(len(items), len(criteria)+3))
	rows, keys := make([]row, len(items)), make([]value.Value, 0, len(items)*len(criteria))
	for i, item := range items {
		for _, k := range criteria {
			keys = append(keys, keyOf(k, c, item))
		}
		rows[i] = row{i, item, keys[i*len(criteria):]}
	}
	state := stateOf(c.Thread)
	sorting.Sort(rows, func(a, b row) int {
		for i, k := range criteria {
			order := compare(c, a.keys[i], b.keys[i])
			if state.Compared != nil {
				state.logComparison(k, a.keys[i], b.keys[i], order)
			}
			if k.descending {
				order = -order
			}
			if order != 0 {
				return order
			}
		}
		return a.position - b.position
	})
	for i, r := range rows {
		items[i] = r.item
	}
}

func (s *State) logComparison(k criterion, a, b value.Value, order int) {
	const logged = 10_000
	if s.compared++; s.compared > logged {
		return
	}
	show := func(v value.Value) string {
		if text, ok := value.Shown(v); ok && v != nil {
			return fmt.Sprintf("%.80q", text)
		}
		return value.TypeOf(v).String()
	}
	s.Compared(fmt.Sprintf("sort_by %.200s: %s %c %s", k.text, show(a), "<=>"[order+1], show(b)))
}

func compareKeys(c *run.Call, a, b value.Value) int {
	c.Step(1)
	switch {
	case a == nil && b == nil:
		return 0
	case a == nil:
		return 1
	case b == nil:
		return -1
	}
	x, isNumber := value.AsFloat(a)
	y, bothNumbers := value.AsFloat(b)
	if !isNumber || !bothNumbers {
		return compareTexts(c, textOf(c, a), textOf(c, b))
	}
	// Large integers that differ can round to one float.
	m, isInt := value.AsInt(a)
	if n, bothInts := value.AsInt(b); x == y && isInt && bothInts {
		return cmp.Compare(m, n)
	}
	return cmp.Compare(x, y)
}
