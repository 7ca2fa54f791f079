package main

import (
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"sigs.k8s.io/yaml"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/protocol"
)

// conformanceCase is described in testdata/conformance/README.md.
type conformanceCase struct {
	Name, Basis string

	Template, Config, Form, Resources, Scenario *string
	Verb                                        string
	Snippets, Values, Inputs                    map[string]string
	ExtraContext, Spec                          map[string]any
	Schemas                                     any
	Encoding                                    string
	Flags                                       []string

	Want                                   *string
	Contains, NotContains, Mentions, Warns []string
	Files                                  map[string]string
	Error                                  diag.Class
	HAProxyValid                           *bool
	Line, Column                           int
	At                                     string
	Result                                 map[string]any
	Absent                                 []string
	Requests                               []map[string]any
	Objects                                []struct {
		Kind, Name string
		Fields     map[string]any
		Absent     []string
	}
}

// inRepository returns the absolute path of a file of the repository.
func inRepository(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../..", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestConformance(t *testing.T) {
	dir, bundled := os.DirFS(inRepository(t, "testdata/conformance")), inRepository(t, "schemas")
	count := 0
	err := fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, err error) error {
		group, isCases := strings.CutSuffix(name, ".yaml")
		if err != nil || !isCases {
			return err
		}
		text, err := fs.ReadFile(dir, name)
		if err != nil {
			return err
		}
		var cases []conformanceCase
		err = yaml.UnmarshalStrict(text, &cases)
		count += len(cases)
		for _, c := range cases {
			t.Run(group+"/"+c.Name, func(t *testing.T) { c.check(t, haplab(t, "", c.prepare(t, bundled)...)) })
		}
		return err
	})
	if err != nil || count == 0 {
		t.Fatalf("read %d cases: %v", count, err)
	}
}

func (c *conformanceCase) configText(t *testing.T) string {
	if c.Config != nil {
		return *c.Config
	}
	if c.Form != nil {
		return *c.Form
	}
	if c.Spec == nil {
		c.Spec = map[string]any{}
	}
	section := func(key string) map[string]any {
		if c.Spec[key] == nil {
			c.Spec[key] = map[string]any{}
		}
		return c.Spec[key].(map[string]any)
	}
	section("haproxyConfig")["template"] = c.Template
	for name, text := range c.Snippets {
		section("templateSnippets")[name] = map[string]any{"template": text}
	}
	if c.ExtraContext != nil {
		section("templatingSettings")["extraContext"] = c.ExtraContext
	}
	text, err := json.MarshalIndent(c.Spec, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// prepare writes the case's files and returns its command line.
func (c *conformanceCase) prepare(t *testing.T, bundled string) []string {
	files := map[string]string{"config.yaml": c.configText(t)}
	args := []string{"render", "-o", "json", "-f", "config.yaml"}
	if c.Resources != nil {
		files["resources.yaml"], args = *c.Resources, append(args, "-r", "resources.yaml")
	}
	if c.Scenario != nil {
		files["scenario.yaml"], args = *c.Scenario, append(args, "--scenario", "scenario.yaml")
		args[0] = "simulate"
	}
	if c.Requests != nil {
		files["requests.yaml"], args = c.requestsText(), append(args, "--requests", "requests.yaml")
		args[0] = "route"
	}
	if c.Form != nil {
		args[0] = "reconcile"
	}
	if c.Verb != "" {
		args[0] = c.Verb
	}
	maps.Copy(files, c.Inputs)
	for key, value := range c.Values {
		args = append(args, "--set", key+"="+value)
	}
	switch schemas := c.Schemas.(type) {
	case string:
		args = append(args, "--schema-dir", bundled)
	case map[string]any:
		args = append(args, "--schema-dir", "schemas")
		for name, text := range schemas {
			files["schemas/"+name] = text.(string)
		}
	}
	if c.Encoding == "utf-16" {
		for name, text := range files {
			encoded, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
			files[name] = string(encoded)
		}
	}
	inFolder(t, files)
	return append(args, c.Flags...)
}

func (c *conformanceCase) check(t *testing.T, got outcome) {
	var result protocol.Outcome
	var whole any
	for _, into := range []any{&result, &whole} {
		if err := json.Unmarshal([]byte(got.stdout), into); err != nil {
			t.Fatalf("%v: %+v", err, got)
		}
	}
	if c.Error != "" {
		c.checkError(t, got.status, result.Diagnostics)
		return
	}
	if got.status != exitOK {
		t.Fatalf("status %d: %v", got.status, result.Diagnostics)
	}
	main := result.Files[protocol.MainFile]
	if c.Want != nil && strings.TrimRight(main, "\n") != strings.TrimRight(*c.Want, "\n") {
		t.Errorf("got %q, want %q", main, *c.Want)
	}
	mustHold(t, main, c.Contains...)
	for _, word := range c.NotContains {
		if strings.Contains(main, word) {
			t.Errorf("%q is in %q", word, main)
		}
	}
	for name, want := range c.Files {
		if text, ok := result.Files[name]; !ok || text != want {
			t.Errorf("%s is %q, want %q", name, text, want)
		}
	}
	if c.HAProxyValid != nil && result.Diagnostics.HasErrors() == *c.HAProxyValid {
		t.Errorf("want haproxyValid %t, got %v", *c.HAProxyValid, result.Diagnostics)
	}
	notes := slices.DeleteFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error || d.Class == diag.HAProxy })
	mustHold(t, messages(notes), c.Warns...)
	checkPointers(t, whole, c.Result, c.Absent)
	c.checkRoutes(t, whole)
	found, _ := at(whole, "/objects")
	objects, _ := found.([]any)
	for _, want := range c.Objects {
		i := slices.IndexFunc(objects, func(object any) bool {
			kind, _ := at(object, "/kind")
			name, _ := at(object, "/metadata/name")
			return kind == want.Kind && name == want.Name
		})
		if i < 0 {
			t.Fatalf("there is no %s %s", want.Kind, want.Name)
		}
		checkPointers(t, objects[i], want.Fields, want.Absent)
	}
}

