// Package reload decides how a change reaches HAProxy, as HAPTIC does: through the runtime API, by writing files, or by a reload.
//
// It compares two plans, and never parses haproxy.cfg. The old side counts as a process that has loaded all of its files.
package reload

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/texts"
	"haplab/internal/haproxy"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/plan"
)

const (
	mostReasons = 32
	// An agent takes mostBatches batches of operations in one go.
	opsPerBatch, mostBatches = 1000, 8
	longestReason            = 500
)

// Verdict says what a deployment does to HAProxy.
type Verdict string

// The verdicts. Two equal sides give FileOnly.
const (
	Runtime  Verdict = "runtime"
	FileOnly Verdict = "file_only"
	Reload   Verdict = "reload"
)

// Decision is the verdict on a change.
type Decision struct {
	Verdict Verdict `json:"verdict"`
	// Unchanged says that no file differs.
	Unchanged bool `json:"unchanged,omitempty"`
	// Ops lists the operations in the order in which they run. Only the verdict runtime has any.
	Ops []Op `json:"ops" ts:"nonnull"`
	// Chunks counts their batches.
	Chunks int `json:"chunks,omitempty"`
	// Reasons says what forces a reload, and what is only written to disk. ReasonPlaces has an entry for each.
	Reasons      []string      `json:"reasons" ts:"nonnull"`
	ReasonPlaces []ReasonPlace `json:"reasonPlaces" ts:"nonnull"`
	// OmittedReasons counts those beyond the first 32.
	OmittedReasons int `json:"omittedReasons,omitempty"`
}

// ReasonPlace is the place in the new output that a reason is about. It has no file where that is gone.
type ReasonPlace struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Note marks a reason that forces no reload.
	Note bool `json:"note,omitempty"`
}

// A Side is a render.
type Side struct {
	// Plan is nil on the old side when HAProxy runs nothing yet.
	Plan  *plan.Plan
	Files map[string]string
}

// SideOf gives a render as a side.
func SideOf(r *render.Result) Side { return Side{Plan: r.Plan, Files: r.Files} }

// Target is the HAProxy that takes the change.
type Target struct {
	Version haproxy.Version
	// AgentOps, unless empty, lists the only operations that its agent has.
	AgentOps []string
}

// A comparison collects what the rules find.
type comparison struct {
	Target
	old, new Side
	// oldPaths and newPaths list the files beside haproxy.cfg in order.
	oldPaths, newPaths []string

	decision Decision
	groups   [groupCount][]Op
	// stored has the kind of operation that each certificate and CA file gets.
	stored map[string]string
	// certificateDir is where a relative crt argument is looked for.
	certificateDir string
	// deletedBackends and deletedServers are those that the operations remove.
	deletedBackends map[string]bool
	deletedServers  int
	// sectionChanged says that a change of haproxy.cfg is accounted for.
	sectionChanged bool
}

// Decide compares two renders.
func Decide(before, after Side, target Target) *Decision {
	c := &comparison{Target: target, old: before, new: after, stored: map[string]string{}, deletedBackends: map[string]bool{}}
	d := &c.decision
	*d = Decision{Verdict: FileOnly, Ops: []Op{}, Reasons: []string{}, ReasonPlaces: []ReasonPlace{}}
	if before.Plan == nil {
		c.reload(inMain(0), "HAProxy runs no configuration yet")
		return d
	}
	d.Unchanged = maps.Equal(before.Files, after.Files)
	c.oldPaths, c.newPaths = slices.Sorted(maps.Keys(before.Plan.Files)), slices.Sorted(maps.Keys(after.Plan.Files))
	oldSections, newSections := indexSections(before.Plan), indexSections(after.Plan)
	// The order matters: a server may name a certificate that is new, and a profile may go with its last backend.
	c.compareCertificates()
	c.compareCrtLists()
	c.compareBackends(oldSections, newSections)
	c.compareSections(oldSections, newSections)
	c.compareMaps()
	c.compareFiles()

	ops := slices.Concat(c.groups[:]...)
	lacking := func(op Op) bool { return len(c.AgentOps) > 0 && !slices.Contains(c.AgentOps, op.Kind) }
	if i := slices.IndexFunc(ops, lacking); i >= 0 {
		c.reload(ReasonPlace{}, "the agent does not have the operation %s", ops[i].Kind)
	}
	if len(ops) > opsPerBatch*mostBatches {
		c.reload(ReasonPlace{}, "the change takes %d operations, and an agent runs at most %d", len(ops), opsPerBatch*mostBatches)
	}
	if d.Verdict != Reload && len(ops) > 0 {
		d.Verdict, d.Ops, d.Chunks = Runtime, ops, (len(ops)+opsPerBatch-1)/opsPerBatch
	}
	return d
}

