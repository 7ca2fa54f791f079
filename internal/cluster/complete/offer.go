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

// Offerer remembers what it found in each object. The zero value is ready for use.
type Offerer struct {
	services watch.PerObject[serviceRole]
	// unsliced lists the positions of the Services without endpoints, given these roles and this namespace.
	unsliced  []int
	roles     []serviceRole
	namespace string
}

// A serviceRole says that an object is a Service that wants slices, or a slice of a Service.
type serviceRole struct {
	service         store.ID
	wants, provides bool
}

func roleOf(c *manifest.Content) serviceRole {
	if typeOf(c) == sliceType {
		return serviceRole{service: store.ID{Namespace: c.Namespace, Name: serviceOf(c)}, provides: true}
	}
	return serviceRole{service: identityOf(c).ID, wants: typeOf(c) == serviceType && wantsSlices(c)}
}

// Offer notes what completing would mend in objects that are not completed: Services without endpoints, and a missing default certificate.
func (f *Offerer) Offer(in Input) diag.List {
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
		if unsliced := f.withoutEndpoints(in); len(unsliced) > 0 {
			first, count, others := &in.Objects.Items[unsliced[0]], len(unsliced), ""
			if count > 1 {
				others = fmt.Sprintf(" (%d Services in all)", count)
			}
			notes.Infof(diag.Resources, first.Place(), "%s has no EndpointSlice, and so no endpoints%s. %s adds them",
				watch.Title(first.Content), others, watch.CompleteSetting).Coded(diag.NoEndpoints)
		}
	}
	if w := watched(secretType); w != nil && len(in.Certificates) > 0 {
		id := in.Certificates[0]
		if !slices.ContainsFunc(in.Objects.Items, func(o manifest.Object) bool { return w.Takes(&o) && w.ID(o.Content, in.Namespace) == id }) {
			notes.Infof(diag.Resources, w.Entry.Key.Place(), "the Secret of the default certificate, %s, is not among the resources. %s adds a stand-in",
				id, watch.CompleteSetting).Coded(diag.NoDefaultCertificate)
		}
	}
	return notes
}

func (f *Offerer) withoutEndpoints(in Input) []int {
	roles := f.services.Of(in.Objects.Items, roleOf)
	if in.Namespace == f.namespace && slices.Equal(roles, f.roles) {
		return f.unsliced
	}
	f.unsliced, f.roles, f.namespace = nil, slices.Clone(roles), in.Namespace
	id := func(role serviceRole) store.ID {
		return store.ID{Namespace: cmp.Or(role.service.Namespace, in.Namespace), Name: role.service.Name}
	}
	sliced := make(map[store.ID]bool, len(roles)/2)
	for _, role := range roles {
		if role.provides {
			sliced[id(role)] = true
		}
	}
	for i, role := range roles {
		if role.wants && !sliced[id(role)] {
			f.unsliced = append(f.unsliced, i)
		}
	}
	return f.unsliced
}
