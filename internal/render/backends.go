package render

import (
	"errors"
	"fmt"
	"slices"

	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
	"haplab/internal/render/incremental"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var bodyPlanType = types.NewOpaque("ComponentPlanRegistry")

// A backendOffer counts if it has no keys, or if its instance wins one of them in the cell.
type backendOffer struct {
	section *plan.Section
	at      run.Pos
	cell    string
	keys    []string
}

func offersTopic() funcs.Topic {
	return funcs.Topic{
		Title: "The plan in a component",
		Intro: "These need the effect `backendPlan`. The first offer for a backend's name wins, and the token of any other leaves no line.",
		Objects: []*run.Object{{Type: bodyPlanType, Doc: "The type of `planRegistry` in a body.", Methods: []*run.Func{
			{Name: "Profile", Signature: profileSignature, Body: needing(config.BackendPlan, noteProfile),
				Doc: "Gives the name of a profile, which is registered unless only losing backends use it."},
			{Name: "Backend", Signature: backendSignature, Body: needing(config.BackendPlan, offerBackend),
				Doc: "Offers a backend, and gives its token."},
			{Name: "BackendWhenAny", Signature: "(record map[string]any, text, cell string, keys []string) (string, error)",
				Body: needing(config.BackendPlan, offerBackend),
				Doc:  "Is `Backend`, but counts only if this instance wins one of the keys that it publishes in the cell."},
		}}},
	}
}

func noteProfile(c *run.Call) value.Value {
	profile, err := newProfile(c)
	if err != nil {
		return value.Tuple{"", fault(c, err)}
	}
	p := stateOf(c.Thread).running
	p.profiles = append(p.profiles, profile)
	return value.Tuple{profile.Name, nil}
}

func offerBackend(c *run.Call) value.Value {
	s := stateOf(c.Thread)
	section, err := newBackend(c)
	offer := backendOffer{section: section, at: s.position()}
	if err == nil && len(c.Args) > 2 {
		c.ChargeTree(c.Args[3])
		offer.cell = c.String(2)
		for _, key := range c.Args[3].(*value.Slice).Elems {
			offer.keys = append(offer.keys, key.(string))
		}
		if offer.cell == "" || offer.keys == nil || slices.Contains(offer.keys, "") {
			err = errors.New("it needs a cell and one or more keys, none of them empty")
		}
	}
	if err != nil {
		return value.Tuple{"", fault(c, err)}
	}
	s.running.backends = append(s.running.backends, offer)
	return value.Tuple{plan.OfferToken(len(s.running.backends) - 1), nil}
}

// checkOffers applies the rules for an instance that may offer backends. One that publishes may write only their tokens.
func checkOffers(p *piece, publishes bool) *run.Error {
	published := map[[2]string]bool{}
	for _, offer := range p.offers {
		published[[2]string{offer.Cell, offer.Key}] = true
	}
	for _, offer := range p.backends {
		for _, key := range offer.keys {
			if !published[[2]string{offer.cell, key}] {
				message := fmt.Sprintf("planRegistry.BackendWhenAny names the key %q of the cell %q, which this instance does not publish", key, offer.cell)
				return &run.Error{Pos: offer.at, Message: message}
			}
		}
	}
	from, stray := 0, -1
	between := func(to int) {
		if at := firstWord(p.text[from:to], -1); at >= 0 && stray < 0 {
			stray = from + at
		}
	}
	for line := range plan.TokenLines(p.text) {
		if n, isOffer := line.Offer(); !isOffer || n >= len(p.backends) {
			return p.errorAtLine(line.Number, line.Misplaced())
		}
		between(line.Start)
		from = line.End
	}
	if between(len(p.text)); publishes && stray >= 0 {
		return strayText(p, stray, "that calls shared.Publish")
	}
	return nil
}

// settleBackends decides the offers of all groups, at the first mount of a component that can make one.
func (s *state) settleBackends(mounted *component) {
	if s.result.Plan != nil {
		s.thread.Stop(fmt.Sprintf("the component %q has the effect %s, so only haproxy.cfg can render it", mounted.name, config.BackendPlan))
	}
	if s.winners != nil {
		return
	}
	s.winners = map[string]*backendOffer{}
	profiles := map[string]*plan.Section{}
	var winners []*backendOffer
	for _, c := range s.program.components {
		if !c.Has(config.BackendPlan) {
			continue
		}
		settlement := s.settle(c.group).winners
		for _, b := range s.next.bindings[c.name] {
			for _, i := range b.instances {
				winners = s.appendWinners(winners, i, settlement)
				s.noteProfiles(i, profiles)
			}
		}
	}
	for _, winner := range winners {
		if name := winner.section.Backend.Profile; name != "" && profiles[name] == nil {
			s.failAt(winner.section, fmt.Sprintf("the backend %q names the profile %q, which no component made with planRegistry.Profile",
				winner.section.Name, name))
		} else if name != "" {
			s.registerWinner(profiles[name])
		}
		s.registerWinner(winner.section)
	}
}

func (s *state) appendWinners(winners []*backendOffer, i *instance, settlement *incremental.Settlement) []*backendOffer {
	for n := range i.backends {
		offer := &i.backends[n]
		wins := func(key string) bool { return settlement.Cell(offer.cell).Winner(key).Owner == &i.Owner }
		if s.winners[offer.section.Name] == nil && (offer.keys == nil || slices.ContainsFunc(offer.keys, wins)) {
			s.winners[offer.section.Name], winners = offer, append(winners, offer)
		}
	}
	return winners
}

// noteProfiles collects an instance's profiles, and registers those that none of its own backends names.
func (s *state) noteProfiles(i *instance, profiles map[string]*plan.Section) {
	for _, profile := range i.profiles {
		if profiles[profile.Name] == nil {
			profiles[profile.Name] = profile
		}
		if !slices.ContainsFunc(i.backends, func(o backendOffer) bool { return o.section.Backend.Profile == profile.Name }) {
			s.registerWinner(profile)
		}
	}
}

func (s *state) registerWinner(section *plan.Section) {
	if err := s.registry.Add(section); err != nil {
		s.failAt(section, err.Error())
	}
}

// failAt ends the render at the call by which an instance made a section.
func (s *state) failAt(section *plan.Section, message string) {
	at := section.Origin
	s.failIn(at.Owner.(*incremental.Owner), &run.Error{Pos: run.Pos{File: at.File, Start: at.Offset}, Message: message})
}

// writeWinners writes an instance's text with the tokens of its winning offers, and without the lines of the others.
func (s *state) writeWinners(w *writer, i *instance) {
	from, number := 0, 0
	for line := range plan.TokenLines(i.text) {
		w.write(i.text[from:line.Start], i.origins[min(number, len(i.origins)):]...)
		n, _ := line.Offer()
		if section := i.backends[n].section; s.winners[section.Name] == &i.backends[n] {
			w.write(section.Token(), section.Origin)
		}
		from, number = line.End, line.Number+1
	}
	w.write(i.text[from:], i.origins[min(number, len(i.origins)):]...)
}
