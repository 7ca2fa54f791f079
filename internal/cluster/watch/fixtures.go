package watch

import (
	"cmp"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
)

// FixtureOptions say how to fill stores from fixtures.
type FixtureOptions struct {
	// Scoped applies the watches' namespaces to the fixtures and to keyed reads.
	Scoped bool
	// Namespace, unless empty, is given to namespaced objects that have none.
	Namespace string
	// Reuse, if set, holds an earlier test's fixtures and is filled again. What both begin with is not judged again.
	Reuse *Stores
}

// Fixtures fills stores for a validation test, with no selectors and no trimming. A later object
// replaces an earlier one of the same name, so a test's own fixtures follow the global ones. An unknown
// key and an object that lacks an indexed field are errors.
func Fixtures(watches []*Watch, fixtures []config.Fixtures, options FixtureOptions) (*Stores, diag.List) {
	if !options.Scoped {
		watches = slices.Clone(watches)
		for i, w := range watches {
			unscoped := *w
			unscoped.Namespaces, watches[i] = nil, &unscoped
		}
	}
	count := 0
	for _, group := range fixtures {
		count += len(group.Objects)
	}
	objects := make([]manifest.Object, 0, count)
	for _, group := range fixtures {
		for _, o := range group.Objects {
			o.Key = group.Key.Value
			objects = append(objects, o)
		}
	}
	stores := cmp.Or(options.Reuse, &Stores{})
	stores.fill(watches, objects, options.Namespace)
	var problems diag.List
	for _, group := range fixtures {
		if key := group.Key; stores.find(key.Value) == nil {
			problems.Errorf(diag.Config, key.Place(), "fixtures are given for %q, but no watch has that key%s", key.Value, suggest(key.Value, stores.keys()))
		}
	}
	for _, f := range stores.filled {
		for o, refusal := range f.lackingKeys(objects, options.Namespace) {
			why, fixes := f.watch.Explain(o, refusal)
			problems.Errorf(diag.Config, o.Place(), "fixture %s cannot enter store %q: %s", Title(o.Content), f.watch.Key, why).Fixes = fixes
			break
		}
	}
	return stores, problems
}

// CheckKeys warns of the keys of the keyed form that no watch has.
func (s *Stores) CheckKeys(keys []manifest.Key) diag.List {
	var problems diag.List
	for _, key := range keys {
		if s.find(key.Name) == nil {
			problems.Warnf(diag.Resources, key.Place, "the objects under %q enter no store: no watch has that key%s", key.Name, suggest(key.Name, s.keys())).
				Coded(diag.UnknownWatch)
		}
	}
	return problems
}

func (s *Stores) keys() []string {
	keys := make([]string, len(s.filled))
	for i, f := range s.filled {
		keys[i] = f.watch.Key
	}
	return keys
}