func inMain(line int) ReasonPlace { return ReasonPlace{File: protocol.MainFile, Line: line} }

// reload notes a reason that forces a reload.
func (c *comparison) reload(at ReasonPlace, format string, args ...any) {
	c.decision.Verdict = Reload
	c.addReason(at, format, args)
}

// note records something that is written to disk, and that the running process is not told.
func (c *comparison) note(at ReasonPlace, format string, args ...any) {
	at.Note = true
	c.addReason(at, format, args)
}

func (c *comparison) addReason(at ReasonPlace, format string, args []any) {
	d := &c.decision
	if len(d.Reasons) == mostReasons {
		d.OmittedReasons++
		return
	}
	d.Reasons = append(d.Reasons, texts.Clip(fmt.Sprintf(format, args...), longestReason))
	d.ReasonPlaces = append(d.ReasonPlaces, at)
}

// differs reports whether a file of the new side is new or has other text.
func (c *comparison) differs(path string) bool {
	text, existed := c.old.Files[path]
	return !existed || text != c.new.Files[path]
}

// loaded reports whether the running process holds a file as this kind.
func (c *comparison) loaded(path string, kind plan.FileKind) bool {
	return c.old.Plan.Files[path].Kind == kind
}

// firstChange is the first line of a file of the new side that is not as it was.
func (c *comparison) firstChange(path string) ReasonPlace {
	return ReasonPlace{File: path, Line: 1 + commonLines(c.old.Files[path], c.new.Files[path])}
}

// commonLines counts the lines with which two texts begin alike, but never the last line of after.
func commonLines(before, after string) int {
	n := 0
	for n < len(before) && n < len(after)-1 && before[n] == after[n] {
		n++
	}
	return strings.Count(after[:n], "\n")
}

const unsafeWord = "holds a space, a control character or one of ; < > \\, which the runtime API cannot take"

// isSafe reports whether each word can stand in a command of the runtime API.
func isSafe(words ...string) bool {
	unsafe := func(r rune) bool { return r <= ' ' || r == 0x7f || strings.ContainsRune(`;<>\`, r) }
	return !slices.ContainsFunc(words, func(word string) bool { return word == "" || strings.ContainsFunc(word, unsafe) })
}

func (c *comparison) compareFiles() {
	if c.differs(protocol.MainFile) && !c.sectionChanged {
		c.reload(c.firstChange(protocol.MainFile), "%s changes in a way that no section accounts for, such as their order", protocol.MainFile)
	}
	for _, path := range c.newPaths {
		if c.new.Plan.Files[path].ReloadOnChange && c.differs(path) {
			c.reload(c.firstChange(path), "%s is %s, and HAProxy reads it only when it starts", path, c.addedOrChanged(path))
		}
	}
	for _, path := range c.oldPaths {
		file := c.old.Plan.Files[path]
		switch _, kept := c.new.Files[path]; {
		case kept || file.Kind == plan.CrtListFile:
		case file.ReloadOnChange:
			c.reload(ReasonPlace{}, "%s is removed, and HAProxy reads it only when it starts", path)
		default:
			c.note(ReasonPlace{}, "%s is removed from the disk only: HAProxy keeps what it has loaded", path)
		}
	}
}

func (c *comparison) addedOrChanged(path string) string {
	if _, existed := c.old.Files[path]; existed {
		return "changed"
	}
	return "added"
}
