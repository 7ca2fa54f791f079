package incremental

import (
	"maps"
	"slices"
)

// Rounds follows the mounts of one root. Those of a group must spell its components in name order, a whole number of times.
type Rounds struct {
	// Main is that of haproxy.cfg, and nil in haproxy.cfg itself. HAPTIC runs the other roots side by side, so what they
	// mount does not count.
	Main *Rounds
	// next gives, for each group that was mounted, the position of the component that is due.
	next map[string]int
}

// Due gives the position of the component of a group that may be mounted now.
func (r *Rounds) Due(group string) int { return r.next[group] }

// Advance records the mount of the component that is due in a group of this size.
func (r *Rounds) Advance(group string, size int) {
	if r.next == nil {
		r.next = map[string]int{}
	}
	r.next[group] = (r.next[group] + 1) % size
}

// Complete reports whether the root may use what a group published: it stands at the end of a round, or has not begun
// one and haproxy.cfg has.
func (r *Rounds) Complete(group string) bool {
	if next, mounted := r.next[group]; mounted {
		return next == 0
	}
	return r.Main != nil && r.Main.Complete(group)
}

// Unfinished gives a group whose round was begun and not ended.
func (r *Rounds) Unfinished() (group string, found bool) {
	for _, group := range slices.Sorted(maps.Keys(r.next)) {
		if r.next[group] != 0 {
			return group, true
		}
	}
	return "", false
}
