package render

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// bindingsVariables names the variables of a root that a bindings template has too.
var bindingsVariables = []string{
	"extraContext", "capabilities", "currentConfig", "currentFiles", "currentSensitiveFiles", "pathResolver", "runtimeEnvironment",
	"templateSnippets",
}

// instanceVariable declares a variable whose value is the running instance's.
func instanceVariable(name string, t *types.Type, doc string, get func(*state, *instanceRun) value.Value) *run.Var {
	return &run.Var{Name: name, Type: t, Doc: doc, Get: func(thread *run.Thread, _ value.Value) value.Value {
		s := stateOf(thread)
		return get(s, s.running.instance)
	}}
}

// bodyVariables declares what a body has, but for the stores.
var bodyVariables = sync.OnceValue(func() []*run.Var {
	mode := instanceVariable("renderMode", types.String, "Is \"admission\" for the object that the webhook is checking, and else \"reconcile\".",
		func(_ *state, r *instanceRun) value.Value { return r.mode })
	mode.Reserved = true
	return []*run.Var{
		instanceVariable("item", types.AnyMap, "The stored object, trimmed and derived. It is read-only, and never typed.", (*state).item),
		instanceVariable("source", types.String, "The watch key that the object comes from.",
			func(_ *state, r *instanceRun) value.Value { return r.owner.Source }),
		instanceVariable("props", types.AnyMap, "What the `bindingsTemplate` gave for this watch. A whole number in it is an int64.",
			func(_ *state, r *instanceRun) value.Value { return r.props }),
		instanceVariable("renderSubject", types.AnyMap, "The `mode`, `source`, `namespace` and `name` of this instance.", renderSubject),
		mode,
		service("shared", bodySharedType, "Offers text and values to the component's group, and reads those of other groups."),
		service("planRegistry", bodyPlanType, "Offers backends. It needs the effect `backendPlan`."),
		instanceVariable("controller", controllerType, controllerDoc, func(s *state, _ *instanceRun) value.Value { return controller(s) }),
		service("http", httpType, httpDoc),
		funcs.Blob,
	}
})

func renderSubject(_ *state, r *instanceRun) value.Value {
	subject := map[string]any{"mode": r.mode, "source": r.owner.Source, "namespace": r.owner.Namespace, "name": r.owner.Name}
	return value.FromPlain(subject, value.Plain{Frozen: true})
}

// bodyTopics is the library as a body has it, in which a function with an effect asks for that to be declared.
var bodyTopics = sync.OnceValue(func() []funcs.Topic {
	topics := funcs.ComponentTopics()
	for _, topic := range topics {
		for _, f := range topic.Funcs {
			switch f.Name {
			case "recordEvent":
				f.Body = needing(config.RecordEvent, strictEvent(f.Body))
			case "statusPatch", "transitionTime":
				f.Body = needing(config.StatusPatch, f.Body)
			}
		}
	}
	return slices.Concat([]funcs.Topic{{Objects: storeTopic().Objects}, httpTopic().Costing(32)}, ownBodyTopics(), topics)
})

// ownBodyTopics declares what only a body has.
func ownBodyTopics() []funcs.Topic {
	return []funcs.Topic{sharingTopic().Costing(8), offersTopic().Costing(32), derivingTopic()}
}

// needing makes a function fail unless the running component declares an effect.
func needing(effect string, body func(*run.Call) value.Value) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		if r := stateOf(c.Thread).running.instance; r == nil {
			c.Stop(c.Func.Name + " cannot be called in a bindings template")
		} else if !r.component.Has(effect) {
			c.Stop(fmt.Sprintf("%s needs the effect %s: add it to the component's incremental.effects", qualified(c), effect))
		}
		return body(c)
	}
}

// qualified gives the name of what is called as a template writes it, such as shared.Publish.
func qualified(c *run.Call) string {
	if c.Receiver == nil {
		return c.Func.Name
	}
	return *c.Data().(*string) + "." + c.Func.Name
}

func strictEvent(body func(*run.Call) value.Value) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		if _, complete := funcs.Identify(c, c.Args[0]); !complete {
			c.Abort("the object needs an apiVersion, a kind and a metadata.name")
		}
		if c.String(1) == "" || c.String(2) == "" {
			c.Abort("the reason and the message may not be empty")
		}
		return body(c)
	}
}

// isolatedEnv is the common part of what a body and a bindings template can use. What names the kind of template.
func (p *Program) isolatedEnv(topics []funcs.Topic, what, advice string) *run.Env {
	env := envOf(topics)
	env.MissingFile, env.NoGo = p.main.Env.MissingFile, "go is not allowed in "+what
	env.Hosted = func(name string) (*run.Func, error) {
		if p.componentsByName[name] == nil {
			return nil, nil
		}
		return nil, fmt.Errorf("%q is a component, which only a root can render, and not %s", name, what)
	}
	env.Undefined = func(name string) string {
		isBodyOnly := slices.ContainsFunc(bodyVariables(), func(v *run.Var) bool { return v.Name == name })
		if !isBodyOnly && !names(p.main.Env)[name] {
			return ""
		}
		message := fmt.Sprintf("undefined: %s; it is not available in %s", name, what)
		if slices.Contains(bindingsVariables, name) || isBodyOnly {
			message += ": " + advice
		}
		return message
	}
	return env
}

func (p *Program) bodyEnv(removed []string) *run.Env {
	env := p.isolatedEnv(bodyTopics(), "a component's body", "pass what it needs as props, from a bindingsTemplate")
	env.Vars = slices.Clone(bodyVariables())
	declareStores(env, p.watches, removed)
	return env
}

var bindingsTopics = sync.OnceValue(func() []funcs.Topic {
	topics := []funcs.Topic{fileTopic().Costing(12)}
	for _, topic := range bodyTopics() {
		topic.Funcs = slices.DeleteFunc(slices.Clone(topic.Funcs), func(f *run.Func) bool {
			return f.Name == "recordEvent" || f.Name == "deriveResource"
		})
		topics = append(topics, topic)
	}
	return topics
})

func (p *Program) bindingsEnv() *run.Env {
	env := p.isolatedEnv(bindingsTopics(), "a bindings template", "only the component's body has it")
	for _, v := range variables() {
		if slices.Contains(bindingsVariables, v.Name) {
			env.Vars = append(env.Vars, readOnly(v))
		}
	}
	return env
}

// readOnly declares a root's variable again, with a frozen value of its own.
func readOnly(v *run.Var) *run.Var {
	copied, key := *v, bindingsPrefix+v.Name
	copied.Get = func(t *run.Thread, _ value.Value) value.Value {
		s := stateOf(t)
		if s.variables[key] == nil {
			s.variables[key] = value.Freeze(v.Get(t, nil))
			// No root has run yet, and the first to ask gets a new value that it may change.
			delete(s.variables, v.Name)
		}
		return s.variables[key]
	}
	return &copied
}

// onlyInBodies explains a name that a root lacks, or gives "".
func onlyInBodies(name string) string {
	if slices.Contains(strings.Fields("source props renderSubject"), name) {
		return "undefined: " + name + "; only the body of a component has it"
	}
	return ""
}
