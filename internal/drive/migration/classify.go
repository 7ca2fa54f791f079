package migration

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

const (
	ingressKind   = "Ingress"
	configMapKind = "ConfigMap"
)

// keyedKinds are the kinds of objects that name none, by the watch key that they are listed under.
var keyedKinds = map[string]string{"ingresses": ingressKind, "configmaps": configMapKind}

// mostSearches bounds the searches for the key that an unknown one is a misspelling of.
const mostSearches = 200

type classifier struct {
	result      *Result
	controllers []*controller
	// sources has an entry for each controller.
	sources []Source
	trees   manifest.Trees
	// nearest maps the unknown keys that were searched for to the known key, or to "".
	nearest map[string]string
}

func classify(result *Result, controllers []*controller, objects []manifest.Object, namespace string) {
	c := &classifier{result: result, controllers: controllers, nearest: map[string]string{}}
	for _, each := range controllers {
		c.sources = append(c.sources, Source{Source: each.id, Advice: adviceFor(each.id), Ingresses: []Object{}, ConfigMaps: []Object{}, Counts: Counts{}})
	}
	for i := range objects {
		o := &objects[i]
		entry := Object{Kind: cmp.Or(o.Kind, keyedKinds[strings.ToLower(o.Key)]), Namespace: cmp.Or(o.Namespace, namespace), Name: o.Name}
		if entry.Kind == ingressKind {
			c.addIngress(o, entry)
			continue
		}
		if entry.Kind == configMapKind {
			c.addConfigMap(o, entry)
		}
		c.addUnclassified(o, entry)
	}
	sortObjects(result.Unattributed)
	sortObjects(result.Unclassified)
	for _, source := range c.sources {
		sortObjects(source.Ingresses)
		sortObjects(source.ConfigMaps)
		if len(source.Ingresses)+len(source.ConfigMaps) > 0 {
			result.Sources = append(result.Sources, source)
		}
	}
}

func sortObjects(objects []Object) {
	slices.SortStableFunc(objects, func(a, b Object) int {
		return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
	})
}

func (c *classifier) addIngress(o *manifest.Object, entry Object) {
	c.result.TotalIngresses++
	annotations := plain.At[plain.Map](o.Data, "metadata", "annotations")
	entry.Class = cmp.Or(plain.At[string](o.Data, "spec", "ingressClassName"), plain.At[string](annotations, "kubernetes.io/ingress.class"))
	entry.Place = o.Place()
	written := c.trees.Attach(o).Node().Get("metadata", "annotations")
	entry.Problem = mappingProblem("metadata.annotations", written)
	pairs, attributed := sortedPairs(written), false
	for i, owner := range c.controllers {
		own := entry
		own.Findings = []Finding{}
		for _, pair := range pairs {
			if owner.hasPrefixOf(pair.Key.Text) {
				f := c.finding(&c.sources[i], pair, owner.annotations[pair.Key.Text], owner.annotations)
				f.Annotation = pair.Key.Text
				own.Findings = append(own.Findings, f)
			}
		}
		if len(own.Findings) > 0 || slices.Contains(owner.classes, entry.Class) {
			c.sources[i].Ingresses = append(c.sources[i].Ingresses, own)
			c.result.CheckedAnnotations += len(own.Findings)
			attributed = true
		}
	}
	if !attributed {
		c.result.Unattributed = append(c.result.Unattributed, entry)
	}
}

func (c *classifier) addConfigMap(o *manifest.Object, entry Object) {
	taken := false
	for i, owner := range c.controllers {
		if !owner.ownsConfigMap(o) {
			continue
		}
		data := c.trees.Attach(o).Node().Get("data")
		entry.Place, entry.Problem, entry.Findings = o.Place(), mappingProblem("data", data), []Finding{}
		for _, pair := range sortedPairs(data) {
			f := c.finding(&c.sources[i], pair, owner.setting(pair.Key.Text), owner.settings)
			f.Key = pair.Key.Text
			entry.Findings = append(entry.Findings, f)
		}
		c.sources[i].ConfigMaps = append(c.sources[i].ConfigMaps, entry)
		c.result.CheckedConfigMapKeys += len(entry.Findings)
		taken = true
	}
	if taken {
		c.result.TotalConfigMaps++
	}
}

// addUnclassified keeps an object whose annotations would otherwise be passed over in silence, as on a Service.
func (c *classifier) addUnclassified(o *manifest.Object, entry Object) {
	for key := range plain.At[plain.Map](o.Data, "metadata", "annotations") {
		// HAPTIC's own keys need no migration.
		if slices.ContainsFunc(c.controllers, func(owner *controller) bool { return owner.id != hapticSource && owner.hasPrefixOf(key) }) {
			entry.Place = o.Place()
			c.result.Unclassified = append(c.result.Unclassified, entry)
			return
		}
	}
}

// finding counts a key. Its rule is the zero one if the table lacks the key, and known holds the keys of its kind.
func (c *classifier) finding(source *Source, pair yaml.Pair, r rule, known map[string]rule) Finding {
	f := Finding{Value: pair.Value.Str(), Status: r.status, Setting: r.setting, Note: r.note, Place: pair.Key.Place()}
	if r.status == "" {
		f.Status, f.Note = Unknown, "The table lacks this key: check by hand whether you need it."
		if near := c.nearestKey(pair.Key.Text, known); near != "" {
			f.Note += " Is it a misspelling of `" + near + "`?"
		}
	}
	if !pair.Value.Is(yaml.String) {
		f.Value = plain.JSON(pair.Value.Plain())
		f.Problem = "A cluster refuses a value that is no string: put it in quotes."
	}
	source.Counts[f.Status]++
	c.result.Counts[f.Status]++
	return f
}

// nearestKey allows two slips at most: keys share long prefixes, and an allowlist is no misspelt denylist.
func (c *classifier) nearestKey(key string, known map[string]rule) string {
	near, searched := c.nearest[key]
	if searched || len(c.nearest) >= mostSearches || len(key) > 320 {
		return near
	}
	near = spell.Nearest(key, plain.Keys(known))
	if spell.Distance(key, near) > 2 {
		near = ""
	}
	c.nearest[key] = near
	return near
}

func sortedPairs(n *yaml.Node) []yaml.Pair {
	return slices.SortedFunc(slices.Values(n.Entries()), func(a, b yaml.Pair) int { return strings.Compare(a.Key.Text, b.Key.Text) })
}

func mappingProblem(field string, n *yaml.Node) string {
	if n.IsNull() || n.Is(yaml.Map) {
		return ""
	}
	return field + " must be a mapping, but it is " + n.Kind.String() + ", so nothing in it is classified."
}
