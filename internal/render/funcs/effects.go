package funcs

import (
	"cmp"
	"fmt"
	"maps"

	"haplab/internal/protocol"
	"haplab/internal/template/run"
)

// Effects is what the functions recorded during one run of a template. The host takes it when the run ends.
type Effects struct {
	Events        []protocol.Event
	StatusPatches []protocol.StatusPatch
	// Volatile says that Now or Random was used.
	Volatile bool
	// Setups holds what State.Setup ran, and SetupCost what was charged for it.
	Setups    map[string]func(*run.Thread)
	SetupCost run.Cost

	// marked says that first_seen was used.
	marked   bool
	recorded map[event]bool
	patched  map[protocol.ObjectRef]int
	// owned has an element for each of StatusPatches.
	owned []ownership
}

type event struct {
	object          protocol.ObjectRef
	reason, message string
}

func keyOf(e protocol.Event) event { return event{*e.Object, e.Reason, e.Message} }

// AddEvents adds the events that are not there yet.
func (e *Effects) AddEvents(events ...protocol.Event) {
	for _, added := range events {
		if key := keyOf(added); !e.recorded[key] {
			e.recorded = with(e.recorded, key, true)
			e.Events = append(e.Events, added)
		}
	}
}

// AddStatus lays the patches of another run over those of the same objects, phase by phase.
func (e *Effects) AddStatus(other *Effects) *run.Error {
	for i, patch := range other.StatusPatches {
		if err := e.addStatus(patch, other.owned[i]); err != nil {
			return err
		}
	}
	return nil
}

func (e *Effects) addStatus(patch protocol.StatusPatch, owned ownership) *run.Error {
	i, known := e.patched[patch.Object]
	if !known {
		i = len(e.StatusPatches)
		e.patched, e.owned = with(e.patched, patch.Object, i), append(e.owned, owned)
		e.StatusPatches = append(e.StatusPatches, protocol.StatusPatch{Object: patch.Object, Phases: map[string]any{}})
	}
	if earlier := e.owned[i].lists; earlier != owned.lists {
		return &run.Error{Pos: owned.at, Message: fmt.Sprintf("statusPatch: all calls for %s %q must give the same ownedLists, "+
			"but this one has %s and another %s", patch.Object.Kind, patch.Object.Name, cmp.Or(owned.lists, "none"), cmp.Or(earlier, "none"))}
	}
	maps.Copy(e.StatusPatches[i].Phases, patch.Phases)
	return nil
}

// Pure reports whether the run did nothing but write its text.
func (e *Effects) Pure() bool {
	return !e.Volatile && !e.marked && e.Events == nil && e.StatusPatches == nil
}

// Setup comes before work that a render is charged for only the first time, such as compiling a pattern. In a run that may
// be kept it does that work apart, so that the cost of the run does not depend on the runs before it. Work must take its
// state from the thread, as a later render runs it too.
func (s *State) Setup(t *run.Thread, key string, work func(*run.Thread)) {
	if !s.Keeping || s.Setups[key] != nil {
		return
	}
	s.Setups = with(s.Setups, key, work)
	before := t.Used()
	work(t)
	s.SetupCost = s.SetupCost.Plus(t.Used().Minus(before))
}

// RunSetups does the setups of a kept run again, in another render.
func (e *Effects) RunSetups(t *run.Thread) {
	for _, work := range e.Setups {
		work(t)
	}
}

// AddSetups takes over the setups of a run that was part of this one.
func (e *Effects) AddSetups(inner *Effects) {
	for key, work := range inner.Setups {
		e.Setups = with(e.Setups, key, work)
	}
	e.SetupCost = e.SetupCost.Plus(inner.SetupCost)
}
