package funcs

import (
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func pipelines() Topic {
	return Topic{
		Title: "Pipelines",
		Intro: "These keep the static type of the elements, so a lambda such as `e => e.metadata.name` is checked when the template is compiled. " +
			"They keep the order of their input. A `key` is a function of one element, or a dotted path.\n\n" +
			"A criterion of `sort_by` is a path (`$.spec.priority`, `$.hosts.[0]`), optionally followed by ` | length`, `:exists` and `:desc`. " +
			"Numbers compare as numbers, everything else as text, and nil is greater than anything.",
		Funcs: []*run.Func{
			adaptive(mappedSlice, fn("map", "(items []T, f func(T) U) []U", "Gives the result of f for each item.", mapItems)),
			adaptive(filteredSlice, fn("filter", "(items []T, p func(T) bool) []T", "Keeps the items for which p is true.", filterBy(true))),
			adaptive(filteredSlice, fn("reject", "(items []T, p func(T) bool) []T", "Keeps the items for which p is false.", filterBy(false))),
			adaptive(flattenedSlice, fn("flat_map", "(items []T, f func(T) []U) []U", "Joins the slices that f gives for the items.", flatMap)),
			adaptive(sameSlice, fn("unique", "(items []T) []T", "Keeps the first of each value.", unique)),
			adaptive(keyedSlice, fn("unique_by", "(items []T, key any) []T", "Keeps the first item for each key.", uniqueBy)),
			adaptive(groupedSlices, fn("group_by", "(items []T, key any) map[string][]T", "Groups the items by the text of their key.", groupBy)),
			adaptive(sortedSlice, fn("sort_by", "(items []T, by any) ([]T, error)", "Gives a stable sorted copy. By is a list of criteria, or a func(a, b T) int.", sortBy)),
			lenient(adaptive(shardedSlice, fn("shard_slice", "(items []T, i, n int) []T", "Gives part i of n nearly equal parts, and all the items when i is out of range.", shard))),
		},
	}
}

// input gives the elements of the first argument, which may have passed through an any.
func input(c *run.Call) []value.Value {
	if !isSliceOrNil(c.Args[0]) {
		c.Abort("the first argument must be a slice, not a %s", value.TypeOf(c.Args[0]))
	}
	return elements(c, c.Args[0])
}

// callback gives the second argument as a function of one item.
func callback(c *run.Call) func(value.Value) value.Value {
	f, args := c.Args[1], make([]value.Value, 1)
	t := value.TypeOf(f)
	if t.Kind != types.KindFunc || len(t.Params) != 1 || t.Variadic || len(t.Results) != 1 {
		c.Abort("needs a function of one item with one result, not a %s", t)
	}
	return func(item value.Value) value.Value {
		args[0] = argument(c, item, t.Params[0])
		return c.Apply(f, args...)
	}
}

// argument gives an item as a parameter of type t takes it. The checker has not seen a function that passed through an any.
func argument(c *run.Call, item value.Value, t *types.Type) value.Value {
	if t.Kind == types.KindAny || value.Is(item, t) && !t.HasArray() {
		return item
	}
	if !types.Assignable(value.TypeOf(item), t) {
		c.Abort("the function takes a %s, but an item is a %s", t, value.TypeOf(item))
	}
	makeSlots(c.Thread, t.Cells())
	converted, _ := value.Convert(item, t)
	return value.Copy(converted)
}

// keyFunc gives an item's key as identity writes it, where the second argument is a dotted path or a function.
func keyFunc(c *run.Call, identity func(*run.Call, value.Value) string) func(value.Value) string {
	var keyOf func(value.Value) value.Value
	if text, isPath := value.AsString(c.Args[1]); isPath {
		path := dottedPath(c, text)
		keyOf = func(item value.Value) value.Value { return dig(c.Thread, item, path) }
	} else {
		keyOf = callback(c)
	}
	return func(item value.Value) string {
		key := identity(c, keyOf(item))
		c.Step(8 + len(key)/scannedPerStep)
		return key
	}
}

// keep gives the items that pass, as the call's result.
func keep(c *run.Call, items []value.Value, passes func(value.Value) bool) value.Value {
	var kept []value.Value
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return sliceOf(c, c.Result, kept)
}

func mapItems(c *run.Call) value.Value {
	items, f := input(c), callback(c)
	makeSlots(c.Thread, len(items))
	mapped := make([]value.Value, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return value.NewSlice(c.Result, mapped)
}

func filterBy(wanted bool) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		p := callback(c)
		return keep(c, input(c), func(item value.Value) bool { return value.Truth(p(item)) == wanted })
	}
}

func flatMap(c *run.Call) value.Value {
	f := callback(c)
	var joined []value.Value
	for _, item := range input(c) {
		more := elements(c, f(item))
		makeSlots(c.Thread, len(more))
		joined = append(joined, more...)
	}
	return sliceOf(c, c.Result, joined)
}

// firstOfEach keeps the first item for each key.
func firstOfEach(c *run.Call, keyOf func(value.Value) string) value.Value {
	seen := map[string]bool{}
	return keep(c, input(c), func(item value.Value) bool {
		key := keyOf(item)
		c.Step(4)
		if seen[key] {
			return false
		}
		c.Alloc(entryBytes)
		seen[key] = true
		return true
	})
}

func unique(c *run.Call) value.Value {
	return firstOfEach(c, func(item value.Value) string {
		if _, isPointer := item.(*value.Pointer); !isPointer {
			c.ChargeTree(item)
		}
		if !value.Hashable(item) {
			c.Abort("items of type %s cannot be compared: use unique_by with a key", value.TypeOf(item))
		}
		return value.HashKey(item)
	})
}

func uniqueBy(c *run.Call) value.Value { return firstOfEach(c, keyFunc(c, textOf)) }

func groupBy(c *run.Call) value.Value { return groupByKey(c, keyFunc(c, textOf)) }

func groupByKey(c *run.Call, keyOf func(value.Value) string) value.Value {
	groups := makeMap(c, c.Result, 0)
	for _, item := range sliceOf(c, c.Result.Elem, input(c)).Elems {
		key := keyOf(item)
		group, known := groups.Lookup(key)
		if !known {
			c.Alloc(2 * entryBytes)
			group = value.NewSlice(c.Result.Elem, nil)
			groups.Put(key, group)
		}
		members := group.(*value.Slice)
		members.Elems = append(members.Elems, item)
	}
	return groups
}

func shard(c *run.Call) value.Value {
	whole, isSlice := c.Args[0].(*value.Slice)
	if !isSlice {
		return value.NewSlice(c.Result, nil)
	}
	number := func(v value.Value) int {
		n, ok := value.FromAny(v, types.Int)
		if !ok {
			c.Abort("needs an int, not a %s", value.TypeOf(v))
		}
		return n.(int)
	}
	part, i, n := whole.Elems, number(c.Args[1]), number(c.Args[2])
	if n > 1 && i >= 0 && i < n {
		start := func(i int) int { return i*(len(part)/n) + min(i, len(part)%n) }
		part = part[start(i):start(i+1)]
	}
	return sliceOf(c, c.Result, part)
}
