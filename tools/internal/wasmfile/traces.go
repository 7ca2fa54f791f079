package wasmfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// tableMagic opens the runtime's function table, and changes whenever the table's layout does.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// tableHeader is runtime.pcHeader. Its offsets count from its own start.
type tableHeader struct {
	Magic, Functions, Files, _                   uint64
	Names, Units, FileNames, Programs, Directory uint64
}

// function is runtime._func. It is followed by the offsets of ProgramCount programs, and of DataCount records.
// A program is a run-length code that maps each address of the function to a number.
type function struct {
	Entry, Name, Args, DeferReturn uint32
	StackProgram                   uint32
	FileProgram, LineProgram       uint32
	ProgramCount                   uint32
	Unit, StartLine                uint32
	Flags                          [3]byte
	DataCount                      byte
}

// Of those programs and records, by their numbers in Go's internal/abi, these serve only traces, debuggers and
// preemption by signals, which wasm lacks.
var (
	tracePrograms = []int{0, 3}    // PCDATA_UnsafePoint, PCDATA_ArgLiveIndex
	traceData     = []int{5, 6, 7} // FUNCDATA_ArgInfo, FUNCDATA_ArgLiveInfo, FUNCDATA_WrapInfo
)

// unnamed stands for every erased name. The runtime takes a name apart when a method is called on nil, and wants this form.
const unnamed = "?.(*?).?\x00"

// dropTraces erases what only a stack trace reads: lines, arguments, and the names of functions outside the two packages
// that look for their own. What the garbage collector, stack growth and recover read is kept.
// The names of inlined calls are then meaningless. A table of an unknown layout is left alone.
func dropTraces(memory []byte) {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 {
		return
	}
	table, order := memory[start:], binary.LittleEndian
	var header tableHeader
	_, _ = binary.Decode(table, order, &header) // Like the calls below, it fails only on a short buffer.
	original := slices.Clone(table[:header.Directory])
	clear(table[header.Names:header.Directory])
	// For names as for programs, the offset 0 means none.
	names := table[header.Names : header.Names+1]
	names = append(names, unnamed...)

	// Programs are written back in the order of their first use, so that neighbours have near offsets.
	programs, moved := table[header.Programs:header.Programs+1], map[uint32]uint32{0: 0}
	keep := func(offset uint32) uint32 {
		if _, known := moved[offset]; !known {
			moved[offset] = uint32(len(programs))
			programs = append(programs, firstProgram(original[header.Programs+uint64(offset):])...)
		}
		return moved[offset]
	}
	directory := table[header.Directory:]
	for i := range header.Functions {
		record := directory[order.Uint32(directory[8*i+4:]):]
		var f function
		size, _ := binary.Decode(record, order, &f)
		name, _, _ := bytes.Cut(original[header.Names+uint64(f.Name):], []byte{0})
		f.Name, f.FileProgram, f.LineProgram, f.Unit, f.StartLine = 1, 0, 0, 0, 0
		if strings.HasPrefix(string(name), "runtime.") || strings.HasPrefix(string(name), "reflect.") {
			f.Name = uint32(len(names))
			names = append(append(names, name...), 0)
		}
		f.StackProgram = keep(f.StackProgram)
		_, _ = binary.Encode(record, order, &f)

		for n := range int(f.ProgramCount) {
			slot := record[size+4*n:]
			if slices.Contains(tracePrograms, n) {
				order.PutUint32(slot, 0)
			}
			order.PutUint32(slot, keep(order.Uint32(slot)))
		}
		for n := range int(f.DataCount) {
			if slices.Contains(traceData, n) {
				order.PutUint32(record[size+4*(int(f.ProgramCount)+n):], math.MaxUint32)
			}
		}
	}
}

// firstProgram returns pairs of numbers, up to and with the zero that ends them. The first pair may begin with zero.
func firstProgram(programs []byte) []byte {
	rest := cursor(programs)
	for ok := true; ok; ok = rest[0] != 0 {
		rest.number()
		rest.number()
	}
	return programs[:len(programs)-len(rest)+1]
}
