package cost

import (
	"math"
	"strings"
)

// ParseFloat bounds reading one number. Package strconv falls back on long division for a number that is
// subnormal, out of range, or halfway between two floats, which takes more digits than a float has.
func ParseFloat(text string) int {
	const plainDigits, longDivision = 15, 3000
	if len(text) <= plainDigits && !strings.ContainsAny(text, "eE") {
		return 0
	}
	return longDivision + len(text)
}

// ParseFloats bounds reading all numbers of a JSON or YAML text.
func ParseFloats(text string) (steps int) {
	isOutside := func(r rune) bool { return (r < '0' || r > '9') && !strings.ContainsRune(".eE+-_", r) }
	for number := range strings.FieldsFuncSeq(text, isOutside) {
		if strings.ContainsAny(number, "0123456789") && strings.ContainsAny(number[:1], "0123456789.+-") && len(number) > len("1e9") {
			steps += ParseFloat(number)
		}
	}
	return steps
}

// FormatFloat bounds writing a number with a given precision, for which all its exact digits may be worked out.
func FormatFloat(f float64) int {
	const least, perBit = 20, 3
	_, exponent := math.Frexp(f)
	return least + perBit*max(exponent, -exponent)
}
