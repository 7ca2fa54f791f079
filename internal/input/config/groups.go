package config

import (
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/diag"
)

// groupGraph relates the components of a config by the groups that they consume.
type groupGraph struct {
	*loader
	members map[string][]*Snippet
}

func (l *loader) graphOf(snippets []*Snippet) groupGraph {
	g := groupGraph{l, map[string][]*Snippet{}}
	for _, s := range snippets {
		if s.Incremental != nil {
			g.members[s.Incremental.Group] = append(g.members[s.Incremental.Group], s)
		}
	}
	return g
}

func (g groupGraph) publishes(group string) bool {
	return slices.ContainsFunc(g.members[group], func(s *Snippet) bool { return s.Incremental.Has(PublishValue) })
}

// checkGroups checks what components say of each other, before optional watches remove any.
func (l *loader) checkGroups(snippets []*Snippet) {
	g := l.graphOf(snippets)
	names := slices.Sorted(maps.Keys(g.members))
	for _, name := range names {
		for _, s := range g.members[name] {
			g.checkConsumer(s, names)
		}
	}
	if g.checkCircles(names) {
		g.checkRoots(names)
	}
}

func (g groupGraph) checkConsumer(s *Snippet, names []string) {
	consumed := s.Incremental.Consumed()
	for i, group := range consumed {
		switch name := group.Value; {
		case name == "":
			g.errorf(group.Place(), "the component %q consumes a group with an empty name", s.Name)
		case holds(consumed[:i], name):
			g.errorf(group.Place(), "the component %q lists the group %q twice in consumes and optionalConsumes", s.Name, name)
		case name == s.Incremental.Group:
			g.errorf(group.Place(), "the component %q consumes its own group %q", s.Name, name)
		case g.members[name] == nil && !g.unreadable && !g.missingLibrary:
			g.notOneOf(group, names, "the component %q consumes the group %q, which has no component", s.Name, name)
		case g.members[name] != nil && !g.publishes(name):
			g.errorf(group.Place(), "the component %q consumes the group %q, in which no component has the effect %s", s.Name, name, PublishValue)
		}
	}
}

// producers lists the other groups that a group's components consume.
func (g groupGraph) producers(group string) []Text {
	var all []Text
	for _, s := range g.members[group] {
		all = append(all, s.Incremental.Consumed()...)
	}
	return slices.DeleteFunc(all, func(t Text) bool { return t.Value == group })
}

// checkCircles reports whether there is no circle.
func (g groupGraph) checkCircles(names []string) bool {
	open, done := map[string]int{}, map[string]bool{}
	var way []string
	var visit func(group string) bool
	visit = func(group string) bool {
		open[group], way = len(way), append(way, group)
		for _, producer := range g.producers(group) {
			if start, isOpen := open[producer.Value]; isOpen {
				circle := strings.Join(append(way[start:], producer.Value), " → ")
				g.errorf(producer.Place(), "groups consume each other in a circle: %s", circle)
				return false
			}
			if !done[producer.Value] && !visit(producer.Value) {
				return false
			}
		}
		delete(open, group)
		done[group], way = true, way[:len(way)-1]
		return true
	}
	return !slices.ContainsFunc(names, func(name string) bool { return !done[name] && !visit(name) })
}

// checkRoots refuses two groups under one root label of which one depends on the other.
func (g groupGraph) checkRoots(names []string) {
	labels := map[string][]string{}
	for _, name := range names {
		for _, s := range g.members[name] {
			if label := s.Incremental.Root.Value; label != "" && !slices.Contains(labels[label], name) {
				labels[label] = append(labels[label], name)
			}
		}
	}
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		// reachedFrom gives, for each group that one under the label depends on, the first that does.
		reachedFrom := map[string]string{}
		for _, group := range labels[label] {
			g.reach(group, group, reachedFrom)
		}
		for _, group := range labels[label] {
			consumer, isReached := reachedFrom[group]
			if !isReached {
				continue
			}
			members := g.members[consumer]
			s := members[slices.IndexFunc(members, func(s *Snippet) bool { return s.Incremental.Root.Value == label })]
			g.errorf(s.Incremental.Root.Place(), "the component %q shares the root %q with the group %q, which its group %q depends on",
				s.Name, label, group, consumer)
		}
	}
}

func (g groupGraph) reach(start, group string, reachedFrom map[string]string) {
	for _, producer := range g.producers(group) {
		if _, known := reachedFrom[producer.Value]; !known {
			reachedFrom[producer.Value] = start
			g.reach(start, producer.Value, reachedFrom)
		}
	}
}

// CheckRemaining checks the components that are left once optional watches have removed others of the config.
func (c *Config) CheckRemaining(remaining []*Snippet) diag.List {
	l := &loader{}
	before, after := l.graphOf(c.Snippets), l.graphOf(remaining)
	for _, s := range remaining {
		if s.Incremental == nil {
			continue
		}
		for _, group := range s.Incremental.Consumed() {
			switch name := group.Value; {
			case !before.publishes(name), after.publishes(name):
			case after.members[name] != nil:
				l.errorf(group.Place(), "the component %q consumes the group %q, whose components with the effect %s are all removed "+
					"with an optional watch", s.Name, name, PublishValue)
			case holds(s.Incremental.Consumes, name):
				l.errorf(group.Place(), "the component %q consumes the group %q, which is removed with an optional watch: "+
					"list it in optionalConsumes instead", s.Name, name)
			}
		}
	}
	return l.diags
}
