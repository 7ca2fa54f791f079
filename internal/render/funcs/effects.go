package funcs

import (
	"maps"

	"haplab/internal/protocol"
)

// Effects is what the functions recorded during one run of a template. The host takes it when the run ends.
type Effects struct {
	Events        []protocol.Event
	StatusPatches []protocol.StatusPatch
	// Volatile says that Now or Random was used.
	Volatile bool

	recorded map[event]bool
	patched  map[protocol.ObjectRef]int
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

// AddStatus lays patches over those of the same objects, phase by phase.
func (e *Effects) AddStatus(patches ...protocol.StatusPatch) {
	for _, patch := range patches {
		i, known := e.patched[patch.Object]
		if !known {
			i = len(e.StatusPatches)
			e.patched = with(e.patched, patch.Object, i)
			e.StatusPatches = append(e.StatusPatches, protocol.StatusPatch{Object: patch.Object, Phases: map[string]any{}})
		}
		maps.Copy(e.StatusPatches[i].Phases, patch.Phases)
	}
}
