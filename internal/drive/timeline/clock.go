package timeline

import (
	"cmp"
	"container/heap"
	"time"

	"haplab/internal/input/scenario"
)

// A rank orders what happens at one moment.
type rank uint8

const (
	// A render that a step or a timer asks for runs before the next step of the same moment, because it takes no time.
	rankStepRender rank = iota
	rankStep
	rankTimer
	// Timers that end together cause one render.
	rankTimerRender
)

type event struct {
	at   time.Duration
	rank rank
	// serial keeps events of one moment and rank in the order of their scheduling.
	serial int
	// recurring marks a timer that would keep a timeline going for ever.
	recurring bool
	// do is nil once the event is cancelled.
	do func()
}

// cancel accepts a nil event.
func (e *event) cancel() {
	if e != nil {
		e.do = nil
	}
}

// A clock is virtual time: it jumps from one event to the next.
type clock struct {
	now time.Duration
	// running is the rank of the event that is being handled.
	running   rank
	queue     queue
	scheduled int
}

func (c *clock) schedule(at time.Duration, r rank, do func()) *event {
	c.scheduled++
	e := &event{at: at, rank: r, serial: c.scheduled, do: do}
	heap.Push(&c.queue, e)
	return e
}

// after sets a timer. A wait beyond any timeline is cut short, so that times cannot overflow.
func (c *clock) after(wait time.Duration, do func()) *event {
	return c.schedule(min(c.now+min(wait, 2*scenario.Longest), 4*scenario.Longest), rankTimer, do)
}

// recur is after for a timer whose event sets it again.
func (c *clock) recur(wait time.Duration, do func()) *event {
	e := c.after(wait, do)
	e.recurring = true
	return e
}

// next takes the earliest event that is not cancelled, or gives nil.
func (c *clock) next() *event {
	for len(c.queue) > 0 {
		if e := heap.Pop(&c.queue).(*event); e.do != nil {
			return e
		}
	}
	return nil
}

func (c *clock) ms() int64 { return c.now.Milliseconds() }

type queue []*event

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[i].at, q[j].at), cmp.Compare(q[i].rank, q[j].rank), q[i].serial-q[j].serial) < 0
}
func (q *queue) Push(e any) { *q = append(*q, e.(*event)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
