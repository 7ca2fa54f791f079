package plan

import (
	"fmt"
	"strings"
)

// A Part of the assembled haproxy.cfg is a section, or text of the main template that a fragment may continue.
type Part struct {
	Section *Section
	Text    string
	// Line counts the lines of the main template's output before Text.
	Line     int
	Fragment *Fragment
}

// A Fault says why haproxy.cfg cannot be assembled.
type Fault struct {
	Message string
	// Section is the one at fault. When it is nil, Line counts the lines of the main template's output before the faulty one.
	Section *Section
	Line    int
}

// layout is the state of Registry.Layout.
type layout struct {
	*Registry
	parts  []Part
	placed []bool
}

// Layout cuts the main template's output at its tokens, and gives the parts of the assembled file in order.
func (r *Registry) Layout(main string) ([]Part, *Fault) {
	l := &layout{Registry: r, placed: make([]bool, len(r.sections))}
	from, number := 0, 0
	for line := range TokenLines(main) {
		if line.Start > from {
			l.parts = append(l.parts, Part{Text: main[from:line.Start], Line: number})
		}
		if problem := l.replace(line); problem != "" {
			return nil, &Fault{Message: problem, Line: line.Number}
		}
		from, number = line.End, line.Number+1
	}
	for i, s := range r.sections {
		switch {
		case !l.placed[i] && s.Kind == ProfileSection:
			return nil, s.fault("is registered, but neither its token nor that of planRegistry.ProfileGroup() is in haproxy.cfg")
		case !l.placed[i]:
			return nil, s.fault("is registered, but its token is not in haproxy.cfg")
		case strings.Contains(s.Text, marker):
			return nil, s.fault("has a token of planRegistry inside its text")
		}
	}
	return append(l.parts, Part{Text: main[from:], Line: number}), nil
}

func (s *Section) fault(problem string) *Fault {
	return &Fault{Message: fmt.Sprintf("the %s %q %s", s.Kind, s.Name, problem), Section: s}
}

// replace adds what a line's token stands for, or says why it cannot.
func (l *layout) replace(line TokenLine) (problem string) {
	if name, isFragment := strings.CutPrefix(line.subject, fragmentSubject); isFragment && l.fragments[name] != nil {
		if strings.Contains(l.fragments[name].Text, marker) {
			return fmt.Sprintf("the fragment %q has a token of planRegistry inside its text", name)
		}
		l.parts = append(l.parts, Part{Text: line.before, Line: line.Number, Fragment: l.fragments[name]})
		return ""
	}
	subject, isSection := strings.CutPrefix(line.subject, sectionSubject)
	kind, name, _ := strings.Cut(subject, ":")
	index, known := l.byName[sectionName{Kind(kind), name}]
	sections := []int{index}
	switch {
	case line.subject == profilesSubject && line.alone():
		sections = l.profiles()
	case !isSection || !known || !line.alone():
		return line.Misplaced()
	}
	for _, i := range sections {
		if l.placed[i] {
			return l.sections[i].fault("is placed twice in haproxy.cfg").Message
		}
		l.placed[i] = true
		l.parts = append(l.parts, Part{Section: l.sections[i]})
	}
	return ""
}
