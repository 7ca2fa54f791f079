package render

import (
	"strings"
	"testing"

	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render/plan"
)

// componentOf makes a spec whose main template is on line 1, the keys of the component c on line 5, and its body on line 7.
func componentOf(main, keys, body string) string {
	return "haproxyConfig: {template: '" + main + "'}\ntemplateSnippets:\n  c:\n    requires: [widgets]\n    incremental: {" + keys + "}\n" +
		"    template: |-\n      " + strings.ReplaceAll(body, "\n", "\n      ") + "\n"
}

// firstProblem goes through every stage until one has something to say.
func firstProblem(t *testing.T, spec string) string {
	t.Helper()
	_, problems := config.Load([]manifest.Source{{Name: "watches", Text: watches}, {Name: "spec", Text: spec}}, config.Options{})
	if problems == nil {
		program, stores, found := compile(t, spec)
		if problems = found; program != nil {
			problems = program.Render(Input{Stores: stores}).Diagnostics
		}
	}
	if problems == nil {
		return "no problem"
	}
	return problems[0].String()
}

func TestFaultsOfComponentsAreReportedAtTheirPlace(t *testing.T) {
	const mount, source = `{{ render "c" }}`, "source: widgets"
	const publishing, planning = source + ", effects: [publishValue]", source + ", effects: [backendPlan]"
	const projection = "mode: resourceProjection, effects: [publishValue], bindingsTemplate: "
	const backend = `planRegistry.Backend(map[string]any{"name": "b"}, "backend b")`
	const other = "  d: {requires: [%], template: '{# #}', incremental: {source: %, effects: [publishValue], root: r}}"
	for _, test := range []struct{ spec, want string }{
		{componentOf(mount, source+", effects: [recordEvent, recordEvent]", "x"), `5:59: templateSnippets.c.incremental.effects lists "recordEvent" twice`},
		{componentOf(mount, source+", whenAnyPathExists: []", "x"), "5:55: templateSnippets.c.incremental.whenAnyPathExists is an empty list"},
		{componentOf(mount, source+", whenAnyPathExists: [a.]", "x"), "5:56: templateSnippets.c.incremental.whenAnyPathExists has the malformed path `a.`"},
		{componentOf(mount, source+", consumes: [c]", "x"), `5:47: the component "c" consumes its own group`},
		{componentOf(mount, source+", mode: resourceProjection", "x"), "5:19: templateSnippets.c.incremental is a resourceProjection, which takes"},
		{componentOf(mount, source+", root: r, consumes: [d]", "x") + strings.ReplaceAll(other, "%", "keys"), `5:42: the component "c" shares the root "r"`},
		{componentOf(mount, source+", consumes: [d]", "x") + strings.ReplaceAll(other, "%", "old"), `5:47: the component "c" consumes the group "d", which is removed`},

		{componentOf(mount, source, `{% renderMode := "x" %}`), "7:10: renderMode is reserved"},
		{componentOf(mount, source, `{% renderMode = "x" %}`), "7:10: renderMode is reserved"},
		{componentOf(mount, source, `{{ widgets }}`), "7:10: undefined: widgets; it is not available in a component's body"},
		{componentOf(mount, source, `{{ render "c" }}`), `7:17: "c" is a component, which only a root can render`},
		{componentOf(mount, source, "{% macro M() %}{% end %}\n{{ go M() }}"), "8:10: go is not allowed in a component's body"},
		{componentOf(`{% import "c" %}`, source, "x"), `1:38: "c" can only be rendered`},

		{componentOf(mount, publishing, "{{ shared.Publish(\"c\", \"k\", 1) }}\noops"), `8:7: an instance that calls shared.Publish must write nothing, but this one writes "oops"`},
		{componentOf(mount, publishing, `{{ shared.Publish("c", "k", func() {}) }}`), "7:10: shared.Publish: a func() cannot be published"},
		{componentOf(mount, publishing, `{% m := map[string]any{} %}{% m["m"] = m %}{{ shared.Publish("c", "k", m) }}`), "7:53: shared.Publish: the value contains itself"},
		{componentOf(mount, source, `{% resources.widgets.List()[0] = nil %}`), "read-only"},
		{componentOf(mount, source, `{%% for {} %%}`), `7:11: the step limit of 50006000 was reached: is there an endless loop? (in the component "c", for widgets ns/a)`},
		{componentOf(mount, source, `{{ transitionTime(nil, "a", "b") }}`), `7:10: transitionTime needs the effect statusPatch`},
		{componentOf(mount, `bindingsTemplate: '{% extraContext["a"] = 1 %}{}'`, "x"), "read-only"},
		{componentOf(mount, `bindingsTemplate: '{"widget": {}}'`, "x"), `5:38: the bindingsTemplate of "c" binds "widget", which is not a watch; did you mean "widgets"?`},
		{componentOf(mount, projection+`'{"widgets": {"keys": ["ns"], "cell": "c", "key": "k", "rank": ""}}'`, "x"), `5:89: the prop "rank" of a projection`},
		{componentOf("x", source, "x"), `5:5: warning: no root renders the group "c"`},

		{componentOf(mount, planning, "\n# {{ "+backend+" }}"), `8:7: a token of planRegistry must stand whole on a line of its own, but the line is "# # @haptic:NONCE:offer:0@"`},
		{componentOf(mount+mount, planning, "{{ "+backend+" }}"), `7:10: the backend "b" is placed twice`},
		{componentOf(`{% _ = render "c" %}`, planning, "{{ "+backend+" }}"), `7:10: the backend "b" is registered, but its token is not in haproxy.cfg (in the component "c", for widgets ns/a)`},
		{componentOf(mount, planning, `{{ planRegistry.Backend(map[string]any{"name": "b", "profile": "p"}, "") }}`), `7:10: the backend "b" names the profile "p"`},
		{mainOf("x") + "maps: {m: {template: '{{ " + backend + " }}'}}", `the backend "b" comes too late`},
	} {
		if got := firstProblem(t, test.spec); !strings.Contains(got, test.want) {
			t.Errorf("%s\n got %s\nwant %s", test.spec, got, test.want)
		}
	}
}

