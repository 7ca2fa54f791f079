package explain

import (
	"math"
	"strconv"

	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

// maxBranches is about how many nodes and objects one tree of a report lists.
const maxBranches = 500

// size is one stored object's bytes, and those that each trim path took.
type size struct {
	kept    int
	trimmed []int
}

func (e *Explainer) describeStores(in Input, whole bool) []Store {
	stores, sizes := []Store{}, make(map[*store.Entry]size, len(e.sizes))
	listed := 0
	counted := map[*store.Entry]bool{}
	for _, w := range in.Stores.Watches() {
		s := in.Stores.Store(w.Key)
		budget := maxBranches
		if listed += s.Len(); whole && listed <= maxListed {
			budget = math.MaxInt
		}
		described := Store{
			Key: w.Key, APIVersion: w.APIVersion, Resources: w.Plural, State: w.Type.State, OnDemand: w.Entry.OnDemand,
			IndexBy: s.IndexBy, Place: w.Entry.Key.Place(), Index: tree(s.List(), budget),
		}
		for _, trim := range w.Trims {
			described.Trimmed = append(described.Trimmed, Trimmed{Path: trim.Text})
		}
		clear(counted)
		for i := range in.Objects {
			entry := in.Stores.Entry(w, &in.Objects[i])
			if entry == nil || counted[entry] {
				continue
			}
			counted[entry] = true
			measured, known := e.sizes[entry]
			if !known {
				measured = measure(w, &in.Objects[i], entry)
			}
			if len(sizes) < maxListed {
				sizes[entry] = measured
			}
			described.add(measured)
		}
		stores = append(stores, described)
	}
	e.sizes = sizes
	return stores
}

func (s *Store) add(measured size) {
	s.Bytes += measured.kept
	for i, bytes := range measured.trimmed {
		if bytes > 0 {
			s.Trimmed[i].Objects++
			s.Trimmed[i].Bytes += bytes
			s.SavedBytes += bytes
		}
	}
}

func measure(w *watch.Watch, o *manifest.Object, entry *store.Entry) size {
	measured := size{kept: jsonSize(entry.Object)}
	if o.Key != "" {
		return measured
	}
	data := o.Data
	for _, trim := range w.Trims {
		bytes := 0
		data = trim.Apply(data, func(key string, value any, alone bool) {
			if bytes += jsonSize(key) + len(":") + jsonSize(value); !alone {
				bytes += len(",")
			}
		})
		measured.trimmed = append(measured.trimmed, bytes)
	}
	return measured
}

// jsonSize is the length of plain data as compact JSON, without writing it.
func jsonSize(data any) int {
	switch data := data.(type) {
	case map[string]any:
		n := max(len(data)+1, len("{}"))
		for key, value := range data {
			n += stringSize(key) + len(":") + jsonSize(value)
		}
		return n
	case []any:
		n := max(len(data)+1, len("[]"))
		for _, value := range data {
			n += jsonSize(value)
		}
		return n
	case string:
		return stringSize(data)
	case float64:
		return len(strconv.FormatFloat(data, 'g', -1, 64))
	case nil:
		return len("null")
	}
	return len(watch.Text(data))
}

func stringSize(text string) int {
	n := len(text) + len(`""`)
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"', c == '\\', c == '\n', c == '\r', c == '\t', c == '\b', c == '\f':
			n++
		case c < ' ':
			n += len(`\u0000`) - 1
		}
	}
	return n
}

// tree describes a group within a budget of nodes, which the upper levels have first.
func tree(group *store.Group, budget int) Branch {
	type pending struct {
		group  *store.Group
		branch *Branch
	}
	root := Branch{Count: group.Len()}
	for queue := []pending{{group, &root}}; len(queue) > 0; queue = queue[1:] {
		g, branch := queue[0].group, queue[0].branch
		// One wide branch must not leave the others with nothing, and the only object of a key is always named.
		share := min(budget, max(budget/len(queue), 20))
		if g.Width() == 0 {
			share = max(share, 1)
			for _, entry := range g.Entries()[:min(g.Len(), share)] {
				branch.Objects = append(branch.Objects, entry.ID)
			}
			branch.More, budget = g.Len()-len(branch.Objects), max(budget-len(branch.Objects), 0)
			continue
		}
		branch.Children = make([]Branch, min(g.Width(), share))
		branch.More, budget = g.Width()-len(branch.Children), budget-len(branch.Children)
		if len(branch.Children) == 0 {
			continue
		}
		for i, key := range g.Keys()[:len(branch.Children)] {
			branch.Children[i] = Branch{Key: key, Count: g.Child(key).Len()}
			queue = append(queue, pending{g.Child(key), &branch.Children[i]})
		}
	}
	return root
}
