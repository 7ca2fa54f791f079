package schema

import (
	"cmp"
	"slices"
	"strconv"

	"haplab/internal/base/sorting"
	"haplab/internal/template/types"
)

// maxNameSteps is how many fields deep a struct may lie and still have a name.
const maxNameSteps = 6

type nestedNames struct {
	// canonical holds the one name that HAPTIC gives each shape, sorted.
	canonical []string
	byName    map[string]*types.Type
}

// Nested returns the type that resources.key.name denotes, or nil. That is T, or a struct within it,
// named by the Go names on any path to it. The first letter of a nested name may be lower case.
func (t *Type) Nested(name string) *types.Type {
	if name == "T" {
		return t.T
	}
	return t.nested().byName[GoName(name)]
}

// NestedNames lists T and the shortest name of each struct within it.
func (t *Type) NestedNames() []string { return append([]string{"T"}, t.nested().canonical...) }

type reached struct {
	name string
	typ  *types.Type
}

func (t *Type) nested() *nestedNames {
	if t.names != nil {
		return t.names
	}
	all := reach(nil, t.T, "", maxNameSteps)
	sorting.Stable(all, func(a, b reached) int {
		return cmp.Or(cmp.Compare(len(a.name), len(b.name)), cmp.Compare(a.name, b.name))
	})
	names := &nestedNames{byName: map[string]*types.Type{}}
	named, last := map[string]bool{}, map[string]int{}
	for _, r := range all {
		if named[r.typ.ID()] {
			continue
		}
		named[r.typ.ID()] = true
		base := unreserved(r.name)
		name := base
		for names.byName[name] != nil {
			last[base] = max(last[base], 1) + 1
			name = base + strconv.Itoa(last[base])
		}
		names.byName[name], names.canonical = r.typ, append(names.canonical, name)
	}
	for _, r := range all {
		if name := unreserved(r.name); names.byName[name] == nil {
			names.byName[name] = r.typ
		}
	}
	slices.Sort(names.canonical)
	t.names = names
	return names
}

// reach adds the structs that lie at most steps fields below t.
func reach(all []reached, t *types.Type, prefix string, steps int) []reached {
	for _, f := range t.Fields {
		inner := f.Type
		for inner.Elem != nil {
			inner = inner.Elem
		}
		if inner.Kind != types.KindStruct {
			continue
		}
		all = append(all, reached{prefix + f.Name, inner})
		if steps > 1 {
			all = reach(all, inner, prefix+f.Name, steps-1)
		}
	}
	return all
}

// unreserved keeps a type's name apart from the members of a store.
func unreserved(name string) string {
	switch name {
	case "T", "List", "Fetch", "GetSingle", "APIVersion":
		return name + "Type"
	}
	return name
}
