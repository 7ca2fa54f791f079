package render

import (
	"fmt"
	"maps"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/store"
	"haplab/internal/input/config"
	"haplab/internal/render/incremental"
	"haplab/internal/template/run"
)

// settled is a group whose instances have all run, with the winners among their offers.
type settled struct {
	// instances are in owner order.
	instances []*instance
	winners   *incremental.Settlement
}

// settlement is nil for a group that is absent, or was not evaluated.
func (g *settled) settlement() *incremental.Settlement {
	if g == nil {
		return nil
	}
	return g.winners
}

// settle evaluates a group, once in a render.
func (s *state) settle(g *group) *settled {
	if done := s.next.groups[g.name]; done != nil {
		return done
	}
	for _, c := range g.components {
		for _, producer := range c.Consumed() {
			if name := producer.Value; s.program.groups[name] != nil && !s.rounds.Complete(name) {
				s.thread.Stop(fmt.Sprintf("the component %q consumes the group %q, so all of that group must be rendered first, %s",
					c.name, name, whereToMount))
			}
		}
	}
	done := &settled{}
	for _, c := range g.components {
		for _, b := range s.next.bindings[c.name] {
			s.evaluate(b)
			done.instances = append(done.instances, b.instances...)
		}
	}
	if last := s.previous.groups[g.name]; last != nil && slices.Equal(last.instances, done.instances) {
		done = last
	} else {
		done.winners = s.settleOffers(done.instances)
	}
	s.next.groups[g.name] = done
	return done
}

const whereToMount = "earlier in this root or in haproxy.cfg"

func (s *state) settleOffers(instances []*instance) *incremental.Settlement {
	var offers []*incremental.Offer
	for _, i := range instances {
		offers = append(offers, i.offers...)
	}
	winners, mixed := incremental.Settle(offers)
	if mixed != nil {
		message := fmt.Sprintf("the key %q of the cell %q is offered both with and without a rank", mixed.Key, mixed.Cell)
		s.failIn(mixed.Owner, &run.Error{Pos: mixed.At, Message: message})
	}
	return winners
}

// finishRoot checks that a root mounted whole groups.
func (s *state) finishRoot(r *root) *diag.Diagnostic {
	name, found := s.rounds.Unfinished()
	if !found {
		return nil
	}
	g := s.program.groups[name]
	return renderError(s.program.main.Place(s.mountedAt[name]), fmt.Sprintf("%s renders only a part of the group %q: %q must follow",
		r.Name, name, g.components[s.rounds.Due(name)].name))
}

// finishGroups does what waits for the last root: the components' status, and the check for groups that were left out.
func (s *state) finishGroups() *diag.Diagnostic {
	for _, name := range slices.Sorted(maps.Keys(s.program.groups)) {
		_, isMounted := s.mountedAt[name]
		if at, isRead := s.readAt[name]; isRead && !isMounted {
			return renderError(s.program.main.Place(at), fmt.Sprintf("the group %q is read here, but no root renders its components", name))
		}
		if done := s.next.groups[name]; done != nil {
			for _, i := range done.instances {
				if err := s.effects.AddStatus(&i.effects); err != nil {
					return renderError(s.program.bodies.Place(err.Pos), fmt.Sprintf("in the group %q: %s", name, err.Message))
				}
			}
		}
		if g := s.program.groups[name]; !isMounted && s.hasActive(g) && !s.program.restsOnProjection(g, map[*group]bool{}) {
			s.result.Diagnostics.Warnf(diag.Render, g.components[0].Key.Place(), "no root renders the group %q, although it has objects "+
				"to run for: `haptic validate` accepts that, but a controller fails the render", name).Coded(diag.UnusedGroup)
		}
	}
	return nil
}

func (s *state) hasActive(g *group) (active bool) {
	// A store that cannot be read is no reason to fail a render that never read it.
	_ = s.thread.Guard(func() {
		for _, c := range g.components {
			for _, b := range s.next.bindings[c.name] {
				active = active || slices.ContainsFunc(s.next.derived[b.store], func(e *store.Entry) bool { return s.isActive(b, e) })
			}
		}
	})
	return active
}

func (p *Program) restsOnProjection(g *group, seen map[*group]bool) bool {
	if g == nil || seen[g] {
		return false
	}
	seen[g] = true
	return slices.ContainsFunc(g.components, func(c *component) bool {
		return c.Projection || slices.ContainsFunc(c.Consumed(), func(producer config.Text) bool {
			return p.restsOnProjection(p.groups[producer.Value], seen)
		})
	})
}
