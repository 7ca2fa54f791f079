// Package wasmfile builds wasm modules, and reads and repacks what the Go linker wrote.
// It trusts that linker, and does not look for damage.
package wasmfile

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const headerSize = 8

// The sections that are read.
const (
	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

type cursor []byte

// number reads LEB128. A signed number that is not negative reads the same.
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

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// Function is the code of one function. It has a name unless the module was stripped.
type Function struct {
	Name string
	Code []byte
}

// Contents returns the functions of a module, and its data section.
func Contents(module []byte) (functions []Function, data []byte) {
	for rest := cursor(module[headerSize:]); len(rest) > 0; {
		id, section := rest.number(), rest.sized()
		switch {
		case id == codeSection:
			for range section.number() {
				functions = append(functions, Function{Code: section.sized()})
			}
		case id == dataSection:
			data = section
		case id == customSection && string(section.sized()) == "name":
			// The Go linker writes one subsection, which names the functions of the code section in order.
			section.number()
			names := section.sized()
			for i := range names.number() {
				names.number()
				functions[i].Name = string(names.sized())
			}
		}
	}
	return functions, data
}

// Shrink returns the module as it ships: straightened, without what only stack traces read, and with its initial memory in
// one segment.
//
// The linker leaves out every run of eight zeros, which makes 100,000 segments. Their addresses compress far
// worse than the zeros would, and cost a twentieth of the download.
func Shrink(module []byte) []byte {
	return rewrite(Straighten(module), dataSection, func(section cursor) []byte {
		memory := memoryOf(section)
		dropTraces(memory)
		return oneSegment(memory)
	})
}

// Straighten returns the module with a direct jump wherever one will do.
func Straighten(module []byte) []byte { return rewrite(module, codeSection, straightenJumps) }

func rewrite(module []byte, wanted int, change func(cursor) []byte) []byte {
	joined := slices.Clone(module[:headerSize])
	for rest := cursor(module[headerSize:]); len(rest) > 0; {
		id, section := rest.number(), rest.sized()
		if id == wanted {
			section = change(section)
		}
		joined = appendSized(append(joined, byte(id)), section)
	}
	return joined
}

func memoryOf(section cursor) []byte {
	var memory []byte
	for range section.number() {
		section = section[2:] // The memory's index, and i32Const.
		address := section.number()
		section = section[1:] // end
		content := section.sized()
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory
}

func oneSegment(memory []byte) []byte {
	return appendSized([]byte{1, 0, i32Const, 0, end}, bytes.TrimRight(memory, "\x00"))
}
