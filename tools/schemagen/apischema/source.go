package apischema

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// source gives the comments of the API's Go types, which hold what reflection cannot tell.
// It maps a package path to the comments in it, by "Type" and "Type.Field".
type source map[string]map[string]comment

// comment is the lines of a doc comment.
type comment []string

// of returns the comment of a type's field, or of the type itself when field is empty.
func (s source) of(t reflect.Type, field string) (comment, error) {
	if s[t.PkgPath()] == nil {
		comments, err := readPackage(t.PkgPath())
		if err != nil {
			return nil, fmt.Errorf("reading the source of %s: %w", t.PkgPath(), err)
		}
		s[t.PkgPath()] = comments
	}
	name := strings.TrimSuffix(t.Name()+"."+field, ".")
	c, found := s[t.PkgPath()][name]
	if !found {
		return nil, fmt.Errorf("the source of %s does not declare %s", t.PkgPath(), name)
	}
	return c, nil
}

func readPackage(path string) (map[string]comment, error) {
	dir, err := exec.Command("go", "list", "-find", "-f", "{{.Dir}}", path).Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	names, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(dir)), "*.go"))
	if err != nil {
		return nil, err
	}
	comments := map[string]comment{}
	for _, name := range names {
		if base := filepath.Base(name); strings.Contains(base, "generated") || strings.HasSuffix(base, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				collectTypes(group, comments)
			}
		}
	}
	return comments, nil
}

func collectTypes(group *ast.GenDecl, comments map[string]comment) {
	for _, spec := range group.Specs {
		declared, ok := spec.(*ast.TypeSpec)
		if !ok {
			continue
		}
		comments[declared.Name.Name] = strings.Split(group.Doc.Text(), "\n")
		structure, ok := declared.Type.(*ast.StructType)
		if !ok {
			continue
		}
		for _, field := range structure.Fields.List {
			for _, name := range fieldNames(field) {
				comments[declared.Name.Name+"."+name] = strings.Split(field.Doc.Text(), "\n")
			}
		}
	}
}

// fieldNames gives the Go names that a field declares. An embedded field is named after its type.
func fieldNames(field *ast.Field) []string {
	var names []string
	for _, name := range field.Names {
		names = append(names, name.Name)
	}
	if names != nil {
		return names
	}
	switch embedded := field.Type.(type) {
	case *ast.Ident:
		return []string{embedded.Name}
	case *ast.SelectorExpr:
		return []string{embedded.Sel.Name}
	}
	return nil
}

// required applies the API's own rule: +required, else +optional, else whether the field is always written.
func (c comment) required(omitEmpty bool) bool {
	switch {
	case c.has("+required"):
		return true
	case c.has("+optional"):
		return false
	}
	return !omitEmpty
}

func (c comment) has(marker string) bool {
	return slices.ContainsFunc(c, func(line string) bool { return strings.TrimSpace(line) == marker })
}

// prose gives the text meant for the API's users, as paragraphs without markers or notes to maintainers.
func (c comment) prose() string {
	var text strings.Builder
	hidden, gap := false, ""
	for _, line := range c {
		line = strings.TrimSpace(line)
		switch {
		case line == "---":
			return text.String()
		case strings.Contains(line, "gateway:util:excludeFromCRD>"):
			hidden = !strings.Contains(line, "</")
		case hidden, strings.HasPrefix(line, "+"), strings.HasPrefix(line, "TODO"),
			strings.HasPrefix(line, "<gateway:"), strings.HasPrefix(line, "</gateway:"):
		case line == "":
			gap = "\n\n"
		default:
			if gap == " " && (strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")) {
				gap = "\n"
			}
			if text.Len() > 0 {
				text.WriteString(gap)
			}
			text.WriteString(line)
			gap = " "
		}
	}
	return text.String()
}
