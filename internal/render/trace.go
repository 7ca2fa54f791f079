package render

import (
	"slices"
	"strings"

	"haplab/internal/protocol"
	"haplab/internal/template/run"
)

func (s *state) trace() []protocol.TraceEntry {
	var entries []protocol.TraceEntry
	// A snippet that inherits its context is compiled once for each site, but is one entry.
	position := map[run.Pos]int{}
	for _, timing := range s.thread.Trace {
		i, known := position[timing.Pos]
		if !known {
			i, position[timing.Pos] = len(entries), len(entries)
			entries = append(entries, s.program.traceEntry(timing))
		}
		entries[i].Calls += int64(timing.Calls)
		entries[i].TotalMs += timing.Total.Seconds() * 1000
		entries[i].SelfMs += timing.Self.Seconds() * 1000
	}
	return entries
}

func (p *Program) traceEntry(timing *run.Timing) protocol.TraceEntry {
	t, file := p.main, timing.Pos.File
	if _, isMain := t.Texts[file]; !isMain {
		t = p.processors
	}
	entry := protocol.TraceEntry{Name: file, Kind: "snippet", Place: t.Place(run.Pos{File: file, Start: timing.Pos.Start})}
	switch {
	case timing.Name != "":
		entry.Name, entry.Kind = timing.Name, "macro"
	case slices.Contains(t.Roots, file):
		entry.Kind = "root"
	case p.componentsByName[file] != nil:
		entry.Kind = "component"
	case slices.Contains(p.bindings.Roots, file):
		entry.Name, entry.Kind = strings.TrimPrefix(file, bindingsPrefix), "bindings"
	}
	return entry
}
