// Package incremental holds the rules that relate the instances of components to each other and to the render before:
// who wins a key, in which order a root may mount a group, and what a change of a store touches. It runs no template.
package incremental

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/sorting"
	"haplab/internal/cluster/store"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// An Owner identifies an instance: one run of a component's body, for one object of one watch.
type Owner struct {
	Component, Source string
	store.ID
}

// String describes the instance for a message. That of a projection has no object.
func (o *Owner) String() string {
	if o.ID == (store.ID{}) {
		return fmt.Sprintf("the component %q, for %s", o.Component, o.Source)
	}
	return fmt.Sprintf("the component %q, for %s %s", o.Component, o.Source, o.ID)
}

// An Offer is a claim on a key: by shared.Unique with text, or by shared.Publish with a value.
type Offer struct {
	Unique    bool
	Cell, Key string
	// Rank is empty for an offer without one.
	Rank string
	// Value is read-only. That of a Unique offer is its text.
	Value value.Value
	// At is the call, and Owner its instance.
	At    run.Pos
	Owner *Owner
}

// Origin gives the place that the offer's text is said to come from.
func (o *Offer) Origin() run.Origin {
	return run.Origin{File: o.At.File, Offset: o.At.Start, Owner: o.Owner}
}

// A Settlement says which offers of a group won. It never changes once it is made.
type Settlement struct {
	cells map[string]*Cell
	texts map[[2]string]*Offer
}

// A Cell holds the winning values of one cell.
type Cell struct {
	// Winners are in owner order.
	Winners []*Offer
	byKey   map[string]*Offer
	// values and ranked are made on first use.
	values *value.Slice
	ranked []*Offer
}

// Settle takes the offers of a whole group, in owner order. When ranked and unranked offers meet, it gives the later one.
func Settle(offers []*Offer) (s *Settlement, mixed *Offer) {
	s = &Settlement{cells: map[string]*Cell{}, texts: map[[2]string]*Offer{}}
	for _, offer := range offers {
		if offer.Unique {
			if key := [2]string{offer.Cell, offer.Key}; s.texts[key] == nil {
				s.texts[key] = offer
			}
			continue
		}
		cell := s.cells[offer.Cell]
		if cell == nil {
			cell = &Cell{byKey: map[string]*Offer{}}
			s.cells[offer.Cell] = cell
		}
		switch best := cell.byKey[offer.Key]; {
		case best != nil && (best.Rank == "") != (offer.Rank == ""):
			return nil, offer
		case best == nil || offer.Rank < best.Rank:
			cell.byKey[offer.Key] = offer
			cell.Winners = append(cell.Winners, offer)
		}
	}
	for _, cell := range s.cells {
		if len(cell.Winners) > len(cell.byKey) {
			cell.Winners = slices.DeleteFunc(cell.Winners, func(o *Offer) bool { return cell.byKey[o.Key] != o })
		}
	}
	return s, nil
}

// Won reports whether the text of a Unique offer is kept.
func (s *Settlement) Won(offer *Offer) bool {
	return s.texts[[2]string{offer.Cell, offer.Key}] == offer
}

// Cell gives a cell, which is empty when it is unknown or s is nil.
func (s *Settlement) Cell(name string) *Cell {
	if s == nil || s.cells[name] == nil {
		return &Cell{}
	}
	return s.cells[name]
}

// Winner gives the offer that won a key, or nil.
func (c *Cell) Winner(key string) *Offer { return c.byKey[key] }

// Values gives the values of the winners, as a read-only []any.
func (c *Cell) Values() *value.Slice {
	if c.values == nil {
		elems := make([]value.Value, len(c.Winners))
		for i, winner := range c.Winners {
			elems[i] = winner.Value
		}
		c.values = &value.Slice{Type: types.AnySlice, Elems: elems, Frozen: true}
	}
	return c.values
}

// Ranked gives the winners in order of rank, and then of owner.
func (c *Cell) Ranked() []*Offer {
	if c.ranked == nil {
		c.ranked = slices.Clone(c.Winners)
		sorting.Stable(c.ranked, func(a, b *Offer) int { return strings.Compare(a.Rank, b.Rank) })
	}
	return c.ranked
}
