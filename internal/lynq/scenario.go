package lynq

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/ignore"
	"haplab/internal/lynq/shape"
)

// scenario says what happens after Lynq's first pass.
type scenario struct {
	// notReady lists the ids of the entries whose objects are not ready at first.
	notReady []*manifest.Node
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
	node *manifest.Node
	// manager, subresource and force say who writes, and how.
	manager, subresource string
	force                bool
}

var actions = []Action{Pass, PatchObject, ApplyObject, DeleteObject, SetValues, ChangeEntry, ReplaceForm, SetReady, SetNotReady, DeleteNode}

const (
	// passInterval is the time between Lynq's ordinary passes, and between steps that give no time.
	passInterval = 30 * time.Second
	// latest bounds every time, so that sums of them cannot overflow.
	latest        = 10 * 365 * 24 * time.Hour
	defaultEvents = 1000
)

type scenarioReader struct{ shape.Reader }

func (r *run) readScenario() (s scenario) {
	if r.request.Scenario == nil {
		return s
	}
	documents, problems := manifest.Parse(manifest.Source(*r.request.Scenario), r.readOptions(diag.Scenario))
	reader := scenarioReader{shape.Reader{Class: diag.Scenario, Problems: problems}}
	if len(documents) > 1 {
		reader.Errorf(documents[1].Place(), "a scenario is one document: put all steps in one list")
	}
	if len(documents) > 0 && reader.Is(documents[0], "a scenario", manifest.Map) {
		s = reader.scenario(documents[0], int(cmp.Or(r.request.Limits.TimelineEvents, defaultEvents)))
	}
	r.report(reader.Problems)
	return s
}

func (r *scenarioReader) scenario(root *manifest.Node, mostSteps int) (s scenario) {
	r.Keys(root, "a Lynq scenario", diag.Error, "steps", "until", "notReady")
	r.Strings(root, "notReady")
	s.notReady = root.Get("notReady").Elements()
	items := r.Field(root, "steps", manifest.List).Elements()
	if len(items) > mostSteps {
		r.Errorf(items[mostSteps].Place(), "the scenario has more than %d steps, which is the limit on timeline events", mostSteps)
		return s
	}
	var last time.Duration
	for _, item := range items {
		if r.Is(item, "a step", manifest.Map) {
			step := r.step(item)
			step.at = r.time(item, "at", last, last+passInterval)
			s.steps, last = append(s.steps, step), step.at
		}
	}
	s.until = r.time(root, "until", last, 0)
	return s
}

func (r *scenarioReader) time(n *manifest.Node, key string, earliest, fallback time.Duration) time.Duration {
	value := n.Get(key)
	if value.IsNull() {
		return fallback
	}
	switch at, err := time.ParseDuration(value.Text); {
	case err != nil || at < 0 || at > latest:
		r.Errorf(value.Place(), "%s must be a time such as 30s or 10m, but it is %s", key, value.Describe())
	case at < earliest:
		r.Errorf(value.Place(), "%s is %v, before the step at %v: steps go in the order of their times", key, at, earliest)
	default:
		return at
	}
	return fallback
}

func (r *scenarioReader) step(n *manifest.Node) plannedStep {
	var names []string
	for _, action := range actions {
		names = append(names, string(action))
	}
	before := len(r.Problems)
	r.Keys(n, "a Lynq step", diag.Error, slices.Concat(names, []string{"at", "note", "manager", "subresource", "force"})...)
	step := plannedStep{
		place: n.Place(), note: r.String(n, "note"),
		manager: r.String(n, "manager"), subresource: r.String(n, "subresource"), force: r.Bool(n, "force", n.Get("manager") == nil),
	}
	for _, pair := range n.Pairs {
		switch action := Action(pair.Key.Text); {
		case !slices.Contains(actions, action):
		case step.action != "":
			r.Errorf(pair.Key.Place(), "a step does one thing, but this one has both %s and %s", step.action, action)
		default:
			step.action, step.node = action, pair.Value
		}
	}
	if step.action != "" {
		r.check(step)
		step.action = meaning(step)
	} else if len(r.Problems) == before {
		r.Errorf(step.place, "this step does nothing: give it one of %s", strings.Join(names, ", "))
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
		r.Is(n, name, manifest.String)
		return
	case Pass, DeleteNode:
		if n.IsNull() || n.Plain() == true {
			return
		}
	default:
	}
	if !r.Is(n, name, manifest.Map) {
		return
	}
	switch step.action {
	case Pass:
		r.Keys(n, name, diag.Error, "resync")
		r.Bool(n, "resync", false)
	case DeleteNode:
		r.Keys(n, name, diag.Error)
	case PatchObject:
		r.target(n, name, "merge", "set")
		r.edit(n, name, "merge or set", 0)
	case DeleteObject:
		r.target(n, name)
	case ApplyObject:
		r.Required(n, "an object", "apiVersion", manifest.String)
		r.Required(n, "an object", "kind", manifest.String)
		if metadata := r.Required(n, "an object", "metadata", manifest.Map); metadata != nil {
			r.Required(metadata, "metadata", "name", manifest.String)
		}
	case SetValues:
		for _, pair := range n.Pairs {
			if pair.Value.Kind > manifest.String {
				r.Is(pair.Value, "a row value", manifest.String)
			} else if pair.Key.Text == "uid" {
				r.Errorf(pair.Key.Place(), "uid cannot change: another uid is another row")
			}
		}
	case ChangeEntry:
		r.Keys(n, name, diag.Error, "id", "merge", "set", "remove")
		r.Required(n, name, "id", manifest.String)
		r.edit(n, name, "merge, set or remove: true", map[bool]int{true: 1}[r.Bool(n, "remove", false)])
	case ReplaceForm:
		if !form.Is(n) {
			r.Errorf(n.Place(), "form must be a whole LynqForm. To change one entry, use an entry step")
		}
	default:
	}
}

// edit checks that a step has one way to change its object, counting those that the caller found.
func (r *scenarioReader) edit(n *manifest.Node, what, choices string, found int) {
	for _, key := range []string{"merge", "set"} {
		if r.Field(n, key, manifest.Map) != nil {
			found++
		}
	}
	if found != 1 {
		r.Errorf(n.Place(), "%s needs exactly one of %s", what, choices)
	}
	if set := n.Get("set"); set.Is(manifest.Map) && len(set.Pairs) != 1 {
		r.Errorf(n.Pair("set").Place(), "set takes one path and its value: use merge or more steps for several")
	} else if set.Is(manifest.Map) {
		path := set.Pairs[0].Key
		if _, err := ignore.Parse(path.Text); err != nil {
			r.Errorf(path.Place(), `invalid JSONPath "%s": %v`, path.Text, err)
		}
	}
}

func (r *scenarioReader) target(n *manifest.Node, what string, more ...string) {
	r.Keys(n, what, diag.Error, append(more, "apiVersion", "kind", "namespace", "name")...)
	r.Required(n, what, "kind", manifest.String)
	r.Required(n, what, "name", manifest.String)
	r.String(n, "namespace")
	r.String(n, "apiVersion")
}
