package plan

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"haplab/internal/base/sorting"
	"haplab/internal/template/run"
)

// A Fragment is ranked text. It is spliced in as it is.
type Fragment struct {
	Text string
	// Origins has one entry for each line, when they were asked for.
	Origins []run.Origin
}

// String gives the text, which is how a template shows a fragment.
func (f *Fragment) String() string { return f.Text }

// A Registry holds what one render has declared. The zero value is empty.
type Registry struct {
	sections  []*Section
	byName    map[sectionName]int
	fragments map[string]*Fragment
	ordered   map[string]bool
	sensitive map[string]bool
}

type sectionName struct {
	kind Kind
	name string
}

func put[K comparable, V any](m *map[K]V, key K, v V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = v
}

// Has reports whether a section of this kind and name is registered.
func (r *Registry) Has(s *Section) bool {
	_, known := r.byName[sectionName{s.Kind, s.Name}]
	return known
}

// Add registers a section. To register it again is no fault if text and record are the same.
func (r *Registry) Add(s *Section) error {
	key := sectionName{s.Kind, s.Name}
	i, known := r.byName[key]
	switch {
	case !known:
		put(&r.byName, key, len(r.sections))
		r.sections = append(r.sections, s)
	case r.sections[i].Text != s.Text:
		return fmt.Errorf("the %s %q is registered already, with a different text", s.Kind, s.Name)
	case !reflect.DeepEqual(r.sections[i].Backend, s.Backend):
		return fmt.Errorf("the %s %q is registered already, with a different record", s.Kind, s.Name)
	}
	return nil
}

// AddFragment registers a fragment, and gives its token.
func (r *Registry) AddFragment(name string, f *Fragment) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	if earlier := r.fragments[name]; earlier != nil && earlier.Text != f.Text {
		return "", fmt.Errorf("the fragment %q is registered already, with a different text", name)
	}
	put(&r.fragments, name, f)
	return token(fragmentSubject + name), nil
}

// SetOrdered says whether the order of the lines of the map at a path matters.
func (r *Registry) SetOrdered(path string, ordered bool) error {
	if earlier, known := r.ordered[path]; known && earlier != ordered {
		return errors.New("the map " + path + " is declared both ordered and unordered")
	}
	put(&r.ordered, path, ordered)
	return nil
}

// SetSensitive says that the map at a path holds credentials.
func (r *Registry) SetSensitive(path string) { put(&r.sensitive, path, true) }

// Map describes the map at a path.
func (r *Registry) Map(path string) File {
	ordered, declared := r.ordered[path]
	return File{Kind: MapFile, Ordered: ordered || !declared, Sensitive: r.sensitive[path]}
}

func (r *Registry) profiles() []int {
	var list []int
	for i, s := range r.sections {
		if s.Kind == ProfileSection {
			list = append(list, i)
		}
	}
	sorting.Sort(list, func(a, b int) int { return strings.Compare(r.sections[a].Name, r.sections[b].Name) })
	return list
}
