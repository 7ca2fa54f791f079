package reload

import (
	"slices"
	"strings"

	"haplab/internal/protocol"
	"haplab/internal/render/plan"
)

type sectionKey struct {
	kind plan.Kind
	name string
}

func keyOf(s *plan.Section) sectionKey { return sectionKey{s.Kind, s.Name} }

type sectionIndex map[sectionKey]*plan.Section

func indexSections(p *plan.Plan) sectionIndex {
	index := make(sectionIndex, len(p.Sections))
	for i := range p.Sections {
		index[keyOf(&p.Sections[i])] = &p.Sections[i]
	}
	return index
}

// firstChangeIn is the first line of a section that is not as it was.
func firstChangeIn(before, after *plan.Section) ReasonPlace {
	return inMain(after.Line + commonLines(before.Text, after.Text))
}

// eachOld visits the old sections in order, each with its place in the new file: for one that is gone, where it would stand.
func (c *comparison) eachOld(newSections sectionIndex, visit func(s *plan.Section, at ReasonPlace)) {
	line, last := 1, strings.Count(c.new.Files[protocol.MainFile], "\n")
	var kept *plan.Section
	for i := range c.old.Plan.Sections {
		s := &c.old.Plan.Sections[i]
		if now := newSections[keyOf(s)]; now != nil {
			kept, line = now, now.Line
		} else if kept != nil {
			kept, line = nil, min(kept.Line+strings.Count(kept.Text, "\n"), last)
		}
		visit(s, inMain(line))
	}
}

// compareSections judges the cores and the profiles.
func (c *comparison) compareSections(oldSections, newSections sectionIndex) {
	for i := range c.new.Plan.Sections {
		s := &c.new.Plan.Sections[i]
		switch before := oldSections[keyOf(s)]; {
		case s.Kind == plan.BackendSection || before != nil && before.Text == s.Text:
			continue
		case before == nil:
			c.reloadFor(s, inMain(s.Line), "added")
		default:
			c.reloadFor(s, firstChangeIn(before, s), "changed")
		}
		c.sectionChanged = true
	}
	c.eachOld(newSections, func(s *plan.Section, at ReasonPlace) {
		if s.Kind == plan.BackendSection || newSections[keyOf(s)] != nil {
			return
		}
		if c.sectionChanged = true; s.Kind == plan.CoreSection {
			c.reloadFor(s, at, "removed")
		} else if user := c.userOf(s.Name); user != "" {
			c.reloadFor(s, at, "removed, and the backend "+user+", which uses it, is not deleted at run time")
		}
	})
}

func (c *comparison) reloadFor(s *plan.Section, at ReasonPlace, how string) {
	if s.Kind == plan.CoreSection {
		c.reload(at, "%s changes outside the declared backends (%s is %s)", protocol.MainFile, s.Name, how)
	} else {
		c.reload(at, "the profile %s is %s", s.Name, how)
	}
}

// userOf names a backend that would still need a profile in the running process, if there is one.
func (c *comparison) userOf(profile string) string {
	for _, sections := range [][]plan.Section{c.new.Plan.Sections, c.old.Plan.Sections} {
		uses := func(s plan.Section) bool {
			return s.Backend != nil && s.Backend.Profile == profile && !c.deletedBackends[s.Name]
		}
		if i := slices.IndexFunc(sections, uses); i >= 0 {
			return sections[i].Name
		}
	}
	return ""
}
