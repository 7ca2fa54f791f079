package workload

import (
	_ "embed" // for the library
	"fmt"
	"strings"
)

var (
	//go:embed library/common.yaml
	common string
	//go:embed library/loops.yaml
	loops string
	//go:embed library/components.yaml
	components string
)

// LibraryOfLoops is a config of the weight of a full set of libraries: about 7,000 steps for each Ingress, most of
// them spent on looking for annotations that it does not have. It needs no schemas.
func LibraryOfLoops() string { return library(loops) }

// LibraryOfComponents does the same work in components, and gives the same bytes.
func LibraryOfComponents() string { return library(components) }

// How many annotations the library supports in the frontend, and in a backend.
const (
	rules      = 30
	directives = 61
)

// feature is a snippet that acts on one annotation. It is given its name, the annotation, and what to do with the value.
const feature = `  %s:
    template: |
      {%%- var namespace = ing | dig("metadata", "namespace") | fallback("") | tostring() %%}
      {%%- var name = ing | dig("metadata", "name") | fallback("") | tostring() %%}
      {%%- var setting = ing | dig("metadata", "annotations", %q) | fallback("") | tostring() %%}
      {%%- if setting != "" %%}
          # set by {{ namespace }}/{{ name }}
          %s
      {%%- end -%%}
`

func library(driver string) string {
	var text strings.Builder
	text.WriteString(common)
	fmt.Fprintf(&text, feature, "directive-balance", BalanceAnnotation, "balance {{ setting }}{{ \"\\n\" }}")
	for i := range directives - 1 {
		action := `{% options["flags"] = append(toSlice(options["flags"]), setting) %}`
		fmt.Fprintf(&text, feature, fmt.Sprint("directive-", i), fmt.Sprint("example.com/server-option-", i), action)
	}
	for i := range rules {
		action := fmt.Sprintf(`http-request set-header X-Rule-%d {{ setting }}{{ "\n" }}`, i)
		fmt.Fprintf(&text, feature, fmt.Sprint("rule-", i), fmt.Sprint("example.com/header-", i), action)
	}
	return text.String() + "---\n" + driver
}
