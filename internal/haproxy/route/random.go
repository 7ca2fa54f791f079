package route

import (
	"slices"

	"haplab/internal/haproxy/syntax"
)

// A random draw is not made when rand is called, but only once something depends on it, and only as far as that needs.
// Until then a variable holds a value for each result. So a split of 90 to 10 is two runs of the request, not a hundred.

// chance is the state of a run's random choices.
type chance struct {
	// script has the option to take at each of the first choices, and choices those that were taken.
	script  []int
	choices []choice
	// share is the probability of the choices so far.
	share float64

	// touched is the draw that the current evaluation has read, and tangled says that it has read a second one.
	touched *draw
	tangled bool
	// fresh is the draw that it made.
	fresh *draw
	// muted says that an evaluation is a trial, which records nothing.
	muted bool
}

type choice struct{ taken, options int }

// draw is one call of rand.
type draw struct {
	call *syntax.Call
	size int
	// possible has the results that agree with the choices so far. An evaluation sees current.
	possible []int
	current  int
}

const (
	// maxDraw bounds the results of a draw, each of which is tried.
	maxDraw = 100_000
	// maxOptions bounds the ways in which one value may come out. Beyond that it is noise, and not a split.
	maxOptions = 32
)

var noise = unknownValue("a random value has too many possible results")

// choose takes one of some options by their weights.
func (c *chance) choose(weights []int) int {
	if len(weights) == 1 {
		return 0
	}
	taken, total := 0, 0
	if len(c.choices) < len(c.script) {
		taken = c.script[len(c.choices)]
	}
	for _, w := range weights {
		total += w
	}
	c.choices = append(c.choices, choice{taken, len(weights)})
	c.share *= float64(weights[taken]) / float64(total)
	return taken
}

// nextScript gives the choices of the next run, or nil after the last.
func (c *chance) nextScript() []int {
	for i, last := range slices.Backward(c.choices) {
		if last.taken+1 < last.options {
			script := make([]int, i, i+1)
			for j := range script {
				script[j] = c.choices[j].taken
			}
			return append(script, last.taken+1)
		}
	}
	return nil
}

// random gives a number below size.
func (t *trace) random(call *syntax.Call, size int64) value {
	if size < 1 || size > maxDraw {
		return noise
	}
	if t.fresh == nil {
		t.fresh = &draw{call: call, size: int(size), possible: make([]int, size)}
		for i := range t.fresh.possible {
			t.fresh.possible[i] = i
		}
	}
	t.tangled = t.tangled || t.fresh.call != call
	return intValue(int64(t.drawn(t.fresh)))
}

func (c *chance) drawn(d *draw) int {
	c.tangled = c.tangled || c.touched != nil && c.touched != d
	c.touched = d
	return d.current
}

// spread evaluates something for each result of the draw that it depends on, if there is one. What the step records is
// that of one result.
func (t *trace) spread(evaluate func() value) variable {
	t.touched, t.tangled, t.fresh = nil, false, nil
	before, misses := t.step, len(t.misses)
	first := evaluate()
	d := t.touched
	if d == nil {
		return variable{value: first}
	}
	perDraw, varies := make([]value, d.size), false
	t.muted = true
	for _, result := range d.possible {
		if t.work.spent > maxWork {
			break
		}
		d.current = result
		perDraw[result] = evaluate()
		varies = varies || perDraw[result] != first
	}
	t.muted, d.current = false, d.possible[0]
	switch {
	case t.tangled:
		return variable{value: unknownValue("a value depends on two random draws")}
	case t.work.spent > maxWork:
		return variable{value: noise}
	case !varies:
		return variable{value: first}
	case len(t.step.Lookups) == len(before.Lookups) && len(t.step.Saw) == len(before.Saw):
		return variable{draw: d, perDraw: perDraw}
	}
	// A step that shows a map entry or a test must show the one of its branch.
	if !t.narrow(d, perDraw) {
		return variable{draw: d, perDraw: perDraw}
	}
	t.step, t.misses = before, t.misses[:misses]
	return variable{value: evaluate()}
}

// decide evaluates something that must have one value, and makes a random choice if it depends on a draw.
func (t *trace) decide(evaluate func() value) value {
	v := t.spread(evaluate)
	switch {
	case v.draw == nil:
		return v.value
	case t.narrow(v.draw, v.perDraw):
		return v.perDraw[v.draw.current]
	}
	return noise
}

// narrow chooses one of the values that a draw can give, unless they are too many.
func (t *trace) narrow(d *draw, perDraw []value) bool {
	var options []value
	var weights []int
	for _, result := range d.possible {
		i := slices.Index(options, perDraw[result])
		if i < 0 {
			if len(options) == maxOptions {
				return false
			}
			i = len(options)
			options, weights = append(options, perDraw[result]), append(weights, 0)
		}
		weights[i]++
	}
	taken := options[t.choose(weights)]
	d.possible = slices.DeleteFunc(d.possible, func(result int) bool { return perDraw[result] != taken })
	d.current = d.possible[0]
	return true
}
