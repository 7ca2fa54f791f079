package gotemplate

import (
	"math"
	"reflect"
	"regexp/syntax"
	"strconv"
	"strings"
	"text/template"

	"haplab/internal/base/cost"
)

// arguments are those of one call, with a variadic tail spread out.
type arguments []reflect.Value

func (a arguments) number(i int) float64 { return float64(a[i].Int()) }
func (a arguments) length(i int) float64 { return float64(len(a[i].String())) }
func (a arguments) count(i int, part string) float64 {
	return float64(strings.Count(a[i].String(), part))
}

// measure returns the size of an argument that has already been weighed, and so is finite.
func (a arguments) measure(i int) (nodes, size float64) {
	s := scale{limit: math.MaxInt64}
	s.add(a[i], 0)
	return float64(s.nodes), float64(s.size())
}

// A price bounds the steps that a call takes and the bytes that it returns, before it runs.
// It is in floating point so that no product overflows.
type price func(a arguments) (steps, bytes float64)

func fixed(steps float64) price {
	return func(arguments) (float64, float64) { return steps, 0 }
}

// prices covers the functions that can cost far more than their arguments weigh, by space-separated names.
// A name covers its must… variant too.
func prices() map[string]price {
	return map[string]price{
		"repeat":         func(a arguments) (float64, float64) { return 0, a.number(0) * a.length(1) },
		"indent nindent": func(a arguments) (float64, float64) { return 0, a.number(0) * (a.count(1, "\n") + 1) },
		"replace":        func(a arguments) (float64, float64) { return 0, a.count(2, a[0].String()) * a.length(1) },
		"wrapWith": func(a arguments) (float64, float64) {
			return 0, (a.length(2)/max(1, a.number(0)) + a.count(2, " ")) * a.length(1)
		},
		"join": func(a arguments) (float64, float64) {
			nodes, _ := a.measure(1)
			return 0, nodes * a.length(0)
		},
		"split splitn splitList": func(a arguments) (float64, float64) {
			return 0, a.count(len(a)-1, a[0].String()) * bytesPerNode
		},
		"trimAll trimall":        func(a arguments) (float64, float64) { return a.length(0) * a.length(1) / 1024, 0 },
		"uniq":                   func(a arguments) (float64, float64) { return comparisons(a, a) },
		"without":                func(a arguments) (float64, float64) { return comparisons(a[:1], a[1:]) },
		"until":                  func(a arguments) (float64, float64) { return counting(0, a.number(0), 1) },
		"untilStep":              func(a arguments) (float64, float64) { return counting(a.number(0), a.number(1), a.number(2)) },
		"seq":                    priceSeq,
		"printf":                 pricePrintf,
		"fromJson fromJsonArray": priceFromJSON,
		"addf subf mulf divf":    priceDecimals,
		"float float64 int bool ceil floor round maxf minf add1f": priceNumbers,
		"semver":        func(a arguments) (float64, float64) { return a.length(0), 0 },
		"semverCompare": func(a arguments) (float64, float64) { return 20 + 4*a.length(0) + a.length(1), 0 },

		"regexMatch regexFind":    func(a arguments) (float64, float64) { return searching(a), 0 },
		"regexFindAll regexSplit": func(a arguments) (float64, float64) { return rescanning(a), 0 },
		"regexReplaceAll regexReplaceAllLiteral": func(a arguments) (float64, float64) {
			return rescanning(a), (a.length(1) + 1) * a.length(2)
		},

		// These are linear, but far slower for each byte than a copy. A zone is looked up and parsed on every call.
		"shuffle snakecase camelcase kebabcase swapcase initials untitle title nospace wrap": func(a arguments) (float64, float64) {
			return a.length(len(a)-1) / 16, 0
		},
		"dateInZone date_in_zone htmlDateInZone": fixed(1_000),

		"randAlphaNum randAlpha randAscii randNumeric randBytes": func(a arguments) (float64, float64) {
			return 2 * a.number(0), a.number(0)
		},
		"bcrypt htpasswd":                       fixed(60_000),
		"derivePassword":                        fixed(200_000),
		"genPrivateKey genCA genSelfSignedCert": fixed(5_000),
		"genSignedCert genCAWithKey genSelfSignedCertWithKey genSignedCertWithKey buildCustomCert": priceSigning,
	}
}

// counting prices a list of numbers. Near the ends of int, Sprig's loop overflows and never ends.
func counting(from, to, step float64) (steps, bytes float64) {
	if max(math.Abs(from), math.Abs(to), math.Abs(step)) > 1<<53 {
		return 0, math.Inf(1)
	}
	count := math.Abs(to-from) / max(1, math.Abs(step))
	return count / nodesPerStep, count * bytesPerNode
}

func priceSeq(a arguments) (steps, bytes float64) {
	switch len(a) {
	case 1:
		return counting(1, a.number(0), 1)
	case 2:
		return counting(a.number(0), a.number(1), 1)
	case 3:
		return counting(a.number(0), a.number(2), a.number(1))
	}
	return 0, 0
}

func (a arguments) total() (nodes, size float64) {
	for i := range a {
		n, s := a.measure(i)
		nodes, size = nodes+n, size+s
	}
	return nodes, size
}

// comparisons prices comparing everything in a with everything in b.
func comparisons(a, b arguments) (steps, bytes float64) {
	nodes, _ := a.total()
	_, size := b.total()
	return nodes * size / (bytesPerNode * nodesPerStep), 0
}

