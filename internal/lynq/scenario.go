package lynq

import (
	"cmp"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/input/scenario"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/ignore"
)

// script says what happens after Lynq's first pass.
type script struct {
	// notReady lists the ids of the entries whose objects are not ready at first.
	notReady []*yaml.Node
	steps    []plannedStep
	// until is when the last pass runs, or zero.
	until time.Duration
}

type plannedStep struct {
	at     time.Duration
	action Action
	note   string
	place  diag.Place
	// node is the action's value, which has been checked for shape.
	node *yaml.Node
	// manager, subresource and force say who writes, and how.
	manager, subresource string
	force                bool
}

var actions = []Action{Pass, PatchObject, ApplyObject, DeleteObject, SetValues, ChangeEntry, ReplaceForm, SetReady, SetNotReady, DeleteNode}

const (
	// passInterval is the time between Lynq's ordinary passes, and between steps that give no time.
	passInterval  = 30 * time.Second
	defaultEvents = 1000
)

type scenarioReader struct{ scenario.Reader }

func (r *run) readScenario() (s script) {
	if r.request.Scenario == nil {
		return s
	}
	source, limits := manifest.Source(*r.request.Scenario), manifest.LimitsOf(r.request.Limits)
	opened, root := scenario.Open(source, limits, "a Lynq scenario", "steps", "until", "notReady")
	reader := scenarioReader{opened}
	if root != nil {
		s = reader.script(root, int(cmp.Or(r.request.Limits.TimelineEvents, defaultEvents)))
	}
	r.report(reader.Problems)
	return s
}

func (r *scenarioReader) script(root *yaml.Node, mostSteps int) (s script) {
	r.Strings(root, "notReady")
	s.notReady = root.Get("notReady").Elements()
	items := r.Field(root, "steps", yaml.List).Elements()
	if len(items) > mostSteps {
		r.Errorf(items[mostSteps].Place(), "the scenario has more than %d steps, which is the limit on timeline events", mostSteps)
		return s
	}
	var last time.Duration
	for _, item := range items {
		if r.Is(item, "a step", yaml.Map) {
			step := r.step(item)
			step.at = r.time(item, "at", last, last+passInterval)
			s.steps, last = append(s.steps, step), step.at
		}
	}
	s.until = r.time(root, "until", last, 0)
	return s
}

func (r *scenarioReader) time(n *yaml.Node, key string, earliest, fallback time.Duration) time.Duration {
	at := r.Duration(n, key, -1)
	if at >= earliest {
		return at
	}
	if at >= 0 {
		r.Errorf(n.Get(key).Place(), "%s is %v, before the step at %v: steps go in the order of their times", key, at, earliest)
	}
	return fallback
}

func (r *scenarioReader) step(n *yaml.Node) plannedStep {
	step := plannedStep{
		place: n.Place(), note: r.String(n, "note"),
		manager: r.String(n, "manager"), subresource: r.String(n, "subresource"), force: r.Bool(n, "force", n.Get("manager") == nil),
	}
	step.action, step.node = scenario.Action(&r.Reader, n, "a Lynq step", actions, "manager", "subresource", "force")
	if step.action != "" {
		r.check(step)
		step.action = meaning(step)
	}
	return step
}

// meaning gives the action of a step that names one of Lynq's own objects as it would name any other.
func meaning(step plannedStep) Action {
	switch kind := step.node.Get("kind").Str(); {
	case step.action == ApplyObject && kind == "LynqForm":
		return ReplaceForm
	case step.action == DeleteObject && (kind == "LynqForm" || kind == "LynqNode"):
		return DeleteNode
	}
	return step.action
}

// check looks at the shape of a step's value. What it refers to is looked up when its time comes.
func (r *scenarioReader) check(step plannedStep) {
	n, name := step.node, string(step.action)
	switch step.action {
	case SetReady, SetNotReady:
		r.Is(n, name, yaml.String)
		return
	case Pass, DeleteNode:
		if n.IsNull() || n.Plain() == true {
			return
		}
	default:
	}
	if !r.Is(n, name, yaml.Map) {
		return
	}
	switch step.action {
	case Pass:
		r.Keys(n, name, diag.Error, "resync")
		r.Bool(n, "resync", false)
	case DeleteNode:
		r.Keys(n, name, diag.Error)
	case PatchObject:
		r.Target(n, name, "merge", "set")
		r.edit(n, name, "merge or set", 0)
	case DeleteObject:
		r.Target(n, name)
	case ApplyObject:
		r.Object(n, name)
	case SetValues:
		for _, pair := range n.Pairs {
			if pair.Value.Kind > yaml.String {
				r.Is(pair.Value, "a row value", yaml.String)
			} else if pair.Key.Text == "uid" {
				r.Errorf(pair.Key.Place(), "uid cannot change: another uid is another row")
			}
		}
	case ChangeEntry:
		r.Keys(n, name, diag.Error, "id", "merge", "set", "remove")
		r.Required(n, name, "id", yaml.String)
		r.edit(n, name, "merge, set or remove: true", map[bool]int{true: 1}[r.Bool(n, "remove", false)])
	case ReplaceForm:
		if !form.Is(n) {
			r.Errorf(n.Place(), "form must be a whole LynqForm. To change one entry, use an entry step")
		}
	default:
	}
}

// edit checks that a step has one way to change its object, counting those that the caller found.
func (r *scenarioReader) edit(n *yaml.Node, what, choices string, found int) {
	for _, key := range []string{"merge", "set"} {
		if r.Field(n, key, yaml.Map) != nil {
			found++
		}
	}
	if found != 1 {
		r.Errorf(n.Place(), "%s needs exactly one of %s", what, choices)
	}
	if set := n.Get("set"); set.Is(yaml.Map) && len(set.Pairs) != 1 {
		r.Errorf(n.Pair("set").Place(), "set takes one path and its value: use merge or more steps for several")
	} else if set.Is(yaml.Map) {
		path := set.Pairs[0].Key
		if _, err := ignore.Parse(path.Text); err != nil {
			r.Errorf(path.Place(), `invalid JSONPath "%s": %v`, path.Text, err)
		}
	}
}
