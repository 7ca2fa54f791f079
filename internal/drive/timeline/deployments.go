package timeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"haplab/internal/drive/reload"
	"haplab/internal/render"
)

const defaultPace = 2 * time.Second

// An output is a render on its way to HAProxy.
type output struct {
	render int
	reload.Side
	// decision is the verdict against what runs.
	decision *reload.Decision
	current  render.Current
	// used lists the HTTP content that went into it.
	used []version
}

// A deployer hands outputs to HAProxy, and reloads it no more often than dataplane.minDeploymentInterval allows.
type deployer struct {
	// running is what HAProxy has taken last. It is the zero output at first.
	running output
	// next is the earliest time of the next reload.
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
	for _, text := range o.Files {
		if d.refusal != "" && strings.Contains(text, d.matching) {
			return true
		}
	}
	return false
}

// offer deploys an output, unless HAProxy has it already. Only a reload waits for pacing, and later changes wait with it.
func (s *simulation) offer(o *output) {
	d := &s.deployer
	waiting := d.held != nil
	d.timer.cancel()
	if d.held = nil; maps.Equal(o.Files, d.running.Files) {
		s.confirm(o.used)
		return
	}
	o.decision = reload.Decide(d.running.Side, o.Side, reload.Target{Version: s.Render.Version})
	if d.held = o; !waiting {
		d.ready = s.now
	}
	if o.decision.Verdict != reload.Reload || s.now >= d.next && !waiting {
		s.deploy()
	} else {
		d.timer = s.schedule(d.next, rankTimer, s.deploy)
	}
}

func (s *simulation) deploy() {
	d := &s.deployer
	o := d.held
	if d.held = nil; o.decision.Verdict == reload.Reload {
		d.next = s.now + interval(s.Program.Config.Dataplane.MinDeploymentInterval, 0, defaultPace)
	}
	record := Deployment{ReadyMs: d.ready.Milliseconds(), AtMs: s.ms(), Render: o.render, Decision: *o.decision}
	refused := d.refuses(o)
	if refused {
		record.Refused = d.refusal
		record.Sentence = fmt.Sprintf("HAProxy refuses the output of render #%d, and keeps what it has: %s", o.render+1, clip(d.refusal))
	} else {
		record.Sentence = s.describeDeployment(o)
	}
	s.report.Chart.Deployments = append(s.report.Chart.Deployments, record)
	s.listed += bytesPerEntry * int64(len(record.Ops)+len(record.Reasons))
	s.tell("deploy", "", record.Sentence)
	if refused {
		s.renderer.current = d.running.current
		s.revoke(o, d.refusal)
	} else {
		d.running = *o
		s.confirm(o.used)
	}
}

func (s *simulation) describeDeployment(o *output) string {
	decision, detail := o.decision, ""
	sentence := fmt.Sprintf("HAProxy takes the output of render #%d", o.render+1)
	switch {
	case s.deployer.running.Plan == nil:
	case decision.Verdict == reload.Runtime:
		sentence, detail = sentence+" without a reload", ": "+strings.Join(decision.OpCounts(), ", ")
	case decision.Verdict == reload.FileOnly:
		sentence = fmt.Sprintf("the output of render #%d is only written to disk, and the running HAProxy is not told", o.render+1)
	default:
		first := slices.IndexFunc(decision.ReasonPlaces, func(at reload.ReasonPlace) bool { return !at.Note })
		if sentence += " by a reload"; first >= 0 {
			detail = ": " + decision.Reasons[first]
		}
	}
	if waited := s.now - s.deployer.ready; waited > 0 {
		sentence += fmt.Sprintf(", after pacing held changes back for %v", waited)
	}
	if s.report.Renders[o.render].Invalid != "" {
		sentence += ", though a real HAProxy would refuse what the check objects to"
	}
	return sentence + detail
}
