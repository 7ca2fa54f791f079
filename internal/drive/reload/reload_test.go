package reload

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"haplab/internal/haproxy"
	"haplab/internal/protocol"
	"haplab/internal/render/plan"
)

// A testSide is a render in short. The kind of a file follows from its name.
type testSide struct {
	// Sections has a core for a string, a profile for one that begins with "defaults", and a backend for a record.
	Sections []any
	Files    map[string]string
}

func (s testSide) side(t *testing.T) Side {
	p, files := &plan.Plan{Files: map[string]plan.File{}}, map[string]string{}
	cores, main := 0, ""
	for _, item := range s.Sections {
		text, isText := item.(string)
		section := plan.Section{Kind: plan.CoreSection, Name: fmt.Sprint("core#", cores), Text: text + "\n"}
		switch words := strings.Fields(text); {
		case !isText:
			encoded, _ := yaml.Marshal(item)
			b := &plan.Backend{Shape: plan.Structural}
			if err := yaml.UnmarshalStrict(encoded, b); err != nil {
				t.Fatal(err)
			}
			section = plan.Section{Kind: plan.BackendSection, Name: b.Name, Backend: b, Text: "backend " + b.Name + "\n"}
			for _, server := range b.Servers {
				section.Text += fmt.Sprintln("server", server.Name, server.Address)
			}
		case words[0] == "defaults":
			section.Kind, section.Name = plan.ProfileSection, words[1]
		case words[0] == "backend":
			section.Kind, section.Name = plan.BackendSection, words[1]
		default:
			cores++
		}
		section.Line = 1 + strings.Count(main, "\n")
		p.Sections, main = append(p.Sections, section), main+section.Text
	}
	files[protocol.MainFile] = main
	for path, text := range s.Files {
		kinds := map[string]plan.FileKind{"map": plan.MapFile, "pem": plan.CertificateFile, "ca": plan.CAFile, "list": plan.CrtListFile}
		kind := cmp.Or(kinds[path[strings.LastIndex(path, ".")+1:]], plan.GeneralFile)
		files[path], p.Files[path] = strings.ReplaceAll(text, "|", "\n")+"\n", plan.File{
			Kind: kind, Ordered: !strings.HasPrefix(path, "unordered"), Sensitive: strings.HasPrefix(path, "sensitive"),
			ReloadOnChange: strings.HasSuffix(path, ".http"),
		}
	}
	return Side{Plan: p, Files: files}
}

func TestCases(t *testing.T) {
	var cases []struct {
		Name     string
		Old, New testSide
		Version  haproxy.Version
		AgentOps []string
		Verdict  Verdict
		// Ops has the text of each operation, and Reasons the place and some words of each reason.
		Ops, Reasons []string
	}
	text, err := os.ReadFile("testdata/cases.yaml")
	if err = cmp.Or(err, yaml.UnmarshalStrict(text, &cases)); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			d := Decide(c.Old.side(t), c.New.side(t), Target{Version: c.Version, AgentOps: c.AgentOps})
			var ops, reasons []string
			for _, op := range d.Ops {
				if ops = append(ops, op.Text); !slices.Contains(OpKinds(), op.Kind) {
					t.Errorf("%s is not among the kinds", op.Kind)
				}
			}
			for i, reason := range d.Reasons {
				reasons = append(reasons, fmt.Sprintf("%s:%d %s", d.ReasonPlaces[i].File, d.ReasonPlaces[i].Line, reason))
			}
			fits := func(got, want string) bool {
				place, words, _ := strings.Cut(want, " ")
				return strings.HasPrefix(got, place+" ") && strings.Contains(got, words)
			}
			if d.Verdict != c.Verdict || !slices.Equal(ops, c.Ops) || !slices.EqualFunc(reasons, c.Reasons, fits) {
				t.Errorf("got %s with %q and %q", d.Verdict, ops, reasons)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	entries := func(n int) (s testSide) {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "k%d v|", i)
		}
		return testSide{Files: map[string]string{"a.map": text.String()}}
	}
	if d := Decide(entries(0).side(t), entries(8000).side(t), Target{}); d.Verdict != Runtime || d.Chunks != 8 {
		t.Errorf("8,000 operations give %s in %d batches", d.Verdict, d.Chunks)
	}
	if d := Decide(entries(0).side(t), entries(8001).side(t), Target{}); d.Verdict != Reload || len(d.Ops) > 0 {
		t.Errorf("8,001 operations give %s", d.Verdict)
	}
	var many testSide
	for i := range 140 {
		many.Sections = append(many.Sections, map[string]any{"name": fmt.Sprint("b", i), "shape": "dynamic"})
	}
	d := Decide(many.side(t), testSide{}.side(t), Target{})
	if len(d.Reasons) != 32 || d.OmittedReasons != 8 || !strings.Contains(d.Reasons[0], "b100 is removed, and 100 others") {
		t.Errorf("got %q and %d more", d.Reasons, d.OmittedReasons)
	}
}
