package keywords

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed forms.txt
var formsText string

// Form is a shape that one word must have.
type Form struct {
	// Noun says what is expected.
	Noun     string
	compiled func() *regexp.Regexp
}

// Fits reports whether a word has the form.
func (f *Form) Fits(text string) bool { return f.compiled().MatchString(text) }

// Forms gives the forms by name. Each is compiled when it is first used.
var Forms = sync.OnceValue(func() map[string]*Form {
	forms := map[string]*Form{}
	for _, line := range entries(formsText) {
		name, rest, _ := strings.Cut(line, " ")
		expression, noun, _ := strings.Cut(rest, " ")
		forms[name] = &Form{noun, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(?:" + expression + ")$") })}
	}
	return forms
})
