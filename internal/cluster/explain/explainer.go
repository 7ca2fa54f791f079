package explain

import (
	"cmp"
	"fmt"
	"strings"

	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

const (
	// DefaultLimit is the size of a page of objects.
	DefaultLimit = 200
	maxMisses    = 200
	// maxListed bounds the fates of objects in stores that a report lists, and the nodes of its trees, even when a page
	// asks for all: their number is the product of objects and watches.
	maxListed = 200_000
	// refusalWeight is how many of those a refusal counts for, with its message and fixes.
	refusalWeight = 2
	// namesPerEntry is how many names of components count for one.
	namesPerEntry = 8
)

// Input is what a render was made from.
type Input struct {
	// Stores has been synced with Objects.
	Stores  *watch.Stores
	Objects []manifest.Object
	// Removed lists the keys of the optional watches that are not served.
	Removed []string
	// Completion is set when Objects came from it.
	Completion *complete.Result
	// Misses lists the render's lookups that found nothing.
	Misses []Lookup
	// Components, if set, names those that ran for an object of a watch, and those that skipped it.
	Components func(watch string, id store.ID) (active, skipping []string)
}

// Explainer builds reports, and keeps the sizes that it measured for the next. The zero value is ready for use.
type Explainer struct {
	sizes map[*store.Entry]size
}

// Explain builds the report for one page of objects.
func (e *Explainer) Explain(in Input, page protocol.Page) *Report {
	report := &Report{Total: len(in.Objects), Objects: []Object{}, Misses: []Miss{}}
	c := &inquiry{Input: in}
	if in.Completion != nil {
		report.MadeUp = len(in.Completion.Made)
	}
	limit, words := cmp.Or(page.Limit, DefaultLimit), strings.Fields(strings.ToLower(page.Filter))
	listed := 0
	for i := range in.Objects {
		o := &in.Objects[i]
		stored := c.isStored(o)
		if !stored {
			report.LeftOut++
		}
		if stored && page.LeftOut || !matches(o, words) {
			continue
		}
		if report.Matched++; report.Matched > page.Offset && (limit < 0 || len(report.Objects) < limit) && listed < maxListed {
			fate := c.fate(o)
			if in.Completion != nil {
				if fate.Added = in.Completion.Server.Additions(i, &c.trees); fate.Added != nil {
					fate.Place = cmp.Or(fate.Place, fate.Added.Source)
				}
			}
			listed += len(fate.Entered) + refusalWeight*len(fate.Refused)
			for _, entry := range fate.Entered {
				listed += (len(entry.Components) + len(entry.SkippedBy)) / namesPerEntry
			}
			report.Objects = append(report.Objects, fate)
		}
	}
	report.Stores = e.describeStores(in, limit < 0)
	for _, lookup := range in.Misses {
		if w := in.Stores.Watch(lookup.Store); len(report.Misses) == maxMisses && limit >= 0 {
			report.MoreMisses++
		} else if w != nil {
			report.Misses = append(report.Misses, Miss{lookup, c.absence(w, lookup.Keys)})
		}
	}
	return report
}

func matches(o *manifest.Object, words []string) bool {
	if len(words) == 0 {
		return true
	}
	title := strings.ToLower(watch.Title(o.Content))
	for _, word := range words {
		if !strings.Contains(title, word) {
			return false
		}
	}
	return true
}

// Try reads a store as Fetch would. With no keys it reads as List would.
func Try(in Input, lookup protocol.Lookup) *Trial {
	w, s := in.Stores.Watch(lookup.Store), in.Stores.Store(lookup.Store)
	if w == nil {
		return &Trial{Error: fmt.Sprintf("no watch has the key %q", lookup.Store)}
	}
	group := s.List()
	if len(lookup.Keys) > 0 {
		var err error
		if group, err = s.Fetch(lookup.Keys...); err != nil {
			return &Trial{Error: err.Error()}
		}
	}
	trial := &Trial{Branch: tree(group, maxBranches)}
	for _, entry := range group.Entries()[:min(group.Len(), DefaultLimit)] {
		kind, _ := entry.Object["kind"].(string)
		trial.Found = append(trial.Found, protocol.ObjectRef{APIVersion: w.APIVersion, Kind: cmp.Or(kind, w.Kind), Namespace: entry.Namespace, Name: entry.Name})
	}
	if n := len(lookup.Keys); n > 0 {
		trial.Branch.Key = lookup.Keys[n-1]
		if group.Len() == 0 {
			trial.Absence = new((&inquiry{Input: in}).absence(w, lookup.Keys))
		}
	}
	return trial
}

// inquiry holds what one report works out on the way, each part when it is first needed.
type inquiry struct {
	Input
	trees manifest.Trees
	// last has, for each watch, the last object of each ID.
	last map[*watch.Watch]map[store.ID]*manifest.Object
	// refused has, for each watch, the objects of its kind that its store lacks.
	refused map[*watch.Watch][]candidate
	// keys has the sorted keys of groups.
	keys map[*store.Group][]string
}
