package timeline

import (
	"fmt"
	"maps"
	"strings"
	"time"

	"haplab/internal/render"
)

const defaultPace = 2 * time.Second

// An output is a render on its way to HAProxy.
type output struct {
	render  int
	files   map[string]string
	current render.Current
	// used lists the HTTP content that went into it.
	used []version
}

// A deployer hands outputs to HAProxy, no more often than dataplane.minDeploymentInterval allows.
type deployer struct {
	// running is what HAProxy has taken last. It is the zero output at first.
	running output
	// next is the earliest time of the next deployment.
	next time.Duration
	// held is the newest output, while timer waits for next. The first of those that it replaced was ready at ready.
	held  *output
	ready time.Duration
	timer *event
	// refusal, unless empty, is HAProxy's answer to every output that contains matching.
	refusal, matching string
}

// refuse sets how HAProxy answers from now on, and says so.
func (d *deployer) refuse(refusal, matching string) string {
	switch d.refusal, d.matching = refusal, matching; {
	case refusal == "":
		return "no render: HAProxy takes deployments again"
	case matching != "":
		return fmt.Sprintf("no render: from now on, HAProxy refuses a deployment that contains %q", clip(matching))
	}
	return "no render: from now on, HAProxy refuses every deployment"
}

func (d *deployer) refuses(o *output) bool {
	for _, text := range o.files {
		if d.refusal != "" && strings.Contains(text, d.matching) {
			return true
		}
	}
	return false
}

// offer deploys an output now or when pacing allows, unless HAProxy has it already.
func (s *simulation) offer(o *output) {
	d := &s.deployer
	if maps.Equal(o.files, d.running.files) {
		d.timer.cancel()
		d.held = nil
		s.confirm(o.used)
		return
	}
	waiting := d.held != nil
	if d.held = o; waiting {
		return
	}
	if d.ready = s.now; s.now >= d.next {
		s.deploy()
	} else {
		d.timer = s.schedule(d.next, rankTimer, s.deploy)
	}
}

func (s *simulation) deploy() {
	d := &s.deployer
	o := d.held
	d.held, d.next = nil, s.now+interval(s.Program.Config.Dataplane.MinDeploymentInterval, 0, defaultPace)
	record := Deployment{ReadyMs: d.ready.Milliseconds(), AtMs: s.ms(), Render: o.render}
	refused := d.refuses(o)
	switch record.Sentence = fmt.Sprintf("HAProxy takes the output of render #%d", o.render+1); {
	case refused:
		record.Refused = d.refusal
		record.Sentence = fmt.Sprintf("HAProxy refuses the output of render #%d, and keeps what it has: %s", o.render+1, clip(d.refusal))
	case s.now > d.ready:
		record.Sentence += fmt.Sprintf(", after pacing held changes back for %v", s.now-d.ready)
	}
	if !refused && s.report.Renders[o.render].Invalid != "" {
		record.Sentence += ", though a real HAProxy would refuse what the check objects to"
	}
	s.report.Chart.Deployments = append(s.report.Chart.Deployments, record)
	s.tell("deploy", "", record.Sentence)
	if refused {
		s.renderer.current = d.running.current
		s.revoke(o, d.refusal)
	} else {
		d.running = *o
		s.confirm(o.used)
	}
}
