package complete

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/store"
	"haplab/internal/input/manifest"
)

const (
	// maxEndpoints bounds the endpoints that are made up, since a few lines can ask for any number.
	maxEndpoints = 200_000
	// The work of making slices is counted in comparisons of one label.
	workPerEndpoint = 100
	maxWork         = maxEndpoints * workPerEndpoint
)

// identity tells an object from every other.
type identity struct {
	typeName
	store.ID
}

func identityOf(c *manifest.Content) identity {
	return identity{typeOf(c), store.ID{Namespace: c.Namespace, Name: c.Name}}
}

// versioned is an object in one more version.
type versioned struct {
	content *manifest.Content
	version version
}

// A controller makes up, in one pass over the stored objects, those that a cluster would add.
type controller struct {
	*server
	workloads map[label][]*workload
	podOwners map[int64]string
	// secrets holds those that are there or have got a stand-in.
	secrets map[store.ID]bool
	made    []Made
	work    int
}

func (s *server) derive(objects []manifest.Object) []Made {
	c := &controller{server: s, podOwners: map[int64]string{}, secrets: map[store.ID]bool{}}
	current, sliced := latest(objects), map[store.ID]bool{}
	var workloads []*manifest.Object
	for _, o := range current {
		switch {
		case typeOf(o.Content) == sliceType:
			sliced[store.ID{Namespace: o.Namespace, Name: serviceOf(o.Content)}] = true
		case typeOf(o.Content) == secretType:
			c.secrets[identityOf(o.Content).ID] = true
		case IsWorkload(o.Content):
			workloads, s.hasWorkloads = append(workloads, o), true
		}
	}
	c.workloads = indexWorkloads(workloads)
	for _, o := range current {
		if typeOf(o.Content) == serviceType && wantsSlices(o.Content) && !sliced[identityOf(o.Content).ID] {
			if c.addSlices(o); c.work > maxWork {
				s.problems.Errorf(diag.Resources, o.Place(), "the endpoints to make up pass the limit of about %d here", maxEndpoints)
				return nil
			}
		}
		for _, id := range tlsSecrets(o.Content) {
			c.addStandIn(id, o)
		}
		c.addVersions(o)
	}
	for _, id := range s.Certificates {
		c.addStandIn(id, nil)
	}
	return c.made
}

// latest leaves out the objects that a later one replaces.
func latest(objects []manifest.Object) []*manifest.Object {
	seen := make(map[identity]bool, len(objects))
	current := make([]*manifest.Object, 0, len(objects))
	for i := len(objects) - 1; i >= 0; i-- {
		o, count := &objects[i], len(seen)
		if seen[identityOf(o.Content)] = true; isComplete(o) && len(seen) > count {
			current = append(current, o)
		}
	}
	slices.Reverse(current)
	return current
}

// addVersions gives an object to the watches that read its kind in further versions.
func (c *controller) addVersions(o *manifest.Object) {
	for _, v := range c.kindOf(typeOf(o.Content)).versions[1:] {
		converted := c.memos.copies.get(versioned{o.Content, v}, func() *manifest.Content {
			return manifest.NewContent(v.convert(o.Data, &tally{}))
		})
		c.made = append(c.made, Made{converted, o})
	}
}
