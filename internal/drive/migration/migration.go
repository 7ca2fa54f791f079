// Package migration tells what HAPTIC makes of the annotations and ConfigMap keys of other ingress controllers.
//
// It looks keys up in a table. No value is judged and nothing is rendered, so it needs no config.
package migration

import (
	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// Status says what becomes of a key under HAPTIC.
type Status string

// The statuses. No table holds Unknown.
const (
	Supported Status = "supported"
	Different Status = "different"
	Dropped   Status = "dropped"
	Fails     Status = "fails"
	Unknown   Status = "unknown"
)

// Counts maps each status that occurs to its number of findings.
type Counts map[Status]int

// Result answers a Migrate request. After an error it holds what could be read.
type Result struct {
	protocol.Outcome
	Table Table `json:"table"`
	// Verdict sums the findings up in a sentence.
	Verdict string `json:"verdict"`
	// Sources holds the controllers that have an object, in the table's order.
	Sources []Source `json:"sources" ts:"nonnull"`
	// Unattributed holds the Ingresses of no source.
	Unattributed []Object `json:"unattributed" ts:"nonnull"`
	// Unclassified holds the objects that have a source's annotations and are no Ingress.
	Unclassified []Object `json:"unclassified,omitempty"`
	Counts       Counts   `json:"counts" ts:"nonnull"`
	// TotalIngresses counts all Ingresses, and TotalConfigMaps the ConfigMaps that some source took.
	TotalIngresses       int `json:"totalIngresses"`
	TotalConfigMaps      int `json:"totalConfigMaps"`
	CheckedAnnotations   int `json:"checkedAnnotations"`
	CheckedConfigMapKeys int `json:"checkedConfigMapKeys"`
}

// Table says where the statuses come from.
type Table struct {
	// From is "config", "chart" or "built-in".
	From     string `json:"from"`
	Sentence string `json:"sentence"`
}

// Source holds the objects of one controller.
type Source struct {
	Source string `json:"source"`
	// Advice says, in Markdown, what the chart needs before it reads this controller's keys.
	Advice     string   `json:"advice,omitempty"`
	Ingresses  []Object `json:"ingresses" ts:"nonnull"`
	ConfigMaps []Object `json:"configMaps" ts:"nonnull"`
	Counts     Counts   `json:"counts" ts:"nonnull"`
}

// Object is an Ingress or a ConfigMap, with its findings in key order.
type Object struct {
	Kind      string     `json:"kind"`
	Namespace string     `json:"namespace"`
	Name      string     `json:"name"`
	Class     string     `json:"class,omitempty"`
	Problem   string     `json:"problem,omitempty"`
	Place     diag.Place `json:"place"`
	Findings  []Finding  `json:"findings,omitzero"`
}

// Finding is the status of one key. It has Annotation on an Ingress, and Key in a ConfigMap.
type Finding struct {
	Annotation string `json:"annotation,omitempty"`
	Key        string `json:"key,omitempty"`
	// Value is JSON where the object has no string.
	Value  string `json:"value"`
	Status Status `json:"status"`
	// Setting is what replaces the key in HAPTIC. It and Note are Markdown, with code spans and absolute links only.
	Setting string     `json:"setting,omitempty"`
	Note    string     `json:"note,omitempty"`
	Problem string     `json:"problem,omitempty"`
	Place   diag.Place `json:"place"`
}

// Module answers Migrate requests, and reads again only the objects that changed. The zero value is ready for use.
type Module struct {
	reader manifest.Reader
}

// Answer classifies the request's resources.
func (m *Module) Answer(request *protocol.Request) *Result {
	result := &Result{Sources: []Source{}, Unattributed: []Object{}, Counts: Counts{}}
	var controllers []*controller
	controllers, result.Table, result.Diagnostics = chooseTable(request)
	if !result.Failed() {
		options := manifest.Options{Class: diag.Resources, Limits: manifest.LimitsOf(request.Limits)}
		objects, problems := m.reader.Read(manifest.SourcesOf(request.Resources), options)
		result.Diagnostics = append(result.Diagnostics, problems...)
		classify(result, controllers, objects.Items, request.Namespace)
	}
	result.Verdict = result.verdict()
	return result
}
