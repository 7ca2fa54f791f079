package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/spell"
	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
	"haplab/internal/render/incremental"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var fragmentType = types.NewOpaque("TextFragment")

func mountTopic() funcs.Topic {
	const ranked = "Gives the winners of a cell, which must be ranked strings, joined in order of rank"
	asString := func(c *run.Call) value.Value { return show(c, joinRanked(c)).Text }
	asFragment := func(c *run.Call) value.Value { return &value.Object{Type: fragmentType, Data: show(c, joinRanked(c))} }
	return funcs.Topic{
		Title: "Reading components",
		Intro: "A root reads with these what [components](components.md) published. Some root must render the group too, and for the " +
			"ranked functions that must have happened already.",
		Funcs: []*run.Func{
			{Name: "incremental_values", Signature: "(group, cell string) []any", Doc: "Gives the winners of a cell, in owner order.",
				Body: func(c *run.Call) value.Value { return readCell(c, false).Values() }},
			{Name: "incremental_value_count", Signature: "(group, cell string) int", Doc: "Counts the keys of a cell that have a winner.",
				Body: func(c *run.Call) value.Value { return len(readCell(c, false).Winners) }},
			{Name: "incremental_ranked_fragments", Signature: "(group, cell string) string", Doc: ranked + ".", Body: asString},
			{Name: "incremental_ranked_fragments_join", Signature: "(group, cell, sep string) string", Body: asString,
				Doc: ranked + ", with sep between them."},
			{Name: "incremental_ranked_fragment_bytes", Signature: "(group, cell string) int",
				Doc:  "Gives the length in bytes of `incremental_ranked_fragments`.",
				Body: func(c *run.Call) value.Value { return len(joinRanked(c).Text) }},
			{Name: "incremental_ranked_text_fragment", Signature: "(group, cell string) TextFragment", Body: asFragment,
				Doc: "Is `incremental_ranked_fragments`, as a `TextFragment`."},
			{Name: "incremental_ranked_text_fragment_join", Signature: "(group, cell, sep string) TextFragment", Body: asFragment,
				Doc: "Is `incremental_ranked_fragments_join`, as a `TextFragment`."},
			{Name: "incremental_render", Signature: "(name string) TextFragment", Doc: "Mounts a component, as `render` does.", Body: renderNamed},
		},
		Objects: []*run.Object{{Type: fragmentType, Shown: true, Doc: "Text that can be written with `{{ }}`, or given to `planRegistry.Fragment`. It is no string."}},
	}
}

// mountOf gives what rendering a snippet calls, if that is a component.
func (p *Program) mountOf(name string) (*run.Func, error) {
	if p.componentsByName[name] == nil {
		return nil, nil
	}
	return &run.Func{Name: "render", Signature: "() string", Body: func(c *run.Call) value.Value {
		s := stateOf(c.Thread)
		return show(c, s.mount(s.program.componentsByName[name])).Text
	}}, nil
}

func renderNamed(c *run.Call) value.Value {
	s := stateOf(c.Thread)
	component := s.program.componentsByName[c.String(0)]
	if component == nil {
		c.Abort("there is no component %q", c.String(0))
	}
	return &value.Object{Type: fragmentType, Data: show(c, s.mount(component))}
}

// show lets the running template know the origins of text that it is about to get.
func show(c *run.Call, f *plan.Fragment) *plan.Fragment {
	if c.Adopt != nil && f.Origins != nil {
		c.Adopt(f.Text, f.Origins)
	}
	return f
}

// mount gives the text of a component. Only the first mount of a group in a render has effects.
func (s *state) mount(c *component) *plan.Fragment {
	const stepsPerMount = 8
	g := c.group
	if due := g.components[s.rounds.Due(g.name)]; due != c {
		s.thread.Stop(fmt.Sprintf("the components of the group %q must be rendered in name order, so %q is due here, and not %q",
			g.name, due.name, c.name))
	}
	if c.Has(config.BackendPlan) {
		s.settleBackends(c)
	}
	done := s.settle(g)
	if _, isMounted := s.mountedAt[g.name]; !isMounted {
		for _, i := range done.instances {
			s.AddEvents(i.effects.Events...)
		}
	}
	s.mountedAt[g.name] = s.position()
	s.rounds.Advance(g.name, len(g.components))
	s.thread.Step(stepsPerMount)
	if s.mounted[c] == nil {
		s.mounted[c] = s.textOf(c, done.winners)
	}
	return s.mounted[c]
}

