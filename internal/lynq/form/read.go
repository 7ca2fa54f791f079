package form

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/fields"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/detect"
	"haplab/internal/lynq/tmpl"
)

const apiVersion = "operator.lynq.sh/v1"

// Is reports whether a document is a LynqForm, or a fragment that starts at its spec or at one of its lists.
func Is(document *yaml.Node) bool {
	if kind := document.Get("kind"); kind != nil {
		return kind.Str() == "LynqForm"
	}
	spec := specOf(document)
	return spec.Get("hubId") != nil || slices.ContainsFunc(detect.Lists, func(list string) bool { return spec.Get(list).Is(yaml.List) })
}

func specOf(document *yaml.Node) *yaml.Node { return cmp.Or(document.Get("spec"), document) }

// Options say how to read a form.
type Options struct {
	// Class is given to every diagnostic.
	Class diag.Class
	// Namespace is for a form that has none.
	Namespace string
	// Templates runs the trial renders.
	Templates *tmpl.Renderer
}

type reader struct {
	fields.Reader
	Options
	// fragment is set when the form lacks its kind, name or hubId. Only then are its entries completed too:
	// a form that is whole otherwise is meant for a cluster, and is judged as one would judge it.
	fragment bool
	assumed  []string
}

// Read returns the form in a document, or nil if it is refused.
func Read(document *yaml.Node, options Options) (*Form, diag.List) {
	r := &reader{Reader: fields.Reader{Class: options.Class}, Options: options}
	f := r.header(document)
	for _, list := range detect.Lists {
		for _, item := range r.Field(f.spec, list, yaml.List).Elements() {
			if r.Is(item, "an item of "+list, yaml.Map) {
				f.Entries = append(f.Entries, r.entry(list, item))
			}
		}
	}
	// As in Lynq, a stage runs only when those before it found nothing.
	for _, stage := range []func(*Form){r.checkIDs, r.checkDependencies, r.checkTemplates, r.checkPaths} {
		if !r.Problems.HasErrors() {
			stage(f)
		}
	}
	if r.Problems.HasErrors() {
		return nil, r.Problems
	}
	if len(r.assumed) > 0 {
		r.Problems.Warnf(options.Class, document.Place(),
			"this is a fragment, like the examples in Lynq's guide, and a cluster would refuse it. haplab assumes %s", strings.Join(r.assumed, "; ")).
			Coded(diag.ClusterRefusesConfig)
	}
	slices.SortStableFunc(f.Entries, func(a, b *Entry) int { return a.depth - b.depth })
	return f, r.Problems
}

func (r *reader) assume(format string, args ...any) {
	r.assumed = append(r.assumed, fmt.Sprintf(format, args...))
}

func (r *reader) header(document *yaml.Node) *Form {
	f := &Form{document: document, spec: specOf(document)}
	metadata := r.Field(document, "metadata", yaml.Map)
	f.Name = r.String(metadata, "name")
	f.Namespace = cmp.Or(r.String(metadata, "namespace"), r.Namespace, "default")
	if version := r.Field(document, "apiVersion", yaml.String); version != nil && version.Text != apiVersion {
		d := r.Errorf(version.Place(), "a LynqForm has the apiVersion %s, not %q", apiVersion, version.Text)
		d.Fixes = []diag.Fix{diag.Replace(version.Place(), apiVersion)}
	}
	if document.Get("kind") == nil {
		r.assume("kind: LynqForm")
	}
	if f.Name == "" {
		f.Name = "form"
		r.assume("the name form")
	}
	if f.HubID = r.String(f.spec, "hubId"); f.spec.Get("hubId") == nil {
		f.HubID = "hub"
		r.assume("hubId: hub")
	}
	r.fragment = len(r.assumed) > 0

	header, spec := []string{"apiVersion", "kind", "metadata", "status", "spec"}, slices.Concat(detect.Lists, []string{"hubId", "rollout"})
	if f.spec == document {
		r.Keys(document, "a LynqForm", diag.Warning, slices.Concat(header, spec)...)
	} else if r.Is(f.spec, "spec", yaml.Map) {
		r.Keys(document, "a LynqForm", diag.Warning, header...)
		r.Keys(f.spec, "a LynqForm's spec", diag.Warning, spec...)
	}
	rollout := r.Field(f.spec, "rollout", yaml.Map)
	r.Keys(rollout, "rollout", diag.Warning, "maxSkew", "progressDeadlineSeconds")
	r.Int(rollout, "maxSkew", 0, 0, math.MaxInt32)
	r.Int(rollout, "progressDeadlineSeconds", 600, 60, 3600)
	return f
}

