package route

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// Text describes a route for a terminal: the steps that mattered, or with all every step.
func (r *Route) Text(all bool) string {
	var out strings.Builder
	if r.Asked.Name != "" {
		out.WriteString(r.Asked.Name + ": ")
	}
	fmt.Fprintf(&out, "%s -> %s\n", r.Asked.Label(), r.Summary())
	if r.Branches == nil {
		r.describe(&out, &r.Asked, all)
	}
	for i := range r.Branches {
		fmt.Fprintf(&out, " For %s of the requests:\n", percent(r.Branches[i].Share))
		r.Branches[i].describe(&out, &r.Asked, all)
	}
	if len(r.Assumptions) > 0 {
		fmt.Fprintf(&out, "  Assumed: %s.\n", strings.Join(r.Assumptions, "; "))
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(&out, "  FAILED: %s\n", failure)
	}
	return out.String()
}

func (p *Path) describe(out *strings.Builder, asked *Request, all bool) {
	hidden := p.OmittedSteps
	for i := range p.Steps {
		if step := &p.Steps[i]; all || step.Mattered {
			step.describe(out)
		} else {
			hidden++
		}
	}
	if hidden > 0 && all {
		fmt.Fprintf(out, "  (%d further rules did not apply)\n", hidden)
	} else if hidden > 0 {
		fmt.Fprintf(out, "  (--all shows %d more)\n", hidden)
	}
	if m := p.Request; m != nil {
		fmt.Fprintf(out, "  Forwarded to %s as %s %s\n", strings.Join(p.Servers, " or "), cmp.Or(m.Method, "?"), cmp.Or(m.URI, "?"))
		m.describeHeaders(out, asked)
	}
	if p.Reason != "" {
		fmt.Fprintf(out, "  Because %s.\n", p.Reason)
	}
	if p.Miss != nil {
		fmt.Fprintf(out, "  Nearest miss: %s (%s).\n", p.Miss.Message, p.Miss.Place)
	}
}

// describeHeaders lists those that are not as they were sent.
func (m *Message) describeHeaders(out *strings.Builder, asked *Request) {
	sent, _ := asked.parse()
	original := message{headers: sent.headers}
	for _, name := range slices.Sorted(maps.Keys(m.Headers)) {
		for _, line := range m.Headers[name] {
			if !slices.Equal(m.Headers[name], original.lines(name)) {
				fmt.Fprintf(out, "    %s: %s\n", name, line)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Unknown)) {
		fmt.Fprintf(out, "    %s is unknown: %s\n", strings.TrimPrefix(name, ":"), m.Unknown[name])
	}
}

func (s *Step) describe(out *strings.Builder) {
	text := syntax.Clip(s.Text)
	switch {
	case s.Kind == BindStep:
		text = s.Section + ": " + text
	case s.Kind != BackendStep && !s.Applied && s.Unknown == "":
		text = "  not: " + text
	case s.Kind != BackendStep:
		text = "  " + text
	}
	fmt.Fprintf(out, "  %5d  %s%s\n", s.Line, text, s.suffix())
	detail := func(format string, args ...any) { fmt.Fprintf(out, "             "+format+"\n", args...) }
	for _, seen := range s.Saw {
		if len(seen.Values) > 0 {
			detail("%s is %s", seen.Sample, quoted(seen.Values))
		} else if !seen.Unknown && !s.Applied {
			detail("%s has no value", seen.Sample)
		}
	}
	for _, lookup := range s.Lookups {
		if lookup.Line == 0 {
			detail("%s has nothing for %q", lookup.File, lookup.Key)
		} else {
			detail("%s has %s%s", lookup.Place, strings.TrimSpace(lookup.Entry+" "+lookup.Value), lookup.suffix())
		}
	}
	for _, change := range s.Set {
		if change.Value != nil {
			detail("%s = %q", change.Name, *change.Value)
		} else if !change.Unknown {
			detail("%s: none", change.Name)
		}
	}
	if s.Unknown != "" {
		detail("unknown: %s", s.Unknown)
	}
}

func (s Source) suffix() string {
	if s.Template == nil {
		return ""
	}
	text := fmt.Sprintf("%s:%d", s.Template.File, s.Template.Line)
	if o := s.Instance; o != nil && o.Name != "" {
		text += ", for " + o.Store + " " + path.Join(o.Namespace, o.Name)
	}
	return "  [" + text + "]"
}
