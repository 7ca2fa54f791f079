package route

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// converter compiles one. It is empty if that is not modelled.
func (p *proxy) converter(call *syntax.Call) converter {
	name := call.Name.Text
	if c := simpleConverters[name]; c.convert != nil {
		return converter{c.in, func(_ *trace, v value) value { return c.convert(v, call) }}
	}
	if operate := arithmetic[name]; operate != nil {
		return converter{integer, func(t *trace, v value) value {
			operand := t.operand(call.Arg(0))
			if !operand.known() {
				return operand
			}
			return intValue(operate(v.number, operand.number))
		}}
	}
	if datum, ok := strings.CutPrefix(name, "table_"); ok {
		table := cmp.Or(call.Arg(max(len(call.Args)-1, 0)), p.name)
		return converter{anyKind, func(t *trace, v value) value { return t.tableCounter(table, v, datum) }}
	}
	if name == "map" || strings.HasPrefix(name, "map_") {
		return p.mapConverter(call)
	}
	return p.statefulConverter(call)
}

// statefulConverter compiles one that reads or writes more than its input.
func (p *proxy) statefulConverter(call *syntax.Call) converter {
	first := call.Arg(0)
	switch name := call.Name.Text; name {
	case "concat", "add_item":
		return converter{str, func(t *trace, v value) value { return t.concat(v, call) }}
	case "strcmp", "secure_memcmp":
		return converter{binary, func(t *trace, v value) value {
			other := t.variable(first).as(binary)
			if !other.known() {
				return other
			}
			if name == "secure_memcmp" {
				return boolValue(v.text == other.text)
			}
			return intValue(difference(v.text, other.text))
		}}
	case "ipmask":
		return converter{address, func(t *trace, v value) value {
			if embeddedIPv4(v.ip) != v.ip && !t.in.Version.AtLeast(3, 0) {
				return unknownValue("HAProxy 2.6 may not mask the IPv4 address that an IPv6 one holds")
			}
			return maskAddress(v, call)
		}}
	case "bytes":
		return converter{binary, func(t *trace, v value) value { return t.cutBytes(v, call) }}
	case "regsub":
		re, global := p.regex(first, strings.Contains(call.Arg(2), "i")), strings.Contains(call.Arg(2), "g")
		return converter{str, func(t *trace, v value) value { return re.substitute(t, v.text, call.Arg(1), global) }}
	case "set-var", "unset-var":
		return converter{anyKind, func(t *trace, v value) value { return t.storeInPassing(v, call) }}
	case "nbsrv":
		return converter{str, func(t *trace, v value) value { return t.usableServers(v.text) }}
	case "srv_is_up":
		return converter{str, func(t *trace, v value) value { return t.serverIsUp(p, v.text) }}
	case "in_table":
		return converter{anyKind, func(t *trace, v value) value {
			table := cmp.Or(first, p.name)
			if known := t.tableCounter(table, v, "conn_cur"); known.kind == unknown {
				return known
			}
			return boolValue(t.entries[tableKey{table, t.keyIn(table, v).text}] != nil)
		}}
	}
	return p.tokenConverter(call)
}

// operand gives an argument that is a number, or the name of a variable.
func (t *trace) operand(text string) value {
	if text != "" && syntax.IsLetter(text[0]) {
		return t.variable(text).as(integer)
	}
	return intValue(leadingInteger(text))
}

func (t *trace) concat(v value, call *syntax.Call) value {
	var middle value
	if name := call.Arg(1); name != "" {
		middle = t.variable(name).as(str)
	}
	if middle.kind == unknown {
		return middle
	}
	first, rest := call.Arg(0), middle.text+call.Arg(2)
	if call.Name.Text == "add_item" && (v.text == "" || rest == "") {
		first = ""
	}
	return stringValue(v.text + first + rest)
}

// difference compares as C's strncmp does, by the first bytes that differ.
func difference(a, b string) int64 {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return int64(a[i]) - int64(b[i])
		}
	}
	return int64(cmp.Compare(len(a), len(b)))
}

func (t *trace) cutBytes(v value, call *syntax.Call) value {
	offset, length := t.operand(call.Arg(0)), intValue(0)
	if len(call.Args) > 1 {
		length = t.operand(call.Arg(1))
	}
	for _, argument := range []value{offset, length} {
		if !argument.known() {
			return argument
		}
		if argument.number < 0 {
			return value{}
		}
	}
	rest := v.text[min(offset.number, int64(len(v.text))):]
	switch {
	case len(call.Args) < 2 || rest == "":
	case length.number <= int64(len(rest)):
		rest = rest[:length.number]
	case t.in.Version.AtLeast(3, 0):
		// These versions forget the offset when the length is too great.
		rest = v.text
	}
	return value{kind: binary, text: rest}
}

// storeInPassing is the converter set-var or unset-var.
func (t *trace) storeInPassing(v value, call *syntax.Call) value {
	stored, takes := value{}, true
	if call.Name.Text == "set-var" {
		stored, takes = t.assignment(call, v)
	}
	if t.touched != nil {
		stored = noise
	}
	if !takes {
		return value{}
	}
	if !t.muted {
		t.store(call.Arg(0), variable{value: stored})
	}
	return v
}

// arithmetic saturates at the limits of int64.
var arithmetic = map[string]func(a, b int64) int64{
	"add": func(a, b int64) int64 { return saturate(new(big.Int).Add(big.NewInt(a), big.NewInt(b))) },
	"sub": func(a, b int64) int64 { return saturate(new(big.Int).Sub(big.NewInt(a), big.NewInt(b))) },
	"mul": func(a, b int64) int64 { return saturate(new(big.Int).Mul(big.NewInt(a), big.NewInt(b))) },
	"div": func(a, b int64) int64 {
		if b == 0 || a == math.MinInt64 && b == -1 {
			return math.MaxInt64
		}
		return a / b
	},
	"mod": func(a, b int64) int64 { return a % cmp.Or(b, 1) },
	"and": func(a, b int64) int64 { return a & b },
	"or":  func(a, b int64) int64 { return a | b },
	"xor": func(a, b int64) int64 { return a ^ b },
}

func saturate(n *big.Int) int64 {
	switch {
	case n.IsInt64():
		return n.Int64()
	case n.Sign() > 0:
		return math.MaxInt64
	}
	return math.MinInt64
}

// mapConverter compiles map_METHOD_OUTPUT(file, default).
func (p *proxy) mapConverter(call *syntax.Call) converter {
	parts := append(strings.Split(call.Name.Text, "_"), "", "")
	method, output := cmp.Or(parts[1], "str"), parts[2]
	entries := p.patternFile(patternUse{name: call.Arg(0), method: strings.Replace(method, "regm", "reg", 1), isMap: true})
	read := func(text string) value {
		switch output {
		case "int":
			return intValue(leadingInteger(text))
		case "ip":
			return addressValue(parseAddress(text))
		}
		return stringValue(text)
	}
	return converter{anyKind, func(t *trace, v value) value {
		if v = v.as(entries.takes()); !v.known() {
			return v
		}
		switch found, why := t.search(entries, v); {
		case why != "":
			return unknownValue(why)
		case found == nil && len(call.Args) > 1:
			return read(call.Arg(1))
		case found == nil:
			return value{}
		case output == "key":
			return stringValue(found.key)
		case method == "regm":
			return found.regex.replace(t, v.text, stringValue(found.value))
		default:
			return read(found.value)
		}
	}}
}
