package lynq

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/gotemplate"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/tmpl"
)

// Lynq's labels and annotations.
const (
	lynqPrefix               = "lynq.sh/"
	nodeLabel                = lynqPrefix + "node"
	nodeNamespaceLabel       = lynqPrefix + "node-namespace"
	orphanedLabel            = lynqPrefix + "orphaned"
	orphanedAtAnnotation     = lynqPrefix + "orphaned-at"
	orphanedReasonAnnotation = lynqPrefix + "orphaned-reason"
	deletionAnnotation       = lynqPrefix + "deletion-policy"
	onceAnnotation           = lynqPrefix + "created-once"
	hashAnnotation           = lynqPrefix + "applied-hash"
	startTimeAnnotation      = lynqPrefix + "apply-start-time"
)

// noValue is what text/template writes for `index` of a key that the row lacks.
const noValue = "<no value>"

// failure is why an entry or a row cannot go on. Lynq reports it and carries on, so it is no error of the run.
type failure struct {
	at      diag.Place
	message string
}

// draft is an entry rendered for the row, before anything live is looked at.
type draft struct {
	entry *form.Entry
	// name is the rendered nameTemplate.
	name string
	// object is nil when the entry failed to render. ref then still names it, as far as that is known.
	object, ref plain.Map
	// failure stops the whole row if stopsRow is set, and else this entry.
	failure  *failure
	stopsRow bool
	// prefixed lists the strings that are left with a type prefix in them, and valueless those with noValue.
	prefixed, valueless []diag.Place
}

func (d *draft) key() cluster.Key { return cluster.KeyOf(d.ref) }

// drafter renders one entry. After the first failure it renders nothing more.
type drafter struct {
	*run
	draft
	variables map[string]string
	size      int
}

func (r *run) draft(e *form.Entry) *draft {
	r.spend(e.Place(), stepsPerValue*(plain.Count(e.Manifest)+len(e.Labels)+len(e.Annotations))+len(r.row))
	d := &drafter{run: r, draft: draft{entry: e}, variables: r.variables(false)}
	d.name = d.text(e.NameTemplate, []any{"metadata", "name"})
	labels, annotations := d.texts(e.Labels, "labels"), d.texts(e.Annotations, "annotations")
	d.stopsRow = d.failure != nil

	d.variables = r.variables(true)
	object := plain.Clone(e.Manifest)
	metadata := plain.Ensure(object, "metadata")
	if d.name != "" {
		metadata["name"] = d.name
	}
	metadata["namespace"] = cmp.Or(e.TargetNamespace, r.form.Namespace)
	annotations[deletionAnnotation] = e.DeletionPolicy
	metadata["annotations"] = annotations
	if !r.keepsLabels(e) {
		metadata["labels"] = labels
	}
	// The identity goes first: a node that is deleted needs no more than that.
	identity := plain.Map{"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": plain.Map{"name": metadata["name"], "namespace": metadata["namespace"]}}
	d.ref = d.value(identity, nil, false).(plain.Map)
	namespace := plain.Ensure(d.ref, "metadata")
	namespace["namespace"] = cmp.Or(plain.At[string](namespace, "namespace"), r.form.Namespace)
	if d.failure != nil {
		delete(namespace, "name")
	}
	delete(metadata, "name")
	delete(metadata, "namespace")
	object = plain.MergePatch(d.value(object, nil, false), d.ref)
	switch {
	case d.failure != nil:
	case d.key().Name == "" && d.name != "":
		d.failure = &failure{e.Place("nameTemplate"), "its name is no string: int, float and bool change the type of the whole value"}
	case d.key().Name == "":
		d.failure = &failure{e.Place("nameTemplate"), "it has no name: give it a nameTemplate, or a metadata.name in its manifest"}
	case plain.At[string](object, "apiVersion") == "":
		d.failure = &failure{e.Place("spec"), "its manifest has no apiVersion"}
	default:
		d.object = d.track(object)
	}
	return &d.draft
}

// keepsLabels reports whether the labels in an entry's manifest survive.
func (r *run) keepsLabels(e *form.Entry) bool {
	return len(e.Labels) == 0 && (e.TargetNamespace == "" || e.TargetNamespace == r.form.Namespace) && e.Manifest["kind"] != "Namespace"
}

