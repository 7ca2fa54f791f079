// Package plain works on Kubernetes objects held as maps, lists and scalars.
package plain

import (
	"encoding/json"
	"maps"
	"slices"
)

// Map is an object, or a mapping inside one.
type Map = map[string]any

// Clone returns a copy that shares no map or list with value.
func Clone[T any](value T) T {
	var copied any
	switch v := any(value).(type) {
	case Map:
		m := make(Map, len(v))
		for key, item := range v {
			m[key] = Clone(item)
		}
		copied = m
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = Clone(item)
		}
		copied = list
	default:
		return value
	}
	return copied.(T)
}

// Get follows keys (string) and list positions (int).
func Get(value any, path ...any) (found any, ok bool) {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			m, _ := value.(Map)
			if value, ok = m[step]; !ok {
				return nil, false
			}
		case int:
			list, _ := value.([]any)
			if step < 0 || step >= len(list) {
				return nil, false
			}
			value = list[step]
		}
	}
	return value, true
}

// At returns what path leads to if that is a T, and otherwise the zero T.
func At[T any](value any, path ...any) T {
	found, _ := Get(value, path...)
	typed, _ := found.(T)
	return typed
}

// Ensure returns the mapping that keys lead to, and makes whatever is missing or not a mapping on the way.
func Ensure(m Map, keys ...string) Map {
	for _, key := range keys {
		next, ok := m[key].(Map)
		if !ok {
			next = Map{}
			m[key] = next
		}
		m = next
	}
	return m
}

// Keys returns a mapping's keys in order.
func Keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// JSON returns value as Go's encoder writes it, so equal values give equal text.
func JSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Equal reports whether two values are the same JSON.
func Equal(a, b any) bool {
	if text, ok := a.(string); ok {
		return b == text
	}
	return JSON(a) == JSON(b)
}

// Empty reports whether value is a mapping or list with nothing in it.
func Empty(value any) bool {
	m, isMap := value.(Map)
	list, isList := value.([]any)
	return isMap && len(m) == 0 || isList && len(list) == 0
}

// Size estimates the length of value as JSON. It stops counting once that exceeds limit.
func Size(value any, limit int) int {
	size := 8
	switch v := value.(type) {
	case string:
		size += len(v)
	case Map:
		for key, item := range v {
			if size += len(key) + Size(item, limit-size); size > limit {
				break
			}
		}
	case []any:
		for _, item := range v {
			if size += Size(item, limit-size); size > limit {
				break
			}
		}
	}
	return size
}

// Count measures the work that value causes, in values. A long string counts as several. So does a value that lies
// deep, whose path is long, and one of very many in a list or mapping, which are searched and kept sorted.
func Count(value any) int { return countAt(value, 0) }

func countAt(value any, pathLength int) int {
	count := 1 + pathLength*pathLength/(128*128)
	switch v := value.(type) {
	case string:
		count += len(v) / 256
	case Map:
		for key, item := range v {
			count += len(v)/2048 + countAt(item, pathLength+4+min(len(key), 1<<16))
		}
	case []any:
		for _, item := range v {
			count += len(v)/256 + countAt(item, pathLength+4)
		}
	}
	return count
}

// MergePatch returns target with an RFC 7386 patch applied. It changes neither, and may share parts of both.
func MergePatch(target any, patch Map) Map {
	base, _ := target.(Map)
	merged := make(Map, len(base))
	maps.Copy(merged, base)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case Map:
			merged[key] = MergePatch(merged[key], value)
		default:
			merged[key] = value
		}
	}
	return merged
}
