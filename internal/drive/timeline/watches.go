package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

const (
	defaultDebounce = 100 * time.Millisecond
	// bytesPerEntry is roughly what an object in a lane adds to the report.
	bytesPerEntry = 100
)

// A lane is one watch: its history, and the state of its debounce.
type lane struct {
	WatchLane
	debounce time.Duration
	// quietUntil is when a change can fire at once again.
	quietUntil time.Duration
	// timer runs while the changes of the steps in waiting wait for quietUntil.
	timer   *event
	waiting []int
}

// fillStores lists the cluster into new stores, as a controller does when it starts.
func (s *simulation) fillStores() {
	s.stores, s.api.caches = &watch.Stores{Read: s.readBody}, map[string]*cache{}
	objects := s.cluster.list()
	s.stores.Sync(s.Watches, objects, s.Namespace)
	s.observeAll(objects)
	for _, w := range s.Watches {
		l := s.lanes[w.Key]
		if l == nil {
			l = &lane{WatchLane: WatchLane{Key: w.Key, Initial: []Stored{}, Changes: []StoreChange{}, Firings: []Firing{}}}
			s.lanes[w.Key], s.laneOrder = l, append(s.laneOrder, l)
		}
		l.debounce = interval(w.Entry.DebounceInterval.Value, 0, defaultDebounce)
		l.IndexBy, l.OnDemand, l.DebounceMs = s.stores.Store(w.Key).IndexBy, w.Entry.OnDemand, l.debounce.Milliseconds()
	}
	for _, l := range s.laneOrder {
		// The render that follows a listing covers the changes that were waiting.
		l.timer.cancel()
		s.renderer.waiting.steps = append(s.renderer.waiting.steps, l.waiting...)
		l.timer, l.waiting, l.quietUntil = nil, nil, 0
	}
}

func (s *simulation) contentOf(key string) []Stored {
	content := []Stored{}
	if st := s.stores.Store(key); st != nil {
		for _, entry := range st.List().Entries() {
			content = append(content, Stored{Object: entry.String(), Keys: entry.Keys})
		}
	}
	return content
}

// refilled records how a config step changed the store's content.
func (l *lane) refilled(atMs int64, step int, before, after []Stored) {
	record := func(effect Effect, object Stored) {
		sentence := fmt.Sprintf("under the new config, %s is %s in %s", object.Object, effect, l.Key)
		l.Changes = append(l.Changes, StoreChange{AtMs: atMs, Step: step, Effect: effect, Stored: object, Triggered: true, Sentence: sentence})
	}
	gone := map[string][]string{}
	for _, object := range before {
		gone[object.Object] = object.Keys
	}
	for _, object := range after {
		if keys, stays := gone[object.Object]; !stays {
			record(Added, object)
		} else if !slices.Equal(keys, object.Keys) {
			record(Moved, object)
		}
		delete(gone, object.Object)
	}
	for _, object := range before {
		if _, isGone := gone[object.Object]; isGone {
			record(Removed, Stored{Object: object.Object})
		}
	}
}

// deliver hands the event of step i to the watches, and says what comes of it.
func (s *simulation) deliver(i int, before, after *manifest.Content) string {
	var triggering, other []string
	var first *lane
	firesAt := time.Duration(-1)
	work := workOn(before) + workOn(after)
	for _, change := range s.stores.Apply(before, after) {
		s.work += work
		l, record := s.lanes[change.Store], s.describe(change)
		record.Step = i
		l.Changes = append(l.Changes, record)
		s.listed += bytesPerEntry + int64(len(record.Sentence))
		if !change.Triggers {
			other = append(other, record.Sentence)
			continue
		}
		triggering = append(triggering, record.Sentence)
		s.observe(manifest.Object{Content: cmp.Or(after, before)}, before, change.Store)
		s.api.caches[change.Store].drop(change.Object)
		if at := s.debounce(l, i); first == nil || at < firesAt {
			first, firesAt = l, at
		}
	}
	reasons := strings.Join(append(triggering, other...), "; ")
	s.report.Steps[i].Triggered = first != nil
	switch {
	case reasons == "":
		return "no render: no watch takes objects of this apiVersion and kind"
	case first == nil:
		return "no render: " + reasons
	case first.timer != nil:
		return fmt.Sprintf("render at %v, when the debounce ends: %s", firesAt, reasons)
	}
	return s.whenRendered() + ": " + reasons
}

// debounce fires on the leading edge: at once after a quiet interval, and else once at that interval's end. It gives the time of the firing.
func (s *simulation) debounce(l *lane, step int) time.Duration {
	l.waiting = append(l.waiting, step)
	switch {
	case l.timer != nil:
	case s.now >= l.quietUntil:
		s.fire(l)
		return s.now
	default:
		l.timer = s.schedule(l.quietUntil, rankTimer, func() { s.fire(l) })
		if s.Scenario.untilNode == nil {
			s.horizon = max(s.horizon, l.quietUntil)
		}
	}
	return l.quietUntil
}

func (s *simulation) fire(l *lane) {
	l.quietUntil = s.now + l.debounce
	l.Firings = append(l.Firings, Firing{AtMs: s.ms(), QuietUntilMs: l.quietUntil.Milliseconds(), Steps: l.waiting})
	s.trigger(WatchFired, l.Key, l.waiting)
	l.timer, l.waiting = nil, nil
}

func (s *simulation) describe(change watch.Change) StoreChange {
	key := change.Store
	record := StoreChange{AtMs: s.ms(), Stored: Stored{Object: change.Object.String()}, Triggered: change.Triggers, Fields: change.Fields, Ignored: change.Trimmed}
	if entry := s.stores.Store(key).Get(change.Object); entry != nil {
		record.Keys = entry.Keys
	}
	say := func(effect Effect, format string, args ...any) {
		record.Effect, record.Sentence = effect, fmt.Sprintf(format, args...)
	}
	switch change.Effect {
	case watch.Created:
		say(Added, "it is added to %s", key)
	case watch.Entered:
		say(Added, "%s changed, so it enters %s", enumerate(change.Fields), key)
	case watch.Updated:
		say(Updated, "%s changed, which %s keeps", enumerate(change.Fields), key)
		if change.Moved {
			say(Moved, "%s changed, which moves it in %s to the keys %s", enumerate(change.Fields), key, clip(store.QuoteKeys(record.Keys)))
		}
	case watch.Unchanged:
		say(Ignored, "only %s changed, which %s ignores", enumerate(change.Trimmed), key)
	case watch.Invalidated:
		say(Ignored, "only %s changed, which %s ignores, but an on-demand store has no body to compare", enumerate(change.Trimmed), key)
	case watch.Redelivered:
		say(Ignored, "%s has this resourceVersion already", key)
	case watch.Left:
		say(Removed, "it leaves %s, because %s", key, change.Why)
	case watch.Deleted:
		say(Removed, "it is removed from %s", key)
	case watch.Outside:
		if say(Outside, "it was not in %s", key); change.Why != "" {
			say(Outside, "it stays out of %s, because %s", key, change.Why)
		}
	}
	return record
}
