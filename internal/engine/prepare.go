package engine

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/drive/timeline"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/lynq/detect"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// inputs is the request's texts, read and related to each other.
type inputs struct {
	config  *config.Config
	objects *manifest.Objects
	schemas *schema.Set
	watches []*watch.Watch
	// removed lists the optional watches that are not served.
	removed []string
	// completion is set when objects has been completed.
	completion *complete.Result
}

// read runs the stages up to the watches. It goes on after an error, so that all are reported at once.
// It gives nil only when there is no config to speak of, the stores would pass their limit, or the host must first
// supply schemas.
func (j *job) read() *inputs {
	in := &inputs{}
	limits := j.limits()
	var problems diag.List
	in.config, problems = j.config.get(j.request.Config, config.Options{Bare: j.request.BareTemplate, Namespace: j.request.Namespace, Limits: limits}, j.loadConfig)
	j.report(problems)
	if in.config == nil {
		return nil
	}
	j.followVersion(in.config)
	if missing := j.missingSchemas(in.config); missing != nil {
		j.need(protocol.Needs{Schemas: missing})
		return nil
	}
	in.objects, problems = j.objects.get(j.request.Resources, manifest.Options{Class: diag.Resources, Limits: limits}, j.readObjects)
	j.report(problems)
	in.objects = j.withOffered(in.objects, in.config)
	j.inputs = in

	j.loader.Limits = limits
	in.schemas, problems = j.loader.Load(manifest.SourcesOf(j.request.Schemas), in.objects.Items)
	j.report(problems)
	options := watch.Options{Validate: j.request.Op == protocol.Validate, Unavailable: j.request.UnavailableSchemas, Untyped: j.untyped(in.config)}
	in.watches, in.removed, problems = watch.Resolve(in.config, in.schemas, options)
	j.report(problems)
	if check := j.options.CheckObjects; check != nil {
		j.report(check(in.objects.Items, in.schemas, in.watches, j.result.Diagnostics))
	}
	j.complete(in)
	if problems = j.checkLoad(in, in.watches); problems != nil {
		j.report(problems)
		return nil
	}

	for _, w := range in.config.Watches {
		j.result.Watches = append(j.result.Watches, w.Key.Value)
	}
	for _, test := range in.config.Tests {
		j.result.TestNames = append(j.result.TestNames, test.Name)
	}
	return in
}

// checkLoad counts the scenario among the resources, since its steps bring objects.
func (j *job) checkLoad(in *inputs, watches []*watch.Watch) diag.List {
	textBytes := len(j.scenarioFile().Text)
	for _, file := range j.request.Resources {
		textBytes += len(file.Text)
	}
	return watch.CheckLoad(watches, len(in.objects.Items), textBytes, j.limits())
}

func (j *job) readObjects(options manifest.Options) (*manifest.Objects, diag.List) {
	objects, problems := j.reader.Read(manifest.SourcesOf(j.request.Resources), options)
	return &objects, problems
}

func (j *job) loadConfig(options config.Options) (*config.Config, diag.List) {
	cfg, problems := j.configs.Load(manifest.SourcesOf(j.request.Config), options)
	if cfg.Main != nil || options.Bare {
		return cfg, problems
	}
	for _, file := range j.request.Config {
		if detect.Form(manifest.Decode(file.Text)) {
			var explained diag.List
			explained.Errorf(diag.Config, diag.Place{File: file.Name, Line: 1, Column: 1},
				"this is a LynqForm, not an HAProxyTemplateConfig: use `haplab reconcile` for it")
			return nil, explained
		}
	}
	return cfg, problems
}

// missingSchemas names the files of the index that decide about the config's watches, and that the request lacks.
func (j *job) missingSchemas(cfg *config.Config) []string {
	index := j.request.SchemaIndex
	var plurals []string
	for _, w := range cfg.Watches {
		plurals = append(plurals, w.Resources.Value)
	}
	// To validation, schemas that do not know a plural are not the same as no schemas, so it needs at least one.
	if j.request.Op == protocol.Validate && len(index) > 0 && len(j.request.Schemas) == 0 {
		plurals = append(plurals, index[0].Plural)
	}
	return j.missingFiles(plurals)
}

func (j *job) missingFiles(plurals []string) []string {
	var missing []string
	for _, name := range schema.Needed(j.request.SchemaIndex, plurals...) {
		if !slices.ContainsFunc(j.request.Schemas, func(f protocol.File) bool { return f.Name == name }) {
			missing = append(missing, name)
		}
	}
	return missing
}

// compile checks the templates. It gives nil when they, or anything read before them, have an error.
func (j *job) compile(in *inputs) *render.Program {
	if in.config.Main == nil || in.config.Incomplete {
		return nil
	}
	shapes := make([]watchShape, len(in.watches))
	for i, w := range in.watches {
		shapes[i] = watchShape{w.Key, w.APIVersion, w.Kind, w.Type}
	}
	program, problems := j.program.get(shapes, compileSettings{in.config, j.request.Limits}, func(s compileSettings) (*render.Program, diag.List) {
		program, problems := j.compiler.Compile(s.config, in.watches, in.removed, s.limits)
		return program, j.adviseUntyped(in, problems)
	})
	j.report(problems)
	if j.result.Failed() {
		return nil
	}
	return program
}

// fillStores makes j.stores show the objects.
func (j *job) fillStores(in *inputs) {
	leftOut := j.stores.Sync(in.watches, in.objects.Items, j.request.Namespace)
	j.report(j.besideCompletion(in, leftOut), j.stores.CheckKeys(in.objects.Keys))
}

// scenarioFile is empty when the request has no scenario.
func (j *job) scenarioFile() protocol.File {
	if j.request.Scenario == nil {
		return protocol.File{}
	}
	return *j.request.Scenario
}

func (j *job) readScenario() *timeline.Scenario {
	scenario, problems := timeline.ReadScenario(manifest.Source(j.scenarioFile()), j.limits())
	j.report(problems)
	return scenario
}

func (j *job) limits() manifest.Limits { return manifest.LimitsOf(j.request.Limits) }
