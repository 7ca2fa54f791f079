package wasmfile

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// tableMagic opens the runtime's function table, and changes whenever the table's layout does.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// tableHeader is runtime.pcHeader. Its offsets count from its own start.
type tableHeader struct {
	Magic, Functions, Files, _                   uint64
	Names, Units, FileNames, Programs, Directory uint64
}

// function is runtime._func. PCDataCount more offsets of programs follow it.
// A program is a run-length code that maps each address of the function to a number.
type function struct {
	Entry, Name, Args, DeferReturn uint32
	StackProgram                   uint32
	FileProgram, LineProgram       uint32
	PCDataCount                    uint32
	Unit, StartLine                uint32
	Flags                          [4]byte
}

// dropLines erases the tables that map addresses to source lines, which are a thirteenth of the download.
// A stack trace then names functions, with "?:0" for their places. What the garbage collector, stack growth
// and recover read is kept. A table of an unknown layout is left alone.
func dropLines(memory []byte) {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 {
		return
	}
	table, order := memory[start:], binary.LittleEndian
	var header tableHeader
	_, _ = binary.Decode(table, order, &header) // Like the calls below, it fails only on a short buffer.
	programs, directory := table[header.Programs:header.Directory], table[header.Directory:]
	original := slices.Clone(programs)
	clear(table[header.Units:header.Directory])

	// Functions share equal programs, so those that are needed are put back after all have been erased.
	keep := func(offset uint32) {
		if offset != 0 {
			copy(programs[offset:], firstProgram(original[offset:]))
		}
	}
	for i := range header.Functions {
		record := directory[order.Uint32(directory[8*i+4:]):]
		var f function
		size, _ := binary.Decode(record, order, &f)
		keep(f.StackProgram)
		for n := range int(f.PCDataCount) {
			keep(order.Uint32(record[size+4*n:]))
		}
		f.FileProgram, f.LineProgram, f.Unit, f.StartLine = 0, 0, 0, 0
		_, _ = binary.Encode(record, order, &f)
	}
}

// firstProgram returns the pairs of numbers up to a pair, other than the first, that would begin with zero.
func firstProgram(programs []byte) []byte {
	rest := cursor(programs)
	for ok := true; ok; ok = rest[0] != 0 {
		rest.number()
		rest.number()
	}
	return programs[:len(programs)-len(rest)]
}