func TestThePlanCutsTheFileIntoSections(t *testing.T) {
	result := renderSpec(t, componentOf(`global{{ "\n" }}{{ render "c" }}# end{% _ = planRegistry.SensitiveMap("maps/m") %}`, "source: widgets, effects: [backendPlan]",
		`{{ planRegistry.Backend(map[string]any{"name": item.metadata.name}, "backend " + tostring(item.metadata.name)) }}`)+
		"maps: {m: {template: x, ordered: false}}", Input{Want: protocol.Want{Origins: true}})
	var got []string
	for _, section := range result.Plan.Sections {
		got = append(got, section.Name+"="+section.Text)
	}
	if want := "core#0=global\n|a=backend a\n|b=backend b\n|core#1=# end\n"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if file := result.Plan.Files["maps/m"]; file != (plan.File{Kind: plan.MapFile, Sensitive: true}) {
		t.Errorf("the map is %+v", file)
	}
	if site := result.Origins.Sites[result.Origins.Lines[protocol.MainFile][2]]; site.Line != 7 || site.Instance.Name != "b" {
		t.Errorf("the second backend comes from %+v", site)
	}
}

func TestAnAdmissionKeepsNothingAndRunsOnlyItsSubject(t *testing.T) {
	program, stores, _ := compile(t, componentOf(`{{ render "c" }}`, "source: widgets", "{{ renderMode }};"))
	first := program.Render(Input{Stores: stores})
	admitted := program.Render(Input{Stores: stores, Kept: first.Kept, Admission: &Subject{Namespace: "ns", Name: "b", Stores: []string{"widgets"}}})
	if got := admitted.Files[protocol.MainFile]; got != "reconcile;admission;\n" || admitted.Instances.Ran != 1 || admitted.Kept != nil {
		t.Errorf("got %q, after %v", got, admitted.Instances)
	}
}