// pricePrintf allows for a width applying to each element of a list, and for %[1]s repeating an argument.
func pricePrintf(a arguments) (steps, bytes float64) {
	nodes, size := a[1:].total()
	format := a[0].String()
	for _, verb := range strings.Split(format, "%")[1:] {
		flags := verb[:len(verb)-len(strings.TrimLeft(verb, "+-# .*[]0123456789"))]
		if strings.Contains(flags, "[") {
			bytes += size
		}
		for _, digits := range strings.FieldsFunc(flags, func(r rune) bool { return r < '0' || r > '9' }) {
			width, _ := strconv.ParseFloat(digits, 64)
			bytes += width * nodes
		}
		if letter := verb[len(flags):]; strings.Contains(flags, ".") || strings.IndexAny(letter, "eEfF") == 0 {
			steps += nodes * inSteps(cost.FormatFloat(math.SmallestNonzeroFloat64))
		}
		bytes += float64(strings.Count(flags, "*")) * a[1:].largestInteger() * nodes
	}
	return steps, bytes
}

func (a arguments) largestInteger() (largest float64) {
	for _, v := range a {
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		if v.CanInt() {
			largest = max(largest, math.Abs(float64(v.Int())))
		}
	}
	return largest
}

// priceFromJSON refuses deep nesting, as the decoder recurses further than a browser's stack allows.
func priceFromJSON(a arguments) (steps, bytes float64) {
	text, depth, quoted := a[0].String(), 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			if depth++; depth > deepestValue {
				return 0, math.Inf(1)
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return a.length(0)/32 + inSteps(cost.ParseFloats(text)), 0
}

// inSteps converts from the unit of package cost. A step here runs through reflection, and takes far longer.
func inSteps(units int) float64 { return float64(units) / 50 }

// priceNumbers prices reading the arguments that are strings as floats.
func priceNumbers(a arguments) (steps, bytes float64) {
	for _, v := range a {
		if text, isText := v.Interface().(string); isText {
			steps += inSteps(cost.ParseFloat(text))
		}
	}
	return steps, 0
}

// priceDecimals allows for exact decimals, which grow with each operand by as many digits as a float can have.
func priceDecimals(a arguments) (steps, bytes float64) {
	steps, _ = priceNumbers(a)
	digits := 0.0
	for _, v := range a {
		number, isFloat := v.Interface().(float64)
		if text, isText := v.Interface().(string); isText && steps < defaultSteps {
			number, _ = strconv.ParseFloat(text, 64)
		} else if !isFloat {
			continue
		}
		digits += inSteps(cost.FormatFloat(number))
	}
	return steps + float64(len(a))*(4*float64(len(a))+digits), 0
}

// longestPattern keeps the recursion of the regexp compiler shallow.
const longestPattern = 2000

// searching prices compiling a pattern and running it over a text once.
func searching(a arguments) float64 {
	if a.length(0) > longestPattern {
		return math.Inf(1)
	}
	// It is parsed here to be measured, and again by the function. One that takes long to parse is not even measured.
	steps := 2 * inSteps(cost.ParseRegexp(a[0].String()))
	if steps > defaultSteps {
		return math.Inf(1)
	}
	pattern, err := syntax.Parse(a[0].String(), syntax.Perl)
	if err != nil {
		return steps
	}
	program := cost.ProgramOf(pattern)
	return 10 + steps + inSteps(program.Compile()) + float64(program.Width())*a.length(1)/32
}

// rescanning prices finding every match. It tries that out, since a search may or may not read to the end of the text.
func rescanning(a arguments) float64 {
	const instructionsPerStep, mostInstructions = 8, 16 << 20
	steps := searching(a)
	if steps > defaultSteps {
		return steps
	}
	searcher, err := cost.NewSearcher(a[0].String())
	if err != nil {
		return steps
	}
	pattern, _ := syntax.Parse(a[0].String(), syntax.Perl)
	width, instructions := cost.ProgramOf(pattern).Width(), 0
	read := func() bool {
		instructions += width
		return instructions < mostInstructions
	}
	for _, err := range searcher.All(a[1].String(), read) {
		if err != nil || instructions >= mostInstructions {
			break
		}
	}
	if instructions >= mostInstructions {
		return math.Inf(1)
	}
	return 3*steps + float64(instructions)/instructionsPerStep
}

// priceSigning grows with the cube of the size of the keys passed in, as RSA does.
func priceSigning(a arguments) (steps, bytes float64) {
	_, size := a.total()
	size /= 200
	return 5_000 + size*size*size, 0
}

// applyPrices makes each priced function pay before it runs.
func (m *meter) applyPrices(funcs template.FuncMap) {
	for names, price := range prices() {
		for name := range strings.FieldsSeq(names) {
			for _, variant := range []string{name, mustName(name)} {
				if funcs[variant] != nil {
					funcs[variant] = m.priced(funcs[variant], price)
				}
			}
		}
	}
}

func mustName(name string) string { return "must" + strings.ToUpper(name[:1]) + name[1:] }

func (m *meter) priced(function any, priceOf price) any {
	return around(function, func(in arguments, call func() []reflect.Value) []reflect.Value {
		steps, bytes := priceOf(in)
		if bytes > float64(m.limits.OutputBytes) {
			panic(m.tooLarge())
		}
		must(m.spend(int64(min(max(steps, 0), 1<<53)), 0))
		return call()
	})
}

// around returns a function of the same type that runs through advice. text/template turns a function's panic
// into the template's error, which is how advice fails a function that has no error result.
func around(function any, advice func(in arguments, call func() []reflect.Value) []reflect.Value) any {
	f := reflect.ValueOf(function)
	return reflect.MakeFunc(f.Type(), func(in []reflect.Value) []reflect.Value {
		if f.Type().IsVariadic() {
			tail := in[len(in)-1]
			in = in[: len(in)-1 : len(in)-1]
			for i := range tail.Len() {
				in = append(in, tail.Index(i))
			}
		}
		return advice(in, func() []reflect.Value { return f.Call(in) })
	}).Interface()
}
