package timeline

import (
	"cmp"
	"fmt"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/input/scenario"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
	"haplab/internal/template/run"
)

// DefaultEvents is how many steps, timers, requests and renders a timeline may have.
const DefaultEvents = 10_000

// rendersOfSteps is how many times the step budget of one render a whole timeline may use.
const rendersOfSteps = 4

// Setup is a config that is ready to run.
type Setup struct {
	Program *render.Program
	Watches []*watch.Watch
}

// Input is what a simulation starts from.
type Input struct {
	Setup
	// Reconfigure gives the setup for the config with these specs merged over it. After an error it has no Program.
	Reconfigure func(edits []*yaml.Node) (Setup, diag.List)
	Scenario    *Scenario
	Objects     []manifest.Object
	// Namespace is given to namespaced objects that have none.
	Namespace string
	// Server completes what the steps write. It is nil unless Objects are completed.
	Server complete.Server
	// Transport serves the URLs that the scenario does not answer, and is asked once for each. It may be nil.
	Transport fetch.Transport
	// Render holds what all renders share. Its Now is the moment at which the timeline begins.
	Render render.Input
}

type simulation struct {
	Input
	clock
	report Report

	cluster *cluster
	stores  *watch.Stores
	// unaccepted holds the changes by which the stores are ahead of the last good render.
	unaccepted map[identity]*unaccepted
	checked    checked
	api        api
	lanes      map[string]*lane
	// laneOrder lists the lanes by their first appearance.
	laneOrder []*lane
	renderer  renderer
	deployer  deployer
	web       web
	edits     []*yaml.Node

	// horizon is when the last step and the debounces that are known so far have ended.
	horizon time.Duration
	// work and listed are the steps of all changes and renders, and the bytes of all outputs in the report.
	work, listed int64
	warned       map[warning]bool
}

type warning struct {
	diag.Place
	message string
}

// Play runs a scenario.
func Play(in Input) *Report { return play(in).finish() }

func play(in Input) *simulation {
	s := &simulation{Input: in, lanes: map[string]*lane{}, warned: map[warning]bool{}, unaccepted: map[identity]*unaccepted{}}
	s.report.Metrics = map[string]int64{RejectedMetric: 0, HeldMetric: 0}
	s.report.Chart = Chart{Watches: []WatchLane{}, URLs: []URLLane{}, Holds: []Hold{}, Deployments: []Deployment{}, Account: []Entry{}}
	s.cluster, s.web = newCluster(in.Objects, in.Watches, in.Namespace), newWeb(in.Scenario.HTTP)
	s.fillStores()
	for _, l := range s.laneOrder {
		l.Initial = s.contentOf(l.Key)
	}
	s.trigger(Initial, "", nil)
	s.driftLater()
	for i, step := range in.Scenario.steps {
		s.report.Steps = append(s.report.Steps, Step{
			AtMs: step.at.Milliseconds(), Action: step.action, Subject: step.subject(), Note: step.note, Place: step.place,
			Sentence: "not reached: the timeline ends before it",
		})
		s.schedule(step.at, rankStep, func() { s.take(i) })
		s.horizon = max(s.horizon, step.at)
	}
	s.run()
	return s
}

// run handles events until the end. Without an until, the recurring timers stop at the horizon and
// what has begun by then is seen through.
func (s *simulation) run() {
	open := s.Scenario.untilNode == nil
	if !open {
		s.horizon = s.Scenario.until
	}
	for handled := int64(0); ; {
		e := s.next()
		switch {
		case e == nil || !open && e.at > s.Scenario.until:
			s.now = max(s.now, s.horizon)
			return
		case e.recurring && e.at > s.horizon:
			continue
		}
		if limit := s.limitReached(handled); limit != "" {
			s.report.Diagnostics.Errorf(diag.Scenario, s.Scenario.place(), "the timeline stops at %v: %s. Shorten it, or lengthen the intervals", s.now, limit)
			return
		}
		s.now, s.running = e.at, e.rank
		e.do()
		handled++
	}
}

func (s *simulation) limitReached(events int64) string {
	limits := s.Render.Limits
	maxEvents, maxOutput := cmp.Or(limits.TimelineEvents, DefaultEvents), cmp.Or(limits.OutputBytes, run.DefaultLimits.Output)
	switch maxSteps := cmp.Or(limits.Steps, run.DefaultLimits.Steps); {
	case events >= maxEvents:
		return fmt.Sprintf("the limit of %d timeline events was reached", maxEvents)
	case s.work/rendersOfSteps >= maxSteps:
		return fmt.Sprintf("its changes and renders have used %d times the step limit of %d", rendersOfSteps, maxSteps)
	case s.listed > maxOutput:
		return fmt.Sprintf("its renders together have passed the output limit of %d bytes", maxOutput)
	}
	return ""
}

func (s *simulation) finish() *Report {
	r := &s.report
	r.Chart.EndMs = s.ms()
	for _, l := range s.laneOrder {
		r.Chart.Watches = append(r.Chart.Watches, l.WatchLane)
	}
	for _, u := range s.unaccepted {
		if u.hold >= 0 {
			r.Metrics[HeldMetric]++
		}
	}
	for _, u := range s.web.order {
		r.Chart.URLs = append(r.Chart.URLs, u.URLLane)
		if u.asked {
			_, answered := s.web.server.Answers[u.URL]
			r.URLs = append(r.URLs, protocol.URLUse{URL: u.URL, Answered: answered})
		}
	}
	return r
}

// warn passes on the warnings of a render, each once.
func (s *simulation) warn(problems diag.List) {
	const most = 100
	for _, d := range problems {
		if key := (warning{d.Place, d.Message}); d.Severity != diag.Error && !s.warned[key] && len(s.warned) < most {
			s.warned[key] = true
			s.report.Diagnostics = append(s.report.Diagnostics, d)
		}
	}
}

// interval reads a setting that is a duration, and gives otherwise for one that is absent, unreadable or below least.
func interval(text string, least, otherwise time.Duration) time.Duration {
	if d, err := time.ParseDuration(text); err == nil && d >= least {
		return min(d, scenario.Longest)
	}
	return otherwise
}

func (s *simulation) driftInterval() time.Duration {
	return interval(s.Program.Config.Dataplane.DriftPreventionInterval, 1, time.Minute)
}

func (s *simulation) driftLater() {
	s.recur(s.driftInterval(), func() {
		s.trigger(Drift, "", nil)
		s.driftLater()
	})
}
