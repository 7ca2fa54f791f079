package funcs

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"haplab/internal/base/sorting"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func collections() Topic {
	return Topic{Title: "Collections", Funcs: []*run.Func{
		fn("keys", "(m any) []string", "Gives the keys of a map in byte order, and none for anything else.", keys),
		fn("merge", "(a, b map[string]any) map[string]any", "Gives a new map with the entries of both. Those of b win, and nested maps are not merged.", merge),
		fn("namespace", "(init map[string]any) map[string]any", "Gives a copy of init, to carry state across the turns of a loop.", merge),
		fn("seq", "(n int) []int", "Gives the numbers from 0 to n-1.", seq),
		fn("reverse", "(slice any)", "Reverses a slice in place.", reverse),
		adaptive(stringsFromList, fn("sort_strings", "(items []any) []string", "Gives the texts of the items in byte order. Takes a []string too.", sortStrings)),
		fn("sort_ints", "(items []any) []int", "Gives toint of each item, in ascending order.", sortInts),
		atMost(4, fn("selectattr", "(items any, attr string, opAndValue ...any) []any",
			"Keeps the items whose attr is not nil, or whose attr passes \"eq\", \"ne\" or \"in\" against a value, compared as text.", selectAttr)),
		fn("map_extract", "(items any, path string) []any", "Gives the value at a dotted path of each item that has one.", mapExtract),
		fn("count_by", "(items any, path string) map[string]int", "Counts the items by the text at a dotted path.",
			func(c *run.Call) value.Value { return countBy(c, keyFunc(c, textOf)) }),
		fn("index_by", "(items any, path string) map[string]any", "Maps the text at a dotted path to the last item that has it.",
			func(c *run.Call) value.Value { return indexBy(c, keyFunc(c, textOf)) }),
	}}
}

func keys(c *run.Call) value.Value {
	list, _ := entries(c, c.Args[0])
	makeSlots(c.Thread, len(list))
	names := make([]value.Value, len(list))
	for i, e := range list {
		names[i] = value.Basic(e.Key)
	}
	return value.NewSlice(types.StringSlice, names)
}

func merge(c *run.Call) value.Value {
	size := 0
	for _, m := range c.Args {
		size += m.(*value.Map).Len()
	}
	merged := makeMap(c, types.AnyMap, size)
	for _, m := range c.Args {
		list, _ := entries(c, m)
		for _, e := range list {
			c.Step(len(e.Name) / scannedPerStep)
			merged.Set(e.Key, e.Value)
		}
	}
	return merged
}

func seq(c *run.Call) value.Value {
	n := max(c.Int(0), 0)
	makeSlots(c.Thread, product(n, 2))
	numbers := make([]value.Value, n)
	for i := range numbers {
		numbers[i] = i
	}
	return value.NewSlice(c.Result, numbers)
}

func reverse(c *run.Call) value.Value {
	s, isSlice := c.Args[0].(*value.Slice)
	switch {
	case c.Args[0] == nil:
	case !isSlice || s.Type.Kind != types.KindSlice:
		c.Abort("a %s is not a slice", value.TypeOf(c.Args[0]))
	case s.Frozen && len(s.Elems) > 1:
		c.Abort("this slice is part of the watched resources, which are read-only: reverse a copy")
	default:
		slices.Reverse(elements(c, s))
	}
	return nil
}

// chargeSort charges for the comparisons that sorting n items takes.
func chargeSort(c *run.Call, n int) { c.Step(product(n, bits.Len(uint(n)))) }

func compareTexts(c *run.Call, a, b string) int {
	c.Step(min(len(a), len(b)) / scannedPerStep)
	return strings.Compare(a, b)
}

func sortStrings(c *run.Call) value.Value {
	texts := textsOf(c, input(c))
	chargeSort(c, len(texts))
	sorting.Sort(texts, func(a, b string) int { return compareTexts(c, a, b) })
	return stringsOf(c, texts)
}

func sortInts(c *run.Call) value.Value {
	sorted := sliceOf(c, c.Result, elements(c, c.Args[0]))
	for i, item := range sorted.Elems {
		sorted.Elems[i] = toInt(c, item)
	}
	chargeSort(c, len(sorted.Elems))
	sorting.Sort(sorted.Elems, func(a, b value.Value) int { return cmp.Compare(a.(int), b.(int)) })
	return sorted
}

func selectAttr(c *run.Call) value.Value { return selectByIdentity(c, textOf) }

// selectByIdentity is selectattr, where two values are equal when identity gives them one text.
func selectByIdentity(c *run.Call, identity func(*run.Call, value.Value) string) value.Value {
	passes := func(v value.Value) bool { return v != nil }
	if len(c.Args) == 4 {
		among := func(v value.Value, list []value.Value) bool {
			text := identity(c, v)
			return slices.ContainsFunc(list, func(other value.Value) bool { return compareTexts(c, text, identity(c, other)) == 0 })
		}
		switch op, _ := c.Args[2].(string); op {
		case "eq", "ne":
			passes = func(v value.Value) bool { return among(v, c.Args[3:]) == (op == "eq") }
		case "in":
			passes = func(v value.Value) bool { return among(v, elements(c, c.Args[3])) }
		}
	}
	return keep(c, elements(c, c.Args[0]), func(item value.Value) bool {
		c.Step(4)
		return pointee(item) != nil && passes(dig(c.Thread, item, c.Args[1:2]))
	})
}

func mapExtract(c *run.Call) value.Value {
	path := dottedPath(c, c.String(1))
	var found []value.Value
	for _, item := range elements(c, c.Args[0]) {
		if v := dig(c.Thread, item, path); v != nil {
			makeSlots(c.Thread, len(path))
			found = append(found, v)
		}
	}
	return value.NewSlice(types.AnySlice, found)
}

func countBy(c *run.Call, keyOf func(value.Value) string) value.Value {
	return tally(c, keyOf, func(count, _ value.Value) value.Value {
		n, _ := count.(int)
		return n + 1
	})
}

func indexBy(c *run.Call, keyOf func(value.Value) string) value.Value {
	return tally(c, keyOf, func(_, item value.Value) value.Value { return item })
}

// tally folds the items into a map, by their keys.
func tally(c *run.Call, keyOf func(value.Value) string, fold func(sofar, item value.Value) value.Value) value.Value {
	result := makeMap(c, c.Result, 0)
	for _, item := range elements(c, c.Args[0]) {
		key := keyOf(item)
		sofar, _ := result.Lookup(key)
		c.Alloc(entryBytes)
		result.Put(key, fold(sofar, item))
	}
	return result
}
