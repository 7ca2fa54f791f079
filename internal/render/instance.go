package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/cluster/store"
	"haplab/internal/input/config"
	"haplab/internal/render/incremental"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// An instance is the finished run of a body for one object. It never changes, and may outlive its render.
type instance struct {
	incremental.Owner
	*piece
}

// An instanceRun is the input of the instance that is running.
type instanceRun struct {
	*binding
	owner *incremental.Owner
	entry *store.Entry
	mode  string
}

const (
	reconcileMode = "reconcile"
	admissionMode = "admission"
)

// modeOf gives an instance's renderMode. An admission without a name is about every object.
func (s *state) modeOf(owner *incremental.Owner) string {
	about := s.in.Admission
	if about == nil {
		return reconcileMode
	}
	isSubject := owner.Name == about.Name && owner.Namespace == about.Namespace && slices.Contains(about.Stores, owner.Source)
	if isSubject || about.Name == "" {
		return admissionMode
	}
	return reconcileMode
}

// evaluate gives a binding its instances. It runs those that cannot be reused, and tests the paths only of objects that changed.
func (s *state) evaluate(b *binding) {
	if b.evaluated {
		return
	}
	b.evaluated = true
	kept, why := s.keptOf(b)
	if b.component.Projection {
		s.evaluateProjection(b, kept, why)
		return
	}
	entries := s.open(b.store).store.List().Entries()
	s.thread.Step(len(entries) * len(b.component.Paths) / 2)
	if why != "" {
		for _, entry := range entries {
			s.activate(b, entry, why)
		}
		return
	}
	b.instances = make([]*instance, 0, len(kept))
	changes := s.changesOf(b.store).Objects
	for len(kept) > 0 || len(changes) > 0 {
		if len(changes) == 0 || len(kept) > 0 && kept[0].Compare(changes[0].ID) < 0 {
			s.revisit(b, kept[0])
			kept = kept[1:]
			continue
		}
		if len(kept) > 0 && kept[0].ID == changes[0].ID {
			kept = kept[1:]
		}
		if changes[0].Now != nil {
			s.activate(b, changes[0].Now, s.describeChange(b.store, &changes[0]))
		}
		changes = changes[1:]
	}
}

// keptOf gives the instances that a binding had in the last render, or says why none of them can be reused.
func (s *state) keptOf(b *binding) (kept []*instance, why string) {
	c := b.component
	earlier := s.previous.bindings[c.name]
	i := slices.IndexFunc(earlier, func(e *binding) bool { return e.source == b.source && e.evaluated })
	switch {
	case i < 0:
		return nil, cmp.Or(s.whyAfresh, fmt.Sprintf("%q did not run for %s before", c.name, b.source))
	case !earlier[i].component.code.equal(c.code):
		return nil, fmt.Sprintf("the code of %q changed", c.name)
	case !incremental.Equal(earlier[i].props, b.props):
		return nil, fmt.Sprintf("the props of %q changed", c.name)
	}
	return earlier[i].instances, ""
}

// isActive applies whenAnyPathExists.
func (s *state) isActive(b *binding, entry *store.Entry) bool {
	if b.component.Paths == nil {
		return true
	}
	object := s.body(b.store, entry)
	return slices.ContainsFunc(b.component.Paths, func(path []plain.Step) bool { return plain.Exists(object, path) })
}

func (s *state) body(index int, entry *store.Entry) map[string]any {
	r := s.open(index)
	object, err := r.store.Body(entry)
	r.verify(s.thread, nil, err)
	return object
}

// item gives the running instance's object as a template's value. All components share one conversion.
func (s *state) item(r *instanceRun) value.Value {
	if s.items[r.entry] == nil {
		s.items[r.entry] = value.FromPlain(s.body(r.store, r.entry), value.Plain{Frozen: true})
	}
	return s.items[r.entry]
}

func (s *state) activate(b *binding, entry *store.Entry, why string) {
	if s.isActive(b, entry) {
		s.adopt(b, s.runInstance(b, entry.ID, s.in.Want.Origins), why)
	}
}

// revisit reuses a kept instance whose object is unchanged, or runs it again.
func (s *state) revisit(b *binding, kept *instance) {
	why := "the object is the subject of the admission"
	if s.modeOf(&kept.Owner) == reconcileMode {
		why = s.staleRead(kept.piece)
	}
	// To run it again for its origins, or into a limit, is no change, and is not counted.
	if why != "" || s.in.Want.Origins && !kept.located && kept.text != "" || !s.respend(kept.piece) {
		kept = s.runInstance(b, kept.ID, s.in.Want.Origins)
	}
	s.adopt(b, kept, why)
}

// adopt makes an instance part of this render. Why is empty for one that was reused.
func (s *state) adopt(b *binding, i *instance, why string) {
	b.instances = append(b.instances, i)
	s.result.Instances.Total++
	if why != "" {
		s.tally(&i.Owner, why)
	}
	s.foldNotes(i.piece, s.program.bodies)
}

