package gotemplate

import (
	"reflect"
	"slices"
	"text/template"

	"haplab/internal/base/plain"
)

var merges = []string{"merge", "mergeOverwrite", "mustMerge", "mustMergeOverwrite"}

// byReference lists Sprig's functions that take the same time however much their arguments hold. The merges weigh for themselves.
var byReference = slices.Concat(merges, []string{
	"set", "unset", "get", "hasKey", "dig", "dict", "list", "tuple", "first", "mustFirst", "last", "mustLast",
	"default", "empty", "coalesce", "all", "any", "ternary", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf",
})

// bytesPerHashStep prices a string that is used as a key.
const bytesPerHashStep = 4096

// must fails the function that is running; see around.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (m *meter) mustWeigh(v reflect.Value) {
	_, err := m.weigh(v)
	must(err)
}

// weighInFunctions makes each function weigh its arguments and its result, unless it only hands them on.
func (m *meter) weighInFunctions(funcs template.FuncMap, handsOn []string) {
	for name, function := range funcs {
		reads := !slices.Contains(handsOn, name)
		funcs[name] = around(function, func(in arguments, call func() []reflect.Value) []reflect.Value {
			for i, argument := range in {
				// dict prints its keys.
				if reads || name == "dict" && i%2 == 0 {
					m.mustWeigh(argument)
					continue
				}
				if argument.Kind() == reflect.Interface {
					argument = argument.Elem()
				}
				steps := 1
				if argument.Kind() == reflect.String {
					steps += argument.Len() / bytesPerHashStep
				}
				must(m.Spend(steps))
			}
			out := call()
			if reads {
				m.mustWeigh(out[0])
			}
			return out
		})
	}
}

// guardMutation covers the functions that put one value into another in place, the only way to build a cycle.
func (m *meter) guardMutation(funcs template.FuncMap) {
	set := funcs["set"].(func(plain.Map, string, any) plain.Map)
	funcs["set"] = func(dict plain.Map, key string, value any) plain.Map {
		set(dict, key, value)
		must(m.reweigh())
		return dict
	}
	deepCopy := funcs["deepCopy"].(func(any) any)
	for _, name := range merges {
		merge := reflect.ValueOf(funcs[name])
		funcs[name] = around(funcs[name], func(in arguments, _ func() []reflect.Value) []reflect.Value {
			out := merge.Call(in[:1])
			for _, source := range in[1:] {
				target, merged := out[0].Interface().(plain.Map)
				if !merged {
					break
				}
				m.mustWeigh(source)
				// A merge that writes to its own source might never end. Any other shares the source's parts, as Sprig's does.
				if from := source.Interface().(plain.Map); overlaps(target, from, mapsIn(from, map[uintptr]bool{})) {
					source = reflect.ValueOf(deepCopy(from))
				}
				out = merge.Call([]reflect.Value{reflect.ValueOf(target), source})
			}
			must(m.reweigh())
			return out
		})
	}
}

// asMap also accepts a map of a named type, as a merge does.
func asMap(value any) (plain.Map, bool) {
	v, mapType := reflect.ValueOf(value), reflect.TypeFor[plain.Map]()
	if v.Kind() != reflect.Map || !v.CanConvert(mapType) {
		return nil, false
	}
	return v.Convert(mapType).Interface().(plain.Map), true
}

// mapsIn adds dict, and the maps below it that a merge would visit, to seen.
func mapsIn(dict plain.Map, seen map[uintptr]bool) map[uintptr]bool {
	seen[reflect.ValueOf(dict).Pointer()] = true
	for _, value := range dict {
		if inner, ok := asMap(value); ok {
			mapsIn(inner, seen)
		}
	}
	return seen
}

// overlaps reports whether merging source into target would write to a map in seen, or to one map twice.
func overlaps(target, source plain.Map, seen map[uintptr]bool) bool {
	address := reflect.ValueOf(target).Pointer()
	if seen[address] {
		return true
	}
	seen[address] = true
	for key, value := range source {
		from, fromMap := asMap(value)
		into, intoMap := asMap(target[key])
		if fromMap && intoMap && overlaps(into, from, seen) {
			return true
		}
	}
	return false
}
