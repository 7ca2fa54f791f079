package engine

import (
	"haplab/internal/base/diag"
	"haplab/internal/cluster/store"
	"haplab/internal/protocol"
)

// placeInstances gives the instances that a rendering names the places of their objects.
func (j *job) placeInstances(r *rendering) {
	var instances []*protocol.Instance
	if origins := r.output.Origins; origins != nil {
		for _, site := range origins.Sites {
			if site.Instance != nil {
				instances = append(instances, site.Instance)
			}
		}
	}
	if r.instances != nil && r.has.Trace {
		for _, cause := range r.instances.Causes {
			for i := range cause.First {
				instances = append(instances, &cause.First[i])
			}
		}
	}
	byStore := map[string]map[store.ID]diag.Place{}
	for _, i := range instances {
		if byStore[i.Store] == nil {
			byStore[i.Store] = j.placesIn(i.Store, r)
		}
		i.Place = byStore[i.Store][store.ID{Namespace: i.Namespace, Name: i.Name}]
	}
}

func (j *job) placesIn(key string, r *rendering) map[store.ID]diag.Place {
	places, w := map[store.ID]diag.Place{}, j.stores.Watch(key)
	for i := range r.key.objects.Items {
		object := &r.key.objects.Items[i]
		if entry := j.stores.Entry(w, object); entry != nil {
			places[entry.ID] = object.Place()
		}
	}
	return places
}
