package config

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

// This file holds the rules for what `helm template` and kubectl print of an installed HAPTIC.

// UntypedAnnotation has the effect of the request's Untyped, when it is "true" on a config object.
const UntypedAnnotation = "haplab/untyped"

func (y layer) isUntyped() bool {
	return y.object.Get("metadata", "annotations", UntypedAnnotation).Str() == "true"
}

func (y layer) namespace() string { return y.object.Get("metadata", "namespace").Str() }

// isRendered reports whether the layer has been through the chart, as opposed to being one of its library files.
func (y layer) isRendered() bool {
	return y.object != nil || y.spec.Get("podSelector") != nil || y.spec.Get("libraryRefs") != nil
}

// isOtherInstall reports whether two configs of one listing belong to different installs.
func (y layer) isOtherInstall(other layer) bool {
	if y.object == nil || y.object == other.object || y.source != other.source || y.namespace() == "" || other.namespace() == "" {
		return false
	}
	bothRefer := y.spec.Get("libraryRefs") != nil && other.spec.Get("libraryRefs") != nil
	return y.namespace() != other.namespace() || bothRefer && y.name() != other.name()
}

// chooseInstall keeps one install of those that `kubectl get -A` lists: that in the chosen namespace, or else the first.
func (l *loader) chooseInstall() {
	i := slices.IndexFunc(l.layers, func(y layer) bool { return y.object != nil && y.namespace() == l.options.Namespace })
	asked := i >= 0 && l.options.Namespace != ""
	if !asked {
		i = slices.IndexFunc(l.layers, func(y layer) bool { return y.object != nil })
	}
	if i < 0 || l.layers[i].namespace() == "" {
		return
	}
	chosen := l.layers[i]
	var others []string
	l.layers = slices.DeleteFunc(l.layers, func(y layer) bool {
		other := y.isOtherInstall(chosen)
		if other {
			others = append(others, y.namespace()+"/"+y.name())
		}
		return other
	})
	if others != nil {
		d := l.warnf(chosen.object.Get("metadata", "name").Place(), "the input holds several installs: %s/%s is used, and not %s",
			chosen.namespace(), chosen.name(), strings.Join(others, ", ")).Coded(diag.SeveralInstalls)
		if asked {
			d.Severity = diag.Info
		} else {
			d.Message += ". The namespace setting (--namespace) chooses one"
		}
	}
	local := map[string]bool{}
	for _, library := range l.libraries {
		local[library.name()] = local[library.name()] || library.namespace() == chosen.namespace()
	}
	l.libraries = slices.DeleteFunc(l.libraries, func(library layer) bool {
		foreign := library.namespace() != "" && library.namespace() != chosen.namespace()
		named := func(ref *manifest.Node) bool { return ref.Get("name").Str() == library.name() }
		if others != nil {
			return foreign || !slices.ContainsFunc(chosen.spec.Get("libraryRefs").Elements(), named)
		}
		return foreign && local[library.name()]
	})
}

// isMergedSpec reports whether the input is what --dump-merged prints, whose libraryRefs have done their work.
// A spec with nothing but those and a main template, not even a revision, shows no sign of a merge.
func (l *loader) isMergedSpec(spec *manifest.Node) bool {
	return len(l.libraries) == 0 && len(spec.Pairs) > 2 && spec.Get(string(MainRoot), "template").Str() != "" &&
		!slices.ContainsFunc(l.layers, func(y layer) bool { return y.object != nil })
}

// takeDefaultCertificate moves the Secret of the default certificate from the skipped objects to the config.
func (l *loader) takeDefaultCertificate(c *Config) {
	setting := func(key string) string {
		return cmp.Or(plain.At[string](c.ExtraContext, "tls", "defaultCertificate", key), plain.At[string](c.ExtraContext, "default_ssl_cert_"+key))
	}
	names := []string{cmp.Or(setting("name"), "default-ssl-cert"), setting("ecdsaName")}
	l.skipped = slices.DeleteFunc(l.skipped, func(doc *manifest.Node) bool {
		name, namespace := doc.Get("metadata", "name").Str(), doc.Get("metadata", "namespace").Str()
		taken := c.Main != nil && doc.Get("kind").Str() == "Secret" && name != "" && slices.Contains(names, name) &&
			(namespace == "" || namespace == cmp.Or(setting("namespace"), namespace))
		if taken {
			c.Offered = append(c.Offered, manifest.ObjectOf(doc))
		}
		return taken
	})
}