func (r *reader) entry(list string, n *yaml.Node) *Entry {
	r.Keys(n, "an entry", diag.Warning, "id", "spec", "nameTemplate", "targetNamespace", "labelsTemplate", "annotationsTemplate",
		"dependIds", "skipOnDependencyFailure", "waitForReady", "timeoutSeconds", "creationPolicy", "deletionPolicy",
		"conflictPolicy", "patchStrategy", "ignoreFields")
	e := &Entry{
		Node:                    n,
		List:                    list,
		ID:                      r.Required(n, "an entry of "+list, "id", yaml.String).Str(),
		NameTemplate:            r.String(n, "nameTemplate"),
		TargetNamespace:         r.String(n, "targetNamespace"),
		Labels:                  r.StringMap(n, "labelsTemplate"),
		Annotations:             r.StringMap(n, "annotationsTemplate"),
		DependIDs:               r.Strings(n, "dependIds"),
		SkipOnDependencyFailure: r.Bool(n, "skipOnDependencyFailure", true),
		WaitForReady:            r.Bool(n, "waitForReady", true),
		TimeoutSeconds:          r.Int(n, "timeoutSeconds", 300, 1, 3600),
		CreationPolicy:          r.Choice(n, "creationPolicy", WhenNeeded, Once),
		DeletionPolicy:          r.Choice(n, "deletionPolicy", Delete, Retain),
		ConflictPolicy:          r.Choice(n, "conflictPolicy", Stuck, Force),
		PatchStrategy:           r.Choice(n, "patchStrategy", Apply, Merge, Replace),
	}
	r.Strings(n, "ignoreFields")
	e.Manifest, _ = r.Field(n, "spec", yaml.Map).Plain().(plain.Map)
	if r.fragment {
		r.complete(e)
	}
	switch {
	case e.Manifest == nil && n.Get("spec").IsNull():
		r.Errorf(e.Place(), "entry %q needs spec, the manifest of its object", e.ID)
	case e.Manifest != nil && plain.At[string](e.Manifest, "kind") == "":
		d := r.Errorf(e.Place("spec"), "the manifest of entry %q has no kind, and the list does not supply one", e.ID)
		if usual, ok := usualKinds[list]; ok {
			d.Message += fmt.Sprintf(": add apiVersion: %s and kind: %s", usual.apiVersion, usual.kind)
		}
	}
	return e
}

type usualKind struct {
	apiVersion, kind string
	hasSpec          bool
}

var usualKinds = map[string]usualKind{
	"serviceAccounts":          {"v1", "ServiceAccount", false},
	"deployments":              {"apps/v1", "Deployment", true},
	"statefulSets":             {"apps/v1", "StatefulSet", true},
	"daemonSets":               {"apps/v1", "DaemonSet", true},
	"services":                 {"v1", "Service", true},
	"ingresses":                {"networking.k8s.io/v1", "Ingress", true},
	"configMaps":               {"v1", "ConfigMap", false},
	"secrets":                  {"v1", "Secret", false},
	"persistentVolumeClaims":   {"v1", "PersistentVolumeClaim", true},
	"jobs":                     {"batch/v1", "Job", true},
	"cronJobs":                 {"batch/v1", "CronJob", true},
	"podDisruptionBudgets":     {"policy/v1", "PodDisruptionBudget", true},
	"networkPolicies":          {"networking.k8s.io/v1", "NetworkPolicy", true},
	"horizontalPodAutoscalers": {"autoscaling/v2", "HorizontalPodAutoscaler", true},
	"namespaces":               {"v1", "Namespace", true},
}

// complete gives a fragment's entry the kind and name that it lacks.
func (r *reader) complete(e *Entry) {
	if usual, ok := usualKinds[e.List]; ok {
		if e.Manifest["kind"] == nil {
			e.bare = usual.hasSpec && e.Manifest["spec"] == nil
			if spec := plain.MergePatch(e.Manifest, plain.Map{"apiVersion": nil, "metadata": nil}); e.bare && len(spec) > 0 {
				whole := plain.Map{"spec": spec, "apiVersion": e.Manifest["apiVersion"], "metadata": e.Manifest["metadata"]}
				e.Manifest = plain.MergePatch(plain.Map{}, whole)
			}
			e.Manifest = plain.MergePatch(e.Manifest, plain.Map{"kind": usual.kind})
			r.assume("the kind %s for %s", usual.kind, e.ID)
		}
		if e.Manifest["apiVersion"] == nil && e.Manifest["kind"] == usual.kind {
			e.Manifest = plain.MergePatch(e.Manifest, plain.Map{"apiVersion": usual.apiVersion})
		}
	}
	if e.NameTemplate == "" && plain.At[string](e.Manifest, "metadata", "name") == "" {
		e.NameTemplate = fmt.Sprintf("{{ .uid }}-{{ %q }}", e.ID)
		r.assume("the name <uid>-%s", e.ID)
	}
}
