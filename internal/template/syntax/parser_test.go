package syntax

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// sketch prints a tree as nested lists, leaving out positions and all that is zero.
func sketch(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return sketch(v.Elem())
	case reflect.Slice:
		parts := make([]string, v.Len())
		for i := range parts {
			parts[i] = sketch(v.Index(i))
		}
		return strings.Join(parts, ",")
	}
	switch n := v.Interface().(type) {
	case Token:
		return n.String()
	case Ident:
		return n.Name
	case Text:
		return fmt.Sprintf("%q", n.Text)
	case Literal:
		switch n.Kind {
		case Rune:
			return fmt.Sprintf("%q", n.Rune)
		case String:
			return "`" + n.Value + "`"
		}
		return n.Value
	case Block:
		return "{" + sketch(v.FieldByName("Stmts")) + "}"
	}
	parts := []string{strings.TrimSuffix(v.Type().Name(), "Stmt")}
	for field, value := range v.Fields() {
		switch {
		case field.Anonymous || value.IsZero() || value.Kind() == reflect.Int:
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		default:
			parts = append(parts, sketch(value))
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}

var trees = []struct{ src, want string }{
	{`{{ a + b * -c == d or not e }}`, `(Show (Binary (Binary (Binary a + (Binary b * (Unary - c))) == d) or (Unary not e)))`},
	{`{{ a not contains 'x' }}`, `(Show (Binary a not contains 'x'))`},
	{`{{ a + 1 | f(2) | x.g() }}`, `(Show (Pipe (Pipe (Binary a + 1) (Call f 2)) (Call (Selector x g))))`},
	{`{{ map(xs, x => x | f(), y...) }}`, `(Show (Call map xs,(Lambda x (Pipe x (Call f))),y Spread))`},
	{`{{ a[1][:2][1:2:3].(*r.T) }}`, `(Show (TypeAssert (Slice (Slice (Index a 1) 2) 1 2 3) (Unary * (Selector r T))))`},
	{`{{ map[K][]int{{1}: {2}}}}`, `(Show (CompositeLit (MapType K (SliceType int)) (KeyValue (CompositeLit 1) (CompositeLit 2))))`},
	{"{{ f(0x1F, 1_0.5e-3, .5, 0x1p+2, \"\\t}}\", `\\`) }}", "(Show (Call f 0x1F,1_0.5e-3,.5,0x1p+2,`\t}}`,`\\`))"},
	{`{{ render "a" default b | f() }}`, "(Show (DefaultExpr (RenderExpr `a`) (Pipe b (Call f))))"},
	{`{{ go render_glob "a*" inherit_context }}`, "(Show (GoExpr (RenderExpr Glob `a*` Inherit)))"},
	{`{% if x := (T{}); x %}a{% else if y %}b{% else %}c{% end if %}`, `(If (IfClause (Assign x := (Paren (CompositeLit T))) x {"a"}),(IfClause y {"b"}) {"c"})`},
	{`{%% if x { n |= 1 } else if y {} else { n-- } %%}`, `(If (IfClause x {(Assign n | 1)}),(IfClause y {}) {(IncDec n --)})`},
	{`{% l: for i := 0; i < 2; i++ %}{% continue l %}{% end %}`, `(Labeled l (For (Assign i := 0) (Binary i < 2) (IncDec i ++) {(Branch continue l)}))`},
	{`{% for i, p := range r[*].p %}a{% else %}b{% end %}`, `(Range i p Define (Selector (Wildcard r) p) {"a"} {"b"})`},
	{`{%% for v in xs {}; for range xs {}; for c {}; for {} %%}`, `(Range v Define In xs {}),(Range xs {}),(For c {}),(For {})`},
	{"{% switch x %} {% case 1, 2 %}a{% fallthrough %} {% default %}b{% end %}", `(Switch x (CaseClause 1,2 {"a",(Branch fallthrough)}),(CaseClause {"b"}))`},
	{`{%% switch v := x.(type) { case []any, nil: show v; default: } %%}`, `(TypeSwitch v x (CaseClause (SliceType any),nil {(Show v)}),(CaseClause {}))`},
	{"{%% const (\n a = iota\n b\n)\n type (\n P = *int\n Q [2]P\n) %%}", `(ValueDecl Const (ValueSpec a iota),(ValueSpec b)),(TypeDecl P Alias (Unary * int)),(TypeDecl Q (ArrayType 2 P))`},
	{"{% var s struct { A, B int `t`; *E; r.T } %}", "(ValueDecl (ValueSpec s (StructType (Field A,B int `t`),(Field (Unary * E)),(Field (Selector r T)))))"},
	{`{% f := func(int, ...any) (n int) { defer g(); return 1 } %}`, `(Assign f := (FuncLit (FuncType (Field int),(Field any) Variadic (Field n int)) {(Defer (Call g)),(Return 1)}))`},
	{`{% macro M(a, b string) string %}x{% end macro %}`, `(MacroDecl M (FuncType (Field a,b string) (Field string) Macro) {"x"})`},
	{`{% import "a" for A, B %}{% import p "b" %}`, "(ImportDecl `a` A,B),(ImportDecl p `b`)"},
	{`{% extends "l" %}{% Main %}a`, "(ExtendsDecl `l`),(MacroDecl Main (FuncType Macro) {\"a\"})"},
	{`{% show itea(1); using macro(n int) %}a{% end using %}`, `(Using (Show (Call itea 1)) (FuncType (Field n int) Macro) {"a"})`},
	{`{% raw x %}{{ a }}{% end %}{% end raw x %}b`, `"{{ a }}{% end %}","b"`},
}

func TestParse(t *testing.T) {
	for _, test := range trees {
		file, errs := Parse(test.src)
		if got := sketch(reflect.ValueOf(file.Stmts)); got != test.want || errs != nil {
			t.Errorf("%s\n got %s %v\nwant %s", test.src, got, errs, test.want)
		}
	}
}

var halfTyped = []struct{ src, want string }{
	{`{{ x. }}`, `(Show (Selector x ))`},
	{"{{ x.\nb {{ y }}", `(Show (Selector x )),"\nb ",(Show y)`},
	{`{{ f(a, `, `(Show (Call f a Unclosed))`},
	{`{{ dig(x, "sp }}b`, "(Show (Call dig x,`sp` Unclosed)),\"b\""},
	{`{{ x | to }}`, `(Show (Pipe x (Call to Unclosed)))`},
	{`{% for _, v := range x. %}{{ v }}`, `(Range _ v Define (Selector x ) {(Show v)})`},
	{"{%% a := \n if b { c. } \n d := 1 %%}", `(Assign a := (BadExpr)),(Assign d := 1)`},
	{`{% if a %}{% for b %}{% end if %}c`, `(If (IfClause a {(For b {})})),"c"`},
	{`{% if a %}{% elif b %}{% endif %}`, `(If (IfClause a {}),(IfClause b {}))`},
}

func TestRecovery(t *testing.T) {
	for _, test := range halfTyped {
		file, errs := Parse(test.src)
		if got := sketch(reflect.ValueOf(file.Stmts)); got != test.want || errs == nil {
			t.Errorf("%s\n got %s %v\nwant %s", test.src, got, errs, test.want)
		}
	}
}

// In each source, » marks the places of the errors, and want holds a part of each message.
var mistakes = []struct{ src, want string }{
	{`a »#}`, "no comment is open"},
	{`{% if a %}»{# {# #}{% end %}`, "comments nest"},
	{"»{{ a\n{{ b }}", "no closing }}"},
	{`»{% a := 1 // c %}`, "// comment"},
	{`{{ a »%}{% b() »}}`, "closes with }}|closes with %}"},
	{"{{ a»\n}}", "cannot end before }}"},
	{`»{{ }}»{% %}`, "needs an expression|needs a statement"},
	{`{% a := 1»; b := 2 %}`, "one statement"},
	{`{{ a + »}} {{ f(a »b) }}`, "expected an expression|expected , or )"},
	{"{%%\n a := »)\n b := 1\n c := 2 »3\n%%}", "expected an expression|end of the statement"},
	{"{% a := []int{\n1»\n} %}", "missing , or }"},
	{`{{ »"a }}`, `no closing "`},
	{`{{ "a»\d" }}`, `invalid escape \d`},
	{`{{ »'ab' }}{{ »09 }}{{ »1__0 }}{{ »1e99999 }}`, "double quotes|octal|invalid number|too large"},
	{`{{ a.»type }}`, `["type"]`},
	{`{% »end := 1 %}{% var »in = 1 %}`, "reserved|reserved"},
	{`{{ a | »f }}{{ a | »f() + 1 }}`, "write f()|binds looser"},
	{`{{ a.b »default 1 }}`, "fallback"},
	{`{{ »2i }}{% var c »chan int %}{{ »<-c }}{% »goto l %}{% »select %}{% end %}`, "complex|channels|channels|goto|select"},
	{`{% »if a %}{% »for %}`, "if has no|for has no"},
	{`{% if a %}{% end »for %}{% »end %}{% »else %}`, "here is if|no block|unexpected else"},
	{`{% if a »= 1 %}{% end %}{% if a »{ %}{% end %}`, "==|no braces"},
	{`{% switch a %} »x »{# c #}{% default %}{% »default %}{% end %}`, "text cannot|comment cannot|default already"},
	{`{% macro M() »int %}{% end %}{% macro N(»a, b ...int) %}{% end %}`, "result is string|last parameter"},
	{`{% macro M(a int, »b) %}{% end %}`, "b needs a type"},
	{`{%% »macro M %%}{% »go f() %}`, "tag of its own|not a statement"},
	{`{% »raw %}a{%- end %}`, "no {% end raw %}"},
	{`{{ ».Values.a }}{{ »if a }}{{ a»?.b }}`, "Helm|statements go in|optional chaining"},
	{`{% »set a = 1 %}{% »include "b" %}{{ »[1, 2] }}`, "write var|render|[]any{1, 2}"},
	{`{{ a | »default("b") }}{{ f(»{"a": 1}) }}{{ a »not in b }}`, "fallback|map[string]any|not contains"},
}

func TestErrors(t *testing.T) {
	for _, test := range mistakes {
		var places []int
		src := test.src
		for at := strings.Index(src, "»"); at >= 0; at = strings.Index(src, "»") {
			places, src = append(places, at), strings.Replace(src, "»", "", 1)
		}
		_, errs := Parse(src)
		if !slices.EqualFunc(errs, places, func(e Error, at int) bool { return e.From == at }) {
			t.Errorf("%s: got %#v, want errors at %v", src, errs, places)
			continue
		}
		for i, part := range strings.Split(test.want, "|") {
			if !strings.Contains(errs[i].Message, part) {
				t.Errorf("%s: %q lacks %q", src, errs[i].Message, part)
			}
		}
	}
}

func TestWhitespace(t *testing.T) {
	// want is the texts that remain, joined by a bar.
	for _, test := range []struct{ src, want string }{
		{"a\n  {% if c %}\nb\n{% end %}\nc", "a\n|b\n|c"},
		{"a\r\n {% n++ %} \r\nb", "a\r\n|b"},
		{"a\n  {% var n = 1 %}\nb", "a\n  |\nb"},
		{"a\n  {% var f = func() { n++ } %}\nb", "a\n|b"},
		{"a\n  {% if c %}{% end %}\nb", "a\n  |\nb"},
		{"a\n  {%- if c %}\nb\n  {%- end %}\nc", "a|\nb|\nc"},
		{"{%- if c %}\nb{% end %}", "b"},
		{"a\n  {% if c -%}\n b{% end %}", "a\n  |b"},
		{"a\n  {{ go render \"p\" }}\nb", "a\n|b"},
		{"a\n  {{ render_glob \"p\" }}\nb", "a\n  |\nb"},
		{"a\n  {# one\n two #}\n  b", "a\n|  b"},
		{"a {% n++ %}{{- v }} b {# c #}{{- v }}", "a| b "},
		{"{% if c -%}{{ v }} x{% end %}", "x"},
		{"a {{-3}} b", "a | b"},
		{"{%% show 1 -%%} a{%% show 1; -%%} b", " a|b"},
		{"{% switch -%} {% case c %} a{% end %}", "a"},
		{"{% if c %}\nx\n  {% end %}", "x\n  "},
		{"{% raw %}\n {{ a }}\n{% end %}\nb", " {{ a }}\n|b"},
		{"#!shebang\na", "a"},
	} {
		file, errs := Parse(test.src)
		var texts []string
		Inspect(file, func(n Node) bool {
			if text, ok := n.(*Text); ok {
				texts = append(texts, text.Text)
			}
			return true
		})
		if got := strings.Join(texts, "|"); got != test.want || errs != nil {
			t.Errorf("%q: got %q %v, want %q", test.src, got, errs, test.want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		before, open, middle, close, after string
		fits                               int
	}{
		{"", "{% if a %}", "{{ f(x) }}", "{% end %}", "", MaxNesting},
		{"", "{% switch %}{% default %}", "", "{% end %}", "", MaxNesting},
		{"{{ ", "(", "1", ")", " }}", MaxNesting},
		{"{{ ", "!", "a", "", " }}", MaxNesting},
		{"{{ ", "x => ", "a", "", " }}", MaxNesting},
		{"{{ ", "x default ", "a", "", " }}", MaxNesting},
		{"{{ T", "{", "", "}", " }}", MaxNesting},
		{"{% var x ", "[]", "int", "", " %}", MaxNesting},
		{"{%% ", "if a {", "", "}", " %%}", MaxNesting},
		{"{{ ", "a + ", "a", "", " }}", MaxHeight - 2},
		{"{{ ", "", "a", ".b", " }}", MaxHeight - 2},
	} {
		for _, n := range []int{test.fits, test.fits + 2, 5000} {
			_, errs := Parse(test.before + strings.Repeat(test.open, n) + test.middle + strings.Repeat(test.close, n) + test.after)
			if refused := len(errs) == 1 && strings.Contains(errs[0].Message, "too deep"); refused != (n > test.fits) || !refused && errs != nil {
				t.Errorf("%d times %q%q: %v", n, test.open, test.close, errs)
			}
		}
	}
	if _, errs := Parse("{% if a %}" + strings.Repeat("{% else if a %}", 5000) + "{% end %}"); errs != nil {
		t.Errorf("a long else-if chain: %v", errs)
	}
	if _, errs := Parse(strings.Repeat("{{ ", 1000)); len(errs) != maxErrors+1 {
		t.Errorf("got %d errors, want them to stop after %d", len(errs), maxErrors)
	}
	if _, errs := Parse(strings.Repeat("{{ ", 50) + strings.Repeat(" ", maxOverrun/2)); len(errs) > 3 {
		t.Errorf("got %d errors, want the search for closers to stop sooner", len(errs))
	}
	if _, errs := Parse(strings.Repeat("{##}", MaxTokens+2)); len(errs) != 1 || !strings.Contains(errs[0].Message, "too large") {
		t.Errorf("too many tokens: %v", errs)
	}
}

func TestParseSignature(t *testing.T) {
	signature, errs := ParseSignature("(s, sep string, rest ...any) ([]string, error)")
	want := "(FuncType (Field s,sep string),(Field rest any) Variadic (Field (SliceType string)),(Field error))"
	if got := sketch(reflect.ValueOf(signature)); got != want || errs != nil {
		t.Errorf("got %s %v, want %s", got, errs, want)
	}
	if _, errs := ParseSignature("(a int) int int"); len(errs) != 1 {
		t.Errorf("got %v, want one error", errs)
	}
}

func TestKeywords(t *testing.T) {
	if words := Keywords(); !slices.IsSorted(words) || len(words) != 25+14 {
		t.Errorf("lookup needs Go's keywords and ours in order, got %v", words)
	}
}

// FuzzParse checks that any text gives a tree without nil children, in which each node lies within its parent.
func FuzzParse(f *testing.F) {
	for _, test := range slices.Concat(trees, halfTyped, mistakes) {
		f.Add(strings.ReplaceAll(test.src, "»", ""))
	}
	f.Fuzz(func(t *testing.T, src string) {
		file, errs := Parse(src)
		for _, e := range errs {
			if e.From < 0 || e.From > e.To || e.To > len(src) {
				t.Errorf("error %#v lies outside the text", e)
			}
		}
		Inspect(file, func(parent Node) bool {
			if text, ok := parent.(*Text); ok && (text.Text == "" || text.Text != src[text.From:text.To]) {
				t.Errorf("text %q is not what its span holds", text.Text)
			}
			if _, bad := parent.(*BadExpr); bad && errs == nil {
				t.Error("a bad expression without an error")
			}
			Children(parent, func(child Node) {
				if child.Pos() < parent.Pos() || child.Pos() > child.End() || child.End() > parent.End() {
					t.Errorf("%T%v lies outside %T%v", child, spanOf(child), parent, spanOf(parent))
				}
			})
			return true
		})
		ParseSignature(src)
	})
}
