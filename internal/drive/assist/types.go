package assist

import "cmp"

// A typeName has the parts by which a watch or an object names a Kubernetes type. A part that is not known is empty.
type typeName [3]string

const (
	apiVersionPart = iota
	kindPart
	pluralPart
)

// typeNames offers one part of each type that fits the parts that are written, or of every type if none fits them.
func (w *Workspace) typeNames(part int, written typeName) []Option {
	var types []typeName
	for _, entry := range w.Index {
		types = append(types, typeName{entry.APIVersion, entry.Kind, entry.Plural})
	}
	for _, each := range w.Schemas.All() {
		types = append(types, typeName{each.APIVersion, each.Kind, each.Plural})
	}
	var all, fitting []string
	for _, t := range types {
		if t[part] == "" {
			continue
		}
		all = append(all, t[part])
		fits := true
		for i := range written {
			fits = fits && cmp.Or(written[i], t[i]) == t[i]
		}
		if fits {
			fitting = append(fitting, t[part])
		}
	}
	if fitting == nil {
		fitting = all
	}
	return distinctTexts(fitting)
}
