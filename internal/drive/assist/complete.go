package assist

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"haplab/internal/template/check"
	"haplab/internal/template/syntax"
)

var kinds = [...]string{
	check.Variable: "variable", check.Constant: "constant", check.TypeName: "type", check.Macro: "function",
	check.Function: "function", check.Builtin: "function", check.Prefix: "namespace", check.Field: "property", check.Method: "method",
}

// unsupported lists the reserved words that begin nothing that can be written here.
var unsupported = []string{"chan", "goto", "package", "select"}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (q *question) complete() *Assistance {
	if q.literal != nil {
		return q.offer(q.literal.From+1, q.stringOptions())
	}
	from := len(strings.TrimRightFunc(q.text[:q.offset], isNameRune))
	word, probe := q.text[from:q.offset], q.probe
	declaring := probe.Symbol != nil && probe.Symbol.Pos.File == probe.File && probe.Symbol.Pos.Start == probe.Name.From
	switch {
	case declaring && !probe.Selector, word != "" && unicode.IsDigit(rune(word[0])):
		return &Assistance{}
	case probe.Selector:
		options := symbolOptions(probe.Members, q)
		if len(options) == 0 && probe.Base != nil {
			options = slices.DeleteFunc(q.contentOf(probe.Base).options(), func(o Option) bool {
				return !isWord(o.Label) || syntax.IsKeyword(o.Label)
			})
		}
		return q.offer(from, options)
	case strings.HasSuffix(q.text[:from], "."):
		return &Assistance{}
	}
	options := symbolOptions(probe.Scope, q)
	if strings.HasSuffix(strings.TrimRightFunc(q.text[:from], unicode.IsSpace), " |") {
		return q.offer(from, slices.DeleteFunc(options, func(o Option) bool { return o.Kind != "function" && !strings.HasPrefix(o.Detail, "func(") }))
	}
	for _, keyword := range syntax.Keywords() {
		if !slices.Contains(unsupported, keyword) {
			options = append(options, Option{Label: keyword, Kind: "keyword"})
		}
	}
	return q.offer(from, options)
}

func symbolOptions(symbols []*check.Symbol, q *question) []Option {
	store := q.base()
	options := make([]Option, len(symbols))
	for i, sym := range symbols {
		options[i] = Option{Label: sym.Name, Kind: kinds[sym.Kind], Detail: detail(sym, store), Doc: documentation(sym.Doc)}
	}
	return options
}

// stringOptions lists what the string at the cursor may name.
func (q *question) stringOptions() []Option {
	if q.namesSnippet() {
		names := slices.Sorted(maps.Keys(q.templates.Sources))
		return itemTexts(slices.DeleteFunc(names, func(name string) bool {
			return name == q.probe.File || slices.Contains(q.templates.Roots, name)
		})...)
	}
	if call := q.probe.Call; call != nil && call.Active == 0 && (call.Callee.Name == "resource" || call.Callee.Name == "deriveResource") {
		return q.workspace.watchOptions()
	}
	switch q.groupArgument() {
	case 0:
		return q.workspace.groupOptions()
	case 1:
		return q.workspace.cellOptions(q.probe.Call.Args[0])
	}
	if index, ok := q.owner.(*syntax.Index); ok && isName(index.X, "resources") {
		return q.workspace.watchOptions()
	}
	return q.container().options()
}

func isName(e syntax.Expr, name string) bool {
	id, ok := e.(*syntax.Ident)
	return ok && id.Name == name
}
