package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/render/incremental"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
)

// An assembly is haproxy.cfg being put together.
type assembly struct {
	out     strings.Builder
	origins []int32
	// sections have their offset in out as their Line, until the end.
	sections []plan.Section
	cores    int
}

// assemble puts the sections and fragments where their tokens stand in the main template's output.
func (s *state) assemble(r *root, main text) (text, *diag.Diagnostic) {
	parts, fault := s.registry.Layout(main.value)
	if fault != nil {
		return text{}, s.diagnoseFault(r, fault, main)
	}
	if only := parts[0].Text; only == main.value && only != "" {
		s.result.Plan = &plan.Plan{Sections: []plan.Section{{Kind: plan.CoreSection, Name: "core#0", Text: only, Line: 1}}, Files: s.planned}
		return main, nil
	}
	a := &assembly{sections: make([]plan.Section, 0, len(parts))}
	for _, part := range parts {
		if part.Section == nil {
			s.addCore(a, part, main)
		} else if failure := s.addSection(a, r, part.Section); failure != nil {
			return text{}, failure
		}
		if int64(a.out.Len()) > s.thread.Limits.Output {
			return text{}, renderError(r.Key.Place(), fmt.Sprintf("the output limit of %s was reached", run.Bytes(s.thread.Limits.Output)))
		}
	}
	assembled, line := a.out.String(), 1
	for i := range a.sections {
		section, end := &a.sections[i], len(assembled)
		if i+1 < len(a.sections) {
			end = a.sections[i+1].Line
		}
		section.Text, section.Line = assembled[section.Line:end], line
		line += strings.Count(section.Text, "\n")
	}
	s.result.Plan = &plan.Plan{Sections: a.sections, Files: s.planned}
	return text{assembled, a.origins}, nil
}

func (s *state) addCore(a *assembly, part plan.Part, main text) {
	written := part.Text
	if part.Fragment != nil {
		written += part.Fragment.Text
		if written != "" && !strings.HasSuffix(written, "\n") {
			written += "\n"
		}
	}
	if written == "" {
		return
	}
	if last := len(a.sections) - 1; last < 0 || a.sections[last].Kind != plan.CoreSection {
		a.sections = append(a.sections, plan.Section{Kind: plan.CoreSection, Name: "core#" + strconv.Itoa(a.cores), Line: a.out.Len()})
		a.cores++
	}
	if a.out.WriteString(written); !s.origins.wanted {
		return
	}
	for i := range countLines(written) {
		site := main.origin(part.Line + i)
		if f := part.Fragment; f != nil && i < len(f.Origins) && (i > 0 || strings.TrimSpace(part.Text) == "") {
			site = s.origins.site(s.program.bodies, f.Origins[i])
		}
		a.origins = append(a.origins, site)
	}
}

func (s *state) addSection(a *assembly, r *root, section *plan.Section) *diag.Diagnostic {
	processed, failure := s.processSection(r, section.Text)
	if failure != nil {
		failure.Message = fmt.Sprintf("post-processing the %s %q: %s", section.Kind, section.Name, failure.Message)
		return failure
	}
	placed := *section
	placed.Line = a.out.Len()
	a.sections = append(a.sections, placed)
	a.out.WriteString(processed)
	a.origins = append(a.origins, s.origins.same(s.program.main, section.Origin, processed)...)
	return nil
}

// processSection passes a section through the main template's post-processors, unless an earlier render did.
func (s *state) processSection(r *root, raw string) (string, *diag.Diagnostic) {
	if len(r.PostProcessors) == 0 {
		return withFinalNewline(raw), nil
	}
	p := s.previous.sections[raw]
	if p != nil && slices.Equal(s.previous.processors, s.next.processors) && s.respend(p) {
		s.next.sections[raw] = p
		return p.text, nil
	}
	var failure *diag.Diagnostic
	s.thread.Origins, s.Keeping, s.impure = false, true, false
	p, _ = s.execute(nil, func() (run.Output, *run.Error) {
		var processed text
		processed, failure = s.postProcess(r, text{value: raw})
		return run.Output{Text: withFinalNewline(processed.value)}, nil
	})
	if s.Keeping = false; !s.impure {
		s.next.sections[raw] = p
	}
	return p.text, failure
}

func withFinalNewline(text string) string {
	if strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// describeProcessors gives the code of the main template's post-processors.
func (p *Program) describeProcessors() (code []string) {
	for _, step := range p.Config.Main.PostProcessors {
		if code = append(code, step.Type.Value, step.Replace, step.Source.Value); step.Pattern != nil {
			code = append(code, step.Pattern.String())
		}
	}
	return code
}

func (s *state) diagnoseFault(r *root, fault *plan.Fault, main text) *diag.Diagnostic {
	d := renderError(r.Key.Place(), fault.Message)
	site := main.origin(fault.Line)
	if section := fault.Section; section != nil {
		site = s.origins.site(s.program.main, section.Origin)
		if owner, inBody := section.Origin.Owner.(*incremental.Owner); inBody {
			d.Message += " (in " + owner.String() + ")"
		}
	} else if !s.origins.wanted {
		s.wantsOrigins = true
	}
	if site != unknownSite {
		d.Place, d.Chain = s.origins.Sites[site].Place, s.origins.Sites[site].Chain
	}
	return d
}
