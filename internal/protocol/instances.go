package protocol

import (
	"fmt"

	"haplab/internal/base/diag"
)

// Instance is one run of a component's body, for one object.
type Instance struct {
	Component string `json:"component"`
	// Store is the watch key that the object comes from.
	Store     string `json:"store"`
	Namespace string `json:"namespace,omitempty"`
	// Name is empty for a projection, which has no object.
	Name string `json:"name,omitempty"`
	// Place is where the object stands in the resources, if it does.
	Place diag.Place `json:"place,omitzero"`
}

// Instances says how much of the components' work a render did, and how much it kept from the render before.
type Instances struct {
	Ran   int `json:"ran"`
	Total int `json:"total"`
	// Causes says why instances ran, in the order in which each cause was met.
	Causes []InstanceCause `json:"causes,omitempty"`
}

// InstanceCause is one reason for which instances ran.
type InstanceCause struct {
	// Because completes "they ran, because".
	Because string `json:"because"`
	Count   int    `json:"count"`
	// First lists the first few.
	First []Instance `json:"first" ts:"nonnull"`
}

// String gives the counts and the first cause as a clause.
func (i *Instances) String() string {
	counts := fmt.Sprintf("%d of %d instances ran", i.Ran, i.Total)
	switch len(i.Causes) {
	case 0:
		return counts
	case 1:
		return counts + ", because " + i.Causes[0].Because
	}
	return fmt.Sprintf("%s, because %s, among other causes", counts, i.Causes[0].Because)
}
