package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// declaration is a named Go type with what is needed to translate it.
type declaration struct {
	doc  *ast.CommentGroup
	expr ast.Expr
	// imports maps the package names of its file to import paths.
	imports map[string]string
}

// source is what one package declares.
type source struct {
	types map[string]declaration
	// constants lists the quoted string constants of each type.
	constants map[string][]string
	// marshals names the Marshal method, if any, of each type.
	marshals map[string]string
}

func readSource(dir string) (*source, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	s := &source{types: map[string]declaration{}, constants: map[string][]string{}, marshals: map[string]string{}}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		imports := importsOf(file)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				s.addSpecs(decl, imports)
			case *ast.FuncDecl:
				s.addMethod(decl)
			}
		}
	}
	return s, nil
}

func importsOf(file *ast.File) map[string]string {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports[name] = imported
	}
	return imports
}

func (s *source) addSpecs(decl *ast.GenDecl, imports map[string]string) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			doc := spec.Doc
			if doc == nil {
				doc = decl.Doc
			}
			s.types[spec.Name.Name] = declaration{doc, spec.Type, imports}
		case *ast.ValueSpec:
			of, named := spec.Type.(*ast.Ident)
			if !named || decl.Tok != token.CONST {
				continue
			}
			for _, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					text, _ := strconv.Unquote(literal.Value)
					s.constants[of.Name] = append(s.constants[of.Name], strconv.Quote(text))
				}
			}
		}
	}
}

func (s *source) addMethod(decl *ast.FuncDecl) {
	if decl.Recv == nil || (decl.Name.Name != "MarshalJSON" && decl.Name.Name != "MarshalText") {
		return
	}
	receiver := decl.Recv.List[0].Type
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	if name, ok := receiver.(*ast.Ident); ok {
		s.marshals[name.Name] = decl.Name.Name
	}
}