// track ties the object to the node: by an owner reference where that is possible and wanted, and else by labels.
func (d *drafter) track(object plain.Map) plain.Map {
	if d.entry.CreationPolicy == form.Once {
		plain.Ensure(object, "metadata", "annotations")[onceAnnotation] = "true"
	}
	metadata := plain.Ensure(object, "metadata")
	if d.entry.DeletionPolicy == form.Retain || metadata["namespace"] != d.form.Namespace || object["kind"] == "Namespace" {
		labels := plain.Ensure(metadata, "labels")
		labels[nodeLabel], labels[nodeNamespaceLabel] = d.nodeName(), d.form.Namespace
	} else if d.node != nil {
		metadata["ownerReferences"] = append(plain.At[[]any](metadata, "ownerReferences"), plain.Map{
			"apiVersion": "operator.lynq.sh/v1", "kind": "LynqNode", "name": d.node.name, "uid": d.node.uid,
			"controller": true, "blockOwnerDeletion": true,
		})
	}
	if len(plain.At[plain.Map](metadata, "labels")) == 0 {
		delete(metadata, "labels")
	}
	return object
}

func (d *drafter) texts(templates map[string]string, field string) plain.Map {
	rendered := plain.Map{}
	for _, key := range plain.Keys(templates) {
		rendered[key] = d.text(templates[key], []any{"metadata", field, key})
	}
	return rendered
}

func (d *drafter) text(template string, place []any) string {
	if d.failure != nil {
		return template
	}
	text, problem := d.templates.Render(template, d.variables)
	if d.size += len(text); d.size > cluster.LargestObject {
		d.failure = &failure{d.entry.Place("spec"), cluster.ErrTooLarge.Error()}
	}
	if problem == nil {
		if strings.Contains(text, noValue) && !strings.Contains(template, noValue) {
			d.valueless = append(d.valueless, d.entry.Source(place...).Place())
		}
		return text
	}
	source := d.entry.Source(place...)
	at := source.Place()
	if source.Value.Is(yaml.String) && source.Value.Text == template {
		at = source.Value.Span(problem.Offset, 0)
	}
	if problem.Cause != gotemplate.Faulty {
		d.stop(at, problem)
	}
	d.failure = &failure{at, problem.Message}
	if problem.Variable != "" {
		d.failure.message = fmt.Sprintf("the row has no value %q: %s", problem.Variable, problem.Message)
	}
	return template
}

// value renders every string in place. Keys, and lists directly inside lists, are left alone.
func (d *drafter) value(value any, place []any, stringOnly bool) any {
	switch v := value.(type) {
	case string:
		text := d.text(v, place)
		if value = tmpl.Typed(text); stringOnly {
			value = tmpl.Untyped(text)
		}
		if left, ok := value.(string); ok && tmpl.ShowsPrefix(left) {
			d.prefixed = append(d.prefixed, d.entry.Source(place...).Place())
		}
	case plain.Map:
		holdsStrings := len(place) > 0 && d.holdsStrings(place[len(place)-1])
		for _, key := range plain.Keys(v) {
			v[key] = d.value(v[key], append(place, key), holdsStrings || key == "apiVersion" || key == "kind")
		}
	case []any:
		for i, item := range v {
			if _, nested := item.([]any); !nested {
				v[i] = d.value(item, append(place, i), false)
			}
		}
	}
	return value
}

func (d *drafter) holdsStrings(step any) bool {
	key, _ := step.(string)
	kind := d.entry.Manifest["kind"]
	return slices.Contains([]string{"labels", "annotations", "matchLabels", "nodeSelector"}, key) ||
		(kind == "ConfigMap" || kind == "Secret") && slices.Contains([]string{"data", "binaryData", "stringData"}, key)
}

// hash is what Lynq compares to decide whether to write.
func hash(desired plain.Map) string {
	unstamped := plain.MergePatch(desired, annotate(plain.Map{hashAnnotation: nil, startTimeAnnotation: nil}))
	sum := sha256.Sum256([]byte(plain.JSON(unstamped)))
	return hex.EncodeToString(sum[:8])
}

// annotate returns the merge patch that sets annotations.
func annotate(annotations plain.Map) plain.Map {
	return plain.Map{"metadata": plain.Map{"annotations": annotations}}
}

// isBookkeeping reports whether a field is one that Lynq adds for its own use.
func isBookkeeping(field cluster.Field) bool {
	place := field.Place()
	if len(place) < 2 || place[0] != "metadata" {
		return false
	}
	key, _ := place[len(place)-1].(string)
	return place[1] == "ownerReferences" || len(place) == 3 && strings.HasPrefix(key, lynqPrefix)
}