func (c *conformanceCase) checkError(t *testing.T, status int, all diag.List) {
	errs := slices.DeleteFunc(slices.Clone(all), func(d diag.Diagnostic) bool { return d.Severity != diag.Error || d.Class != c.Error })
	if status != exitFailed || len(errs) == 0 {
		t.Fatalf("want status 1 and a %s error, got %d and %v", c.Error, status, all)
	}
	if text := messages(errs); strings.Contains(text, "internal error") {
		t.Errorf("the error is a crash: %s", text)
	}
	mustHold(t, messages(errs), c.Mentions...)
	if (c.Line != 0 && errs[0].Line != c.Line) || (c.Column != 0 && errs[0].Column != c.Column) {
		t.Errorf("the error is at %s, want line %d, column %d", errs[0].Place, c.Line, c.Column)
	}
	if got := textAt(errs[0].Place); !strings.HasPrefix(got, c.At) {
		t.Errorf("the error is at %.40q, want %q", got, c.At)
	}
}

// unescaped gives a template back as the case has it, from the JSON that it was written into.
var unescaped = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\t`, "\t", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// textAt returns the input from a place to the end of its line.
func textAt(place diag.Place) string {
	data, _ := os.ReadFile(place.File)
	text := texts.Decode(string(data))
	line, _, _ := strings.Cut(text[texts.IndexSaved(text).Offset(place.Line, place.Column):], "\n")
	if strings.HasPrefix(text, "{\n") {
		return unescaped.Replace(line)
	}
	return line
}

func messages(list diag.List) string {
	var text strings.Builder
	for _, d := range list {
		text.WriteString(d.Message + "\n")
	}
	return text.String()
}

// mustHold fails the test for each word that text lacks.
func mustHold(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %q", word, text)
		}
	}
}

func checkPointers(t *testing.T, value any, fields map[string]any, absent []string) {
	for pointer, want := range fields {
		if got, ok := at(value, pointer); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %#v, want %#v", pointer, got, want)
		}
	}
	for _, pointer := range absent {
		if got, ok := at(value, pointer); ok {
			t.Errorf("%s is %#v, want it absent", pointer, got)
		}
	}
}

// at follows a JSON pointer.
func at(value any, pointer string) (any, bool) {
	for _, step := range strings.Split(pointer, "/")[1:] {
		found := false
		switch container := value.(type) {
		case map[string]any:
			value, found = container[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(container) {
				value, found = container[i], true
			}
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}