// runInstance runs a body, and ends the render if that fails.
func (s *state) runInstance(b *binding, id store.ID, withOrigins bool) *instance {
	made := &instance{Owner: incremental.Owner{Component: b.component.name, Source: b.source, ID: id}}
	r := &instanceRun{binding: b, owner: &made.Owner, entry: s.open(b.store).store.Get(id), mode: s.modeOf(&made.Owner)}
	outer, before := s.thread.Origins, s.thread.Used()
	s.thread.Origins = withOrigins
	var err *run.Error
	made.piece, err = s.execute(r, func() (run.Output, *run.Error) { return s.runBody(r) })
	s.thread.Origins = outer
	if made.derived != nil {
		// Until all owners have run, the others read the object as it was watched.
		s.open(b.store).store.Put(r.entry)
	}
	for i := range made.origins {
		made.origins[i].Owner = r.owner
	}
	if err == nil {
		err = checkOutput(b.component, made.piece)
	}
	if err != nil && err.Pos.File == "" && !withOrigins {
		// Only origins can tell which line wrote text that should not be there.
		s.thread.Spend(before.Minus(s.thread.Used()))
		return s.runInstance(b, id, true)
	}
	if err != nil {
		s.foldNotes(made.piece, s.program.bodies)
		s.failIn(r.owner, err)
	}
	return made
}

func (s *state) runBody(r *instanceRun) (run.Output, *run.Error) {
	// What an instance costs besides its body, which may do next to nothing.
	const steps, bytes = 40, 512
	if err := s.thread.Guard(func() { s.thread.Step(steps); s.thread.Alloc(bytes) }); err != nil {
		err.Pos = run.Pos{File: r.component.name}
		return run.Output{}, err
	}
	if r.component.Projection {
		return run.Output{}, s.project(r)
	}
	if s.session == nil {
		s.session = s.program.bodies.compiled.Session(s.thread)
	}
	return s.session.Run(r.component.name)
}

// failIn ends the render with an error of an instance, at its place in the body.
func (s *state) failIn(owner *incremental.Owner, err *run.Error) {
	err.Pos.File = cmp.Or(err.Pos.File, owner.Component)
	d := s.program.bodies.Diagnostic(diag.Render, err)
	d.Message += " (in " + owner.String() + ")"
	s.instanceFailure = &d
	s.thread.Stop(d.Message)
}

// checkOutput applies the rules on what one instance may write beside its offers.
func checkOutput(c *component, p *piece) *run.Error {
	var unique, published *incremental.Offer
	for _, offer := range slices.Backward(p.offers) {
		if offer.Unique {
			unique = offer
		} else {
			published = offer
		}
	}
	const uniqueBeside = "shared.Unique cannot be called by a component with the effect "
	switch {
	case unique != nil && c.Has(config.BackendPlan):
		return &run.Error{Pos: unique.At, Message: uniqueBeside + config.BackendPlan}
	case unique != nil && published != nil:
		return &run.Error{Pos: published.At, Message: "shared.Publish cannot go with shared.Unique in one instance: make two components"}
	case unique != nil && c.Has(config.PublishValue):
		return &run.Error{Pos: unique.At, Message: uniqueBeside + config.PublishValue}
	case c.Has(config.BackendPlan):
		return checkOffers(p, published != nil)
	case p.text == "":
		return nil
	case unique != nil:
		return strayText(p, firstWord(p.text, 0), "that calls shared.Unique")
	case published != nil:
		return strayText(p, firstWord(p.text, 0), "that calls shared.Publish")
	case c.Has(config.PublishValue):
		return strayText(p, firstWord(p.text, 0), "of a component with the effect "+config.PublishValue)
	}
	return nil
}

// firstWord gives the offset of the first byte of text that is not blank, or otherwise.
func firstWord(text string, otherwise int) int {
	if rest := strings.TrimLeft(text, " \t\r\n"); rest != "" {
		return len(text) - len(rest)
	}
	return otherwise
}

func strayText(p *piece, offset int, which string) *run.Error {
	const quoted = 60
	stray, advice := p.text[offset:], "move that to another component"
	if strings.TrimSpace(stray) == "" {
		advice = "trim it with {%- and -%}"
	}
	message := fmt.Sprintf("an instance %s must write nothing, but this one writes %q: %s",
		which, plan.Mask(texts.Clip(stray, quoted)), advice)
	return p.errorAtLine(strings.Count(p.text[:offset], "\n"), message)
}

// errorAtLine gives an error at the place that wrote a line of the piece, counted from 0. Without origins it has no place.
func (p *piece) errorAtLine(line int, message string) *run.Error {
	err := &run.Error{Message: message}
	if line < len(p.origins) {
		origin := p.origins[line]
		err.Pos, err.Chain = run.Pos{File: origin.File, Start: origin.Offset}, origin.Chain
	}
	return err
}
