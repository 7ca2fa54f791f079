package ignore

import (
	"slices"

	"haplab/internal/base/plain"
)

// Places returns the places that the path selects in an object, in order, and how many it looked at.
func (p Path) Places(object plain.Map) (places []Place, visits int) {
	pairs, visits := selectPairs(p.steps, nil, object)
	for _, pair := range pairs {
		if len(pair.Desired) > 0 {
			places = append(places, pair.Desired)
		}
	}
	slices.SortFunc(places, Place.compare)
	return places, visits
}

// Set writes value to places of an object, or removes them for nil. The places share the value.
func Set(object plain.Map, places []Place, value any) {
	if value == nil {
		value = removed{}
		defer sweep(object)
	}
	// Going backwards writes inside a place before it is replaced, so nothing is written into the value.
	for _, place := range slices.Backward(places) {
		if _, there := plain.Get(object, place...); there {
			_ = place.expr().Set(object, value) // The place exists.
		}
	}
}
