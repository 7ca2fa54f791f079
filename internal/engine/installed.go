package engine

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
)

// This file holds what the engine does for a config that came out of HAPTIC's chart.

// followVersion takes the HAProxy version from the config, unless the request names one.
func (j *job) followVersion(cfg *config.Config) {
	named := cfg.HAProxyVersion
	if j.request.HAProxyVersion != "" || named.Value == "" {
		return
	}
	version, err := haproxy.ParseVersion(named.Value)
	if err != nil {
		j.result.Diagnostics.Warnf(diag.Config, named.Place(), "%v. %s is used", err, j.version).Coded(diag.AssumedInput)
		return
	}
	j.version, j.result.ConfigVersion = version, version.String()
}

// withOffered adds the Secrets that came with the config, but for those that the resources have too.
func (j *job) withOffered(objects *manifest.Objects, cfg *config.Config) *manifest.Objects {
	namespace := func(o manifest.Object) string { return cmp.Or(o.Namespace, j.request.Namespace, "default") }
	offered := slices.DeleteFunc(slices.Clone(cfg.Offered), func(secret manifest.Object) bool {
		return slices.ContainsFunc(objects.Items, func(o manifest.Object) bool {
			return o.Name == secret.Name && (o.Kind == secret.Kind || o.Key == "secrets") && namespace(o) == namespace(secret)
		})
	})
	if len(offered) == 0 {
		return objects
	}
	all := *objects
	all.Items = slices.Concat(objects.Items, offered)
	return &all
}

func (j *job) untyped(cfg *config.Config) bool { return j.request.Untyped || cfg.Untyped }

// adviseUntyped tells, in the first of a config's compile errors, that it has none without schemas.
func (j *job) adviseUntyped(in *inputs, problems diag.List) diag.List {
	// Only then is the second compilation worth its time.
	aboutTypes := func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && strings.Contains(d.Message, "resources.")
	}
	if j.untyped(in.config) || !slices.ContainsFunc(problems, aboutTypes) {
		return problems
	}
	watches, removed, _ := watch.Resolve(in.config, in.schemas, watch.Options{Untyped: true})
	if _, untyped := new(render.Compiler).Compile(in.config, watches, removed, j.request.Limits); untyped.HasErrors() {
		return problems
	}
	problems = slices.Clone(problems)
	first := &problems[slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })]
	first.Message += ". If these templates were written for objects without schemas, run them untyped, as they compile that way (--untyped)"
	first.Fixes = slices.Concat([]diag.Fix{{Title: "Run without schemas", Edits: []diag.Edit{}, Setting: "untyped"}}, first.Fixes)
	return problems
}
