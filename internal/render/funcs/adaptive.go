package funcs

import (
	"fmt"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
)

// A typing gives the result types of a call from the slice type of its first argument and the types of the others.
type typing func(items *types.Type, rest []*types.Type) ([]*types.Type, error)

// adaptive makes the static result of f depend on its arguments. A first argument of type any counts as a []any.
func adaptive(rule typing, f *run.Func) *run.Func {
	f.Adapt = func(args []*types.Type) ([]*types.Type, error) {
		items := args[0]
		switch items.Kind {
		case types.KindSlice:
		case types.KindAny, types.KindNil:
			items = types.AnySlice
		default:
			return nil, fmt.Errorf("the first argument of %s must be a slice, not %s", f.Name, items)
		}
		results, err := rule(items, args[1:])
		if err != nil {
			return nil, fmt.Errorf("%s %w", f.Name, err)
		}
		return results, nil
	}
	return f
}

// lenient lets an adaptive function take a first argument that is no slice, as it takes one of type any.
func lenient(f *run.Func) *run.Func {
	strict := f.Adapt
	f.Adapt = func(args []*types.Type) ([]*types.Type, error) {
		if args[0].Kind != types.KindSlice {
			args = append([]*types.Type{types.Any}, args[1:]...)
		}
		return strict(args)
	}
	return f
}

// resultOf gives the result type of f, which must be a function of one element.
func resultOf(f, items *types.Type) (*types.Type, error) {
	if f.Kind != types.KindFunc || len(f.Params) != 1 || f.Variadic || len(f.Results) != 1 || !types.Assignable(items.Elem, f.Params[0]) {
		return nil, fmt.Errorf("needs a function that takes one %s and has one result, not %s", items.Elem, f)
	}
	return f.Results[0], nil
}

func stringsFromList(items *types.Type, _ []*types.Type) ([]*types.Type, error) {
	if !types.Assignable(items, types.AnySlice) && !types.Assignable(items, types.StringSlice) {
		return nil, fmt.Errorf("takes a []any or a []string, not %s: pass it through toSlice", items)
	}
	return []*types.Type{types.StringSlice}, nil
}

func sameSlice(items *types.Type, _ []*types.Type) ([]*types.Type, error) {
	return []*types.Type{items}, nil
}

func sortedSlice(items *types.Type, _ []*types.Type) ([]*types.Type, error) {
	return []*types.Type{items, types.Error}, nil
}

func shardedSlice(items *types.Type, rest []*types.Type) ([]*types.Type, error) {
	for _, t := range rest {
		if t.Kind != types.KindAny && !types.Identical(t, types.Int) {
			return nil, fmt.Errorf("needs an int for the part and for the number of parts, not %s", t)
		}
	}
	return sameSlice(items, nil)
}

func filteredSlice(items *types.Type, rest []*types.Type) ([]*types.Type, error) {
	result, err := resultOf(rest[0], items)
	if err == nil && result.Kind != types.KindBool {
		err = fmt.Errorf("needs a function that returns bool, not %s", result)
	}
	return []*types.Type{items}, err
}

func mappedSlice(items *types.Type, rest []*types.Type) ([]*types.Type, error) {
	result, err := resultOf(rest[0], items)
	if err != nil {
		return nil, err
	}
	return []*types.Type{types.SliceOf(result)}, nil
}

func flattenedSlice(items *types.Type, rest []*types.Type) ([]*types.Type, error) {
	result, err := resultOf(rest[0], items)
	if err == nil && result.Kind != types.KindSlice {
		err = fmt.Errorf("needs a function that returns a slice, not %s", result)
	}
	return []*types.Type{result}, err
}

func keyedSlice(items *types.Type, rest []*types.Type) (results []*types.Type, err error) {
	switch key := rest[0]; key.Kind {
	case types.KindString, types.KindAny:
	case types.KindFunc:
		_, err = resultOf(key, items)
	default:
		err = fmt.Errorf("needs a dotted path or a function as its key, not %s", key)
	}
	return []*types.Type{items}, err
}

func groupedSlices(items *types.Type, rest []*types.Type) ([]*types.Type, error) {
	_, err := keyedSlice(items, rest)
	return []*types.Type{types.MapOf(types.String, items)}, err
}
