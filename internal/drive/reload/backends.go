package reload

import (
	"reflect"
	"slices"
	"strings"

	"haplab/internal/render/plan"
)

// mostBackendDeletions is how many backends an agent can be deleting at once.
const mostBackendDeletions = 100

func (c *comparison) compareBackends(oldSections, newSections sectionIndex) {
	for i := range c.new.Plan.Sections {
		s := &c.new.Plan.Sections[i]
		switch before := oldSections[keyOf(s)]; {
		case s.Kind != plan.BackendSection:
		case s.Backend == nil:
			// HAPTIC does not look at the text of such a section, so it reloads even while that stays the same.
			c.reload(inMain(s.Line), "the backend %s is registered without a record, so every deployment reloads", s.Name)
		case before == nil || before.Backend == nil:
			c.sectionChanged = true
			if refusal := c.addBackend(s.Backend, oldSections); refusal != "" {
				c.reload(inMain(s.Line), "the backend %s is added, and %s", s.Name, refusal)
			}
		default:
			c.sectionChanged = c.sectionChanged || before.Text != s.Text
			c.updateBackend(before, s)
		}
	}
	c.eachOld(newSections, func(s *plan.Section, at ReasonPlace) {
		if now := newSections[keyOf(s)]; s.Backend == nil || now != nil && now.Backend != nil {
			return
		}
		c.sectionChanged = true
		if refusal := c.removeBackend(s.Backend); refusal != "" {
			c.reload(at, "the backend %s is removed, and %s", s.Name, refusal)
		}
	})
}

// refuseDynamic says why a backend cannot come or go at run time, if it cannot.
func (c *comparison) refuseDynamic(b *plan.Backend) string {
	switch {
	case b.Shape != plan.Dynamic && b.ShapeReason != "":
		return "its shape is structural: " + b.ShapeReason
	case b.Shape != plan.Dynamic:
		return "its shape is structural"
	case !c.Version.AtLeast(3, 4):
		return "backends come and go at run time only from HAProxy 3.4"
	}
	return ""
}

func (c *comparison) addBackend(b *plan.Backend, oldSections sectionIndex) (refusal string) {
	switch refusal = c.refuseDynamic(b); {
	case refusal != "":
		return refusal
	case b.Profile == "":
		return "it has no profile"
	case !isSafe(b.Name, b.Profile) || b.GUID != "" && !isSafe(b.GUID):
		return "its name, profile or guid " + unsafeWord
	case oldSections[sectionKey{plan.ProfileSection, b.Profile}] == nil:
		return "HAProxy does not have its profile " + b.Profile + " yet"
	}
	ops := []Op{{Kind: "backend_add", Backend: b.Name, Profile: b.Profile, Mode: b.Mode, GUID: b.GUID}}
	for i := range b.Servers {
		added, refusal := c.addServer(b, &b.Servers[i])
		if refusal != "" {
			return "its server " + b.Servers[i].Name + " cannot be: " + refusal
		}
		ops = append(ops, added...)
	}
	c.push(addBackends, ops...)
	c.push(publishBackends, Op{Kind: "backend_publish", Backend: b.Name})
	return ""
}

func (c *comparison) removeBackend(b *plan.Backend) (refusal string) {
	if refusal = c.refuseDynamic(b); refusal != "" {
		return refusal
	}
	if len(c.deletedBackends) == mostBackendDeletions {
		return "100 others are being deleted already"
	}
	var ops []Op
	for i := range b.Servers {
		removed, refusal := c.removeServer(b, &b.Servers[i])
		if refusal != "" {
			return "its server " + b.Servers[i].Name + " cannot be: " + refusal
		}
		ops = append(ops, removed...)
	}
	c.deletedBackends[b.Name] = true
	c.push(unpublishBackends, Op{Kind: "backend_unpublish", Backend: b.Name})
	c.push(deleteServers, ops...)
	c.push(deleteBackends, Op{Kind: "wait_be_removable", Backend: b.Name, TimeoutMs: removalWaitMs}, Op{Kind: "backend_del", Backend: b.Name})
	return ""
}

func (c *comparison) updateBackend(before, after *plan.Section) {
	was, is := before.Backend, after.Backend
	setting := changedSetting(was, is)
	switch {
	case !slices.Equal(was.Body, is.Body):
		c.reload(firstChangeIn(before, after), "the body of the backend %s is changed", is.Name)
	case setting != "":
		c.reload(firstChangeIn(before, after), "the %s of the backend %s is changed, which HAProxy cannot do at run time", setting, is.Name)
	case was.ShapeReason != is.ShapeReason || !slices.EqualFunc(was.Servers, is.Servers, sameServer):
		c.compareServers(before, after)
	case before.Text != after.Text && slices.Equal(was.Comments, is.Comments):
		c.reload(firstChangeIn(before, after), "the text of the backend %s is changed, and nothing in its record accounts for that", is.Name)
	}
}

func changedSetting(was, is *plan.Backend) string {
	names := [...]string{"profile", "mode", "guid", "balance", "hash-type", "shape", "default-server"}
	same := [...]bool{
		was.Profile == is.Profile, was.Mode == is.Mode, was.GUID == is.GUID, was.Balance == is.Balance,
		was.HashType == is.HashType, was.Shape == is.Shape, sameKeywords(was.DefaultServer, is.DefaultServer),
	}
	if i := slices.Index(same[:], false); i >= 0 {
		return names[i]
	}
	return ""
}

func sameServer(a, b plan.Server) bool {
	return a.Name == b.Name && a.Address == b.Address && a.Port == b.Port && a.GUID == b.GUID && a.Comment == b.Comment &&
		a.Template == b.Template && a.Disabled == b.Disabled && reflect.DeepEqual(a.Weight, b.Weight) && sameKeywords(a.Extra, b.Extra)
}

func (c *comparison) compareServers(before, after *plan.Section) {
	was, is := before.Backend, after.Backend
	refuse := func(s *plan.Server, how, refusal string) {
		at := ReasonPlace{}
		if len(c.decision.Reasons) < mostReasons {
			at = serverLine(before, after, s.Name)
		}
		c.reload(at, "the server %s/%s is %s, and %s", is.Name, s.Name, how, refusal)
	}
	old, kept := make(map[string]*plan.Server, len(was.Servers)), make(map[string]bool, len(is.Servers))
	for i := range was.Servers {
		old[was.Servers[i].Name] = &was.Servers[i]
	}
	for i := range is.Servers {
		s := &is.Servers[i]
		kept[s.Name] = true
		var ops []Op
		how, refusal := "added", ""
		if previous := old[s.Name]; previous == nil {
			ops, refusal = c.addServer(is, s)
		} else if !sameServer(*previous, *s) {
			how = "changed"
			ops, refusal = updateServer(is, previous, s)
		}
		if c.push(updateServers, ops...); refusal != "" {
			refuse(s, how, refusal)
		}
	}
	for i := range was.Servers {
		if s := &was.Servers[i]; !kept[s.Name] {
			ops, refusal := c.removeServer(was, s)
			if c.push(deleteServers, ops...); refusal != "" {
				refuse(s, "removed", refusal)
			}
		}
	}
}

// serverLine is the line of a server, or else the backend's first that is not as it was.
func serverLine(before, after *plan.Section, name string) ReasonPlace {
	line := after.Line
	for text := range strings.Lines(after.Text) {
		if words := strings.Fields(text); len(words) > 1 && strings.HasPrefix(words[0], "server") && words[1] == name {
			return inMain(line)
		}
		line++
	}
	return firstChangeIn(before, after)
}
