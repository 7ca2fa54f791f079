package yaml

import (
	"math"
	"strconv"
	"strings"
)

// resolve says what an unquoted scalar is to Kubernetes: YAML 1.1 without timestamps and base 60, passed through
// JSON. The bits are those of a Node.
func resolve(text string) (Kind, uint64) {
	if text == "" {
		return Null, 0
	}
	if c := text[0]; isDigit(c) || c == '-' || c == '+' || c == '.' {
		return throughJSON(resolveNumber(text))
	}
	switch text {
	case "~", "null", "Null", "NULL":
		return Null, 0
	case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return Bool, 1
	case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return Bool, 0
	}
	return String, 0
}

func resolveNumber(text string) (Kind, uint64) {
	switch text {
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return Float, math.Float64bits(math.Inf(1))
	case "-.inf", "-.Inf", "-.INF":
		return Float, math.Float64bits(math.Inf(-1))
	case ".nan", ".NaN", ".NAN":
		return Float, math.Float64bits(math.NaN())
	}
	// Addresses, versions, times and identifiers are common, and a failed strconv call allocates.
	if strings.Count(text, ".") > 1 || strings.TrimLeft(text, "0123456789abcdefABCDEFxXoO_+-.") != "" {
		return String, 0
	}
	if text[0] != '.' {
		text = strings.ReplaceAll(text, "_", "")
		if i, err := strconv.ParseInt(text, 0, 64); err == nil {
			return Int, uint64(i)
		}
		if u, err := strconv.ParseUint(text, 0, 64); err == nil {
			return Float, math.Float64bits(float64(u))
		}
		if digits, ok := strings.CutPrefix(text, "0b"); ok {
			if i, err := strconv.ParseInt(digits, 2, 64); err == nil {
				return Int, uint64(i)
			}
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return String, 0
	}
	return Float, math.Float64bits(f)
}

// throughJSON follows a number through JSON, which writes a whole float with its shortest digits and no point. It is
// read back as an integer.
func throughJSON(kind Kind, bits uint64) (Kind, uint64) {
	if f := math.Float64frombits(bits); kind == Float && f == math.Trunc(f) && math.Abs(f) < 1<<63 {
		i, _ := strconv.ParseInt(strconv.FormatFloat(f, 'f', -1, 64), 10, 64)
		return Int, uint64(i)
	}
	return kind, bits
}

// resolve sets the kind and value of a scalar that is not quoted.
func (b *Builder) resolve(n *Node) {
	n.Kind, n.bits = resolve(n.Text)
	switch {
	case !b.asWritten:
	case n.Kind == Int:
		n.Kind, n.bits = resolveNumber(n.Text)
	case n.Kind == Bool && len(n.Text) < len("true"):
		n.Kind, n.bits = String, 0
	}
}

// plain makes the node of an unquoted scalar.
func (b *Builder) plain(text string, start, end int) *Node {
	n := b.text(text, plain, start, end)
	b.resolve(n)
	return n
}

// checkNumber looks at a value that is the entry key of a mapping, or with an empty key any other value.
func (b *Builder) checkNumber(n *Node, key string) {
	if n.Kind != Int && n.Kind != Float || b.asWritten {
		return
	}
	digits := strings.TrimLeft(n.Text, "+-")
	whole := strings.TrimLeft(digits, "0123456789_") == ""
	f := math.Float64frombits(n.bits)
	switch {
	case n.Kind == Float && (math.IsInf(f, 0) || math.IsNaN(f)):
		b.refuse(n, "Kubernetes cannot hold the number %s: put it in quotes if it is a string", n.Text)
	case n.Kind == Float && whole:
		b.Warn(n, strconv.Quote(n.Text), "%s does not fit in 64 bits and loses digits: put it in quotes to keep them", Excerpt(n.Text))
	case whole && len(digits) > 1 && digits[0] == '0' && key != "mode" && key != "defaultMode": // file modes are meant as octal
		how := "is dropped"
		if !strings.ContainsAny(digits, "89") {
			how = "makes it octal"
		}
		b.Warn(n, strconv.Quote(n.Text), "%s is the number %d, because its leading zero %s: remove the zero, or put it in quotes",
			n.Text, int64(n.bits), how)
	}
}

// key returns a key as the string that JSON needs.
func (b *Builder) key(n *Node) *Node {
	var text string
	switch n.Kind {
	case String:
		return n
	case Bool:
		text = strconv.FormatBool(n.bits != 0)
	case Int:
		text = strconv.FormatInt(int64(n.bits), 10)
		digits := strings.ReplaceAll(n.Text, "_", "")
		if _, err := strconv.ParseInt(digits, 0, 64); err != nil {
			if f, err := strconv.ParseFloat(digits, 64); err == nil { // whole, but written as 1.0 or 1e3
				text = strconv.FormatFloat(f, 'g', -1, 32)
			}
		}
	case Float:
		text = strconv.FormatFloat(math.Float64frombits(n.bits), 'g', -1, 32)
		if special, ok := map[string]string{"+Inf": ".inf", "-Inf": "-.inf", "NaN": ".nan"}[text]; ok {
			text = special
		}
	case Null:
		b.refuse(n, "a key cannot be null: put it in quotes")
	default:
		b.refuse(n, "a key cannot be %s", n.Kind)
	}
	if text != n.Text {
		b.Warn(n, strconv.Quote(n.Text), "the key %s is %s to YAML and becomes %q: put it in quotes", n.Text, n.Kind, text)
	}
	return n.Derive(text)
}
