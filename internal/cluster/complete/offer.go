package complete

import (
	"cmp"
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

// Offer notes what completing would mend in objects that are not completed: Services without endpoints, and a missing default certificate.
func Offer(in Input) diag.List {
	watched := func(name typeName) *watch.Watch {
		sample := &manifest.Object{Content: &manifest.Content{APIVersion: name.apiVersion, Kind: name.kind}}
		if i := slices.IndexFunc(in.Watches, func(w *watch.Watch) bool { return w.Takes(sample) }); i >= 0 {
			return in.Watches[i]
		}
		return nil
	}
	if len(in.Objects.Keys) > 0 {
		return nil
	}
	var notes diag.List
	if watched(sliceType) != nil {
		if first, count := withoutEndpoints(in); count > 0 {
			others := ""
			if count > 1 {
				others = fmt.Sprintf(" (%d Services in all)", count)
			}
			notes.Infof(diag.Resources, first.Place(), "%s has no EndpointSlice, and so no endpoints%s. %s adds them",
				watch.Title(first.Content), others, watch.CompleteSetting)
		}
	}
	if w := watched(secretType); w != nil && len(in.Certificates) > 0 {
		id := in.Certificates[0]
		if !slices.ContainsFunc(in.Objects.Items, func(o manifest.Object) bool { return w.Takes(&o) && w.ID(o.Content, in.Namespace) == id }) {
			notes.Infof(diag.Resources, w.Entry.Key.Place(), "the Secret of the default certificate, %s, is not among the resources. %s adds a stand-in",
				id, watch.CompleteSetting)
		}
	}
	return notes
}

func withoutEndpoints(in Input) (first *manifest.Object, count int) {
	objects := in.Objects.Items
	sliced := map[store.ID]bool{}
	for _, o := range objects {
		if typeOf(o.Content) == sliceType {
			sliced[store.ID{Namespace: cmp.Or(o.Namespace, in.Namespace), Name: serviceOf(o.Content)}] = true
		}
	}
	for i, o := range objects {
		if typeOf(o.Content) == serviceType && !sliced[store.ID{Namespace: cmp.Or(o.Namespace, in.Namespace), Name: o.Name}] && wantsSlices(o.Content) {
			first, count = cmp.Or(first, &objects[i]), count+1
		}
	}
	return first, count
}
