package wasmfile

import "encoding/binary"

// Wasm has no goto, so Go writes a function as numbered parts behind a table, which also lets a goroutine resume in any
// of them:
//
//	loop
//	  block block block
//	    local.get 0; br_table
//	  end  part 0
//	  end  part 1
//	  end  part 2
//	end
//
// Go makes every jump through that table, as `i32.const PC; local.set 0; br loop`. That is an indirect jump for each `if`.
// A later part follows the end of a block that is still open, so a plain `br` reaches it.

// The instructions that matter here, or that have immediate arguments.
const (
	block        = 0x02
	loop         = 0x03
	ifThen       = 0x04
	end          = 0x0b
	br           = 0x0c
	brIf         = 0x0d
	brTable      = 0x0e
	call         = 0x10
	callIndirect = 0x11
	localGet     = 0x20
	localSet     = 0x21
	globalSet    = 0x24
	firstLoad    = 0x28
	lastStore    = 0x3e
	memorySize   = 0x3f
	i32Const     = 0x41
	i64Const     = 0x42
	f32Const     = 0x43
	f64Const     = 0x44
	i32Eqz       = 0x45
	prefixed     = 0xfc
	memoryCopy   = 10
	memoryFill   = 11
)

// An instruction is its opcode and its immediate arguments, as they are encoded.
type instruction []byte

func (i instruction) is(opcode byte, argument int) bool {
	return i[0] == opcode && i.argument() == argument
}

func (i instruction) argument() int {
	rest := cursor(i[1:])
	return rest.number()
}

func encode(opcode byte, argument int) instruction {
	return binary.AppendUvarint(instruction{opcode}, uint64(argument))
}

func (c *cursor) instruction() instruction {
	start, opcode, numbers := *c, (*c)[0], 0
	*c = (*c)[1:]
	switch {
	case opcode == brTable:
		numbers = c.number() + 1
	case opcode == prefixed:
		numbers = map[int]int{memoryCopy: 2, memoryFill: 1}[c.number()]
	case opcode == f32Const:
		*c = (*c)[4:]
	case opcode == f64Const:
		*c = (*c)[8:]
	case opcode == callIndirect, firstLoad <= opcode && opcode <= lastStore:
		numbers = 2
	case block <= opcode && opcode <= ifThen, opcode == br, opcode == brIf, opcode == call,
		localGet <= opcode && opcode <= globalSet, memorySize <= opcode && opcode <= i64Const:
		numbers = 1
	}
	for ; numbers > 0; *c = (*c)[1:] {
		if (*c)[0] < 0x80 {
			numbers--
		}
	}
	return instruction(start[:len(start)-len(*c)])
}

// straightenJumps rewrites each function of a code section.
func straightenJumps(section cursor) []byte {
	count := section.number()
	rewritten := binary.AppendUvarint(nil, uint64(count))
	for range count {
		function := section.sized()
		code := function
		for range 2 * code.number() { // The local variables: how many, and of which type.
			code.number()
		}
		body := append([]byte(nil), function[:len(function)-len(code)]...)
		for _, i := range straightened(code) {
			body = append(body, i...)
		}
		rewritten = appendSized(rewritten, body)
	}
	return rewritten
}

func straightened(code cursor) []instruction {
	var (
		out []instruction
		// parts gives the part that each PC lies in, once the table has been read.
		parts []int
		// depth counts the open blocks. The loop is at loopDepth, and the block that ends before part 0 at tableDepth.
		depth, loopDepth, tableDepth int
		// part is the one being read, or -1 before the first.
		part = -1
	)
	for len(code) > 0 {
		i, n := code.instruction(), len(out)
		switch i[0] {
		case block, loop, ifThen:
			if depth++; i[0] == loop && parts == nil {
				loopDepth = depth
			}
		case brTable:
			parts, tableDepth = tableOf(i), depth
			// A call starts at part 0, and need not ask the table.
			out = append(out[:n-1], encode(localGet, 0), instruction{i32Eqz}, encode(brIf, 0), out[n-1])
		case br:
			if parts != nil && i.argument() == depth-loopDepth && out[n-1].is(localSet, 0) && out[n-2][0] == i32Const {
				if target := parts[min(out[n-2].argument(), len(parts)-1)]; target > part {
					out, i = out[:n-2], encode(br, depth-(tableDepth-target))
				}
			}
		case end:
			if depth--; parts != nil && depth < tableDepth-1-part {
				part++
			}
			if n >= 2 && out[n-2][0] == ifThen && out[n-1][0] == br && out[n-1].argument() > 0 {
				out, i = out[:n-2], encode(brIf, out[n-1].argument()-1)
			}
		}
		out = append(out, i)
	}
	return out
}

func tableOf(i instruction) []int {
	rest := cursor(i[1:])
	targets := make([]int, rest.number()+1)
	for pc := range targets {
		targets[pc] = rest.number()
	}
	return targets
}
