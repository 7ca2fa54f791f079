package reload

import (
	"slices"
	"strings"

	"haplab/internal/render/plan"
)

func (c *comparison) compareMaps() {
	for _, path := range c.newPaths {
		file := c.new.Plan.Files[path]
		switch {
		case file.Kind != plan.MapFile || !c.differs(path):
		case !c.loaded(path, plan.MapFile):
			c.note(ReasonPlace{File: path, Line: 1}, "the map %s is new, so it is only written: HAProxy has not loaded it", path)
		case !isSafe(path):
			c.reload(c.firstChange(path), "the path of the map %s %s", path, unsafeWord)
		case file.Sensitive || c.old.Plan.Files[path].Sensitive || !c.editMap(path, file.Ordered):
			c.push(updateMaps, Op{Kind: "map_replace", Path: path})
		}
	}
}

// A mapText is the entries of a map.
type mapText struct {
	// keys has the key of each entry, repeats included, and distinct each key at its first appearance.
	keys, distinct []string
	values         map[string][]string
}

func readMap(text string) mapText {
	m := mapText{values: make(map[string][]string, strings.Count(text, "\n"))}
	for line := range strings.Lines(text) {
		key, value := strings.TrimSpace(line), ""
		if key == "" || key[0] == '#' {
			continue
		}
		if end := strings.IndexAny(key, " \t"); end >= 0 {
			key, value = key[:end], strings.TrimSpace(key[end:])
		}
		values := m.values[key]
		if values == nil {
			m.distinct = append(m.distinct, key)
		}
		m.keys, m.values[key] = append(m.keys, key), append(values, value)
	}
	return m
}

func (m mapText) lacks(key string) bool { return m.values[key] == nil }

// editMap changes a map entry by entry, and reports whether that can be done.
func (c *comparison) editMap(path string, ordered bool) bool {
	was, is := readMap(c.old.Files[path]), readMap(c.new.Files[path])
	if ordered && !slices.Equal(slices.DeleteFunc(was.keys, is.lacks), slices.DeleteFunc(is.keys, was.lacks)) {
		return false
	}
	var updates, deletions []Op
	added := false
	for _, key := range is.distinct {
		before, after := was.values[key], is.values[key]
		unwritable := func(value string) bool { return strings.ContainsAny(value, "\r\n\x00") }
		switch {
		case before != nil && added && ordered:
			return false // The runtime API appends, so a new key cannot come before one that stays.
		case sameValues(before, after):
		case !isSafe(key) || slices.ContainsFunc(after, unwritable):
			return false
		case before == nil:
			added = true
			for _, value := range after {
				updates = append(updates, Op{Kind: "map_add", Path: path, Key: key, Value: value})
			}
		case len(before) == 1 && len(after) == 1 && isSafe(after[0]):
			updates = append(updates, Op{Kind: "map_set", Path: path, Key: key, Value: after[0]})
		default:
			return false
		}
	}
	for _, key := range was.distinct {
		if !is.lacks(key) {
			continue
		}
		if !isSafe(key) {
			return false
		}
		deletions = append(deletions, Op{Kind: "map_del", Path: path, Key: key})
	}
	c.push(updateMaps, updates...)
	c.push(deleteMapKeys, deletions...)
	return true
}

// sameValues does not mind the order.
func sameValues(a, b []string) bool {
	return slices.Equal(a, b) || len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
