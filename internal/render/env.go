package render

import (
	"fmt"
	"slices"
	"sync"

	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var library = sync.OnceValue(funcs.Topics)

// topics adds to the library the functions and objects that need a render around them.
var topics = sync.OnceValue(func() []funcs.Topic {
	return slices.Concat([]funcs.Topic{storeTopic(), fileTopic().Costing(12), httpTopic().Costing(32), mountTopic().Costing(8), planTopic().Costing(32)}, library())
})

func envOf(topics []funcs.Topic) *run.Env {
	env := &run.Env{}
	for _, topic := range topics {
		env.Funcs, env.Objects = append(env.Funcs, topic.Funcs...), append(env.Objects, topic.Objects...)
	}
	return env
}

// names gives the set of the functions and variables of env.
func names(env *run.Env) map[string]bool {
	declared := map[string]bool{}
	for _, f := range env.Funcs {
		declared[f.Name] = true
	}
	for _, v := range env.Vars {
		declared[v.Name] = true
	}
	return declared
}

// mainEnv is what roots and snippets can use. Lacking gives, for each removed snippet, the removed watch that it requires.
func (p *Program) mainEnv(removed []string, lacking map[string]string) *run.Env {
	env := envOf(topics())
	shared := slices.IndexFunc(env.Objects, func(o *run.Object) bool { return o.Type == funcs.SharedType })
	env.Objects[shared], env.Hosted = withSharing(env.Objects[shared]), p.mountOf
	env.Vars = slices.Clone(variables())
	declareStores(env, p.watches, removed)
	declareLists(env, p.watches)
	env.Undefined = func(name string) string {
		_, inContext := p.Config.ExtraContext[name]
		switch {
		case inContext:
			return fmt.Sprintf("undefined: %s; the keys of extraContext are not variables, so write extraContext.%[1]s", name)
		case slices.Contains(removed, name):
			return unserved(name)
		case name == "input":
			return "undefined: input; it exists only in a template post-processor"
		}
		return onlyInBodies(name)
	}
	env.MissingFile = func(name string) string {
		if key, isRemoved := lacking[name]; isRemoved {
			return fmt.Sprintf("snippet %q is removed, because it requires the optional watch %q, which is not served", name, key)
		}
		return ""
	}
	return env
}

// processorEnv is what a template post-processor can use: the functions, and none of the render's data.
var processorEnv = sync.OnceValue(func() *run.Env {
	env := envOf(library())
	env.Vars = []*run.Var{
		inputVariable(),
		{Name: "extraContext", Type: types.AnyMap, Doc: "Empty in a post-processor.", Get: func(*run.Thread, value.Value) value.Value {
			return value.NewMap(types.AnyMap, 0)
		}},
	}
	env.Undefined = func(name string) string {
		if name == "resources" || slices.ContainsFunc(variables(), func(v *run.Var) bool { return v.Name == name }) {
			return name + " is not available in a post-processor, which sees only input and the functions"
		}
		return ""
	}
	env.MissingFile = func(name string) string {
		return fmt.Sprintf("a post-processor cannot use snippets, so %q is not available", name)
	}
	return env
})

func unserved(key string) string {
	return fmt.Sprintf("the optional watch %q is removed, because it is not served; list it in the requires of the snippet that reads it", key)
}