func (s *state) textOf(c *component, winners *incremental.Settlement) *plan.Fragment {
	w := s.newWriter()
	for _, b := range s.next.bindings[c.name] {
		size := 0
		for _, i := range b.instances {
			size += len(i.text)
		}
		w.text.Grow(min(size, int(s.thread.Limits.Output)))
		for _, i := range b.instances {
			if i.backends != nil {
				s.writeWinners(w, i)
			} else {
				w.write(i.text, i.origins...)
			}
			for _, offer := range i.offers {
				if offer.Unique && winners.Won(offer) {
					w.write(offer.Value.(string), offer.Origin())
				}
			}
		}
	}
	return w.fragment()
}

// readCell gives a root a cell. A ranked read needs the group complete, where another evaluates it.
func readCell(c *run.Call, ranked bool) *incremental.Cell {
	requireTexts(c, "group", "cell")
	s, name := stateOf(c.Thread), c.String(0)
	g := s.program.groups[name]
	switch {
	case g == nil:
		hint := ""
		if near := spell.Nearest(name, slices.Sorted(maps.Keys(s.program.groups))); near != "" {
			hint = fmt.Sprintf("; did you mean %q?", near)
		}
		c.Stop(fmt.Sprintf("%s: the group %q has no component%s", c.Func.Name, name, hint))
	case !g.has(config.PublishValue):
		c.Stop(fmt.Sprintf("%s: no component of the group %q has the effect %s", c.Func.Name, name, config.PublishValue))
	case ranked && !s.rounds.Complete(name):
		c.Stop(fmt.Sprintf("%s: all of the group %q must be rendered first, %s", c.Func.Name, name, whereToMount))
	}
	s.readAt[name] = s.position()
	return s.settle(g).winners.Cell(c.String(1))
}

func joinRanked(c *run.Call) *plan.Fragment {
	winners := readCell(c, true).Ranked()
	c.Step(len(winners))
	w := stateOf(c.Thread).newWriter()
	for i, winner := range winners {
		text, isString := winner.Value.(string)
		switch {
		case winner.Rank == "":
			c.Stop(fmt.Sprintf("%s: the key %q has no rank: %s offers it without PublishRanked", c.Func.Name, winner.Key, winner.Owner))
		case !isString:
			c.Stop(fmt.Sprintf("%s: the key %q must be a string, but %s offers a %s", c.Func.Name, winner.Key, winner.Owner, value.TypeOf(winner.Value)))
		case i > 0 && len(c.Args) > 2:
			w.write(c.String(2), winner.Origin())
		}
		w.write(text, winner.Origin())
	}
	return w.fragment()
}

// A writer joins texts within the budgets, with the origin of each line if that is wanted.
type writer struct {
	thread  *run.Thread
	text    strings.Builder
	located bool
	origins []run.Origin
	// open says that the last line has not ended, and blank that it has nothing but white space.
	open, blank bool
}

func (s *state) newWriter() *writer { return &writer{thread: s.thread, located: s.in.Want.Origins} }

// write adds text, with an origin for each of its lines or one for all.
func (w *writer) write(text string, origins ...run.Origin) {
	const bytesPerStep = 64
	w.thread.Alloc(len(text))
	w.thread.Step(len(text) / bytesPerStep)
	if w.text.WriteString(text); !w.located {
		return
	}
	var origin run.Origin
	for line := range strings.Lines(text) {
		if len(origins) > 0 {
			origin, origins = origins[0], origins[1:]
		}
		if !w.open {
			w.origins, w.blank = append(w.origins, origin), true
		}
		if w.blank && strings.TrimSpace(line) != "" {
			w.origins[len(w.origins)-1], w.blank = origin, false
		}
		w.open = !strings.HasSuffix(line, "\n")
	}
}

func (w *writer) fragment() *plan.Fragment {
	return &plan.Fragment{Text: w.text.String(), Origins: w.origins}
}
