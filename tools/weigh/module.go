package main

import "encoding/binary"

// module is what weighs in a wasm file.
type module struct {
	functions []function
	data      []byte
}

type function struct {
	name string
	code []byte
}

// The sections that are read.
const (
	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

// cursor reads a module that the Go linker has just written, so it does not look for damage.
type cursor []byte

func (c *cursor) number() int {
	n, size := binary.Uvarint(*c)
	*c = (*c)[size:]
	return int(n)
}

// sized reads a length and that many bytes.
func (c *cursor) sized() cursor {
	n := c.number()
	content := (*c)[:n]
	*c = (*c)[n:]
	return content
}

func readModule(file []byte) module {
	const headerSize = 8
	var m module
	for rest := cursor(file[headerSize:]); len(rest) > 0; {
		id, section := rest.number(), rest.sized()
		switch {
		case id == codeSection:
			for range section.number() {
				m.functions = append(m.functions, function{code: section.sized()})
			}
		case id == dataSection:
			m.data = section
		case id == customSection && string(section.sized()) == "name":
			// The Go linker writes one subsection, which names the functions of the code section in order.
			section.number()
			names := section.sized()
			for i := range names.number() {
				names.number()
				m.functions[i].name = string(names.sized())
			}
		}
	}
	return m
}
