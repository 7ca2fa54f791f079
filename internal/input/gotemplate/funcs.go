package gotemplate

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"
	_ "time/tzdata" // A browser has no zone files, and dateInZone would silently use UTC.

	"github.com/Masterminds/sprig/v3"

	"haplab/internal/base/plain"
)

func (r *Runner) functions() template.FuncMap {
	funcs := sprig.TxtFuncMap()
	// These reach outside the template.
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(funcs, name)
	}
	// Built-in functions can be priced only when they are declared again.
	funcs["printf"], funcs["print"], funcs["println"] = printf, fmt.Sprint, fmt.Sprintln
	funcs["html"], funcs["js"], funcs["urlquery"] = template.HTMLEscaper, template.JSEscaper, template.URLQueryEscaper
	funcs["keys"], funcs["values"] = sortedKeys, sortedValues
	r.useClock(funcs)
	useQuickKeys(funcs)
	for name, function := range r.dialect.Funcs {
		funcs[name] = function
	}
	r.guardMutation(funcs)
	r.applyPrices(funcs)
	if r.dialect.Lazy {
		r.weighInFunctions(funcs, slices.Concat(byReference, r.dialect.ByReference))
	}
	return funcs
}

// sortedKeys and sortedValues take one of the orders that Sprig's may give, so that a run can be repeated.
func sortedKeys(dicts ...plain.Map) []string {
	keys := []string{}
	for _, dict := range dicts {
		keys = append(keys, plain.Keys(dict)...)
	}
	return keys
}

func sortedValues(dict plain.Map) []any {
	values := []any{}
	for _, key := range plain.Keys(dict) {
		values = append(values, dict[key])
	}
	return values
}

// useClock makes the date functions read the runner's clock, in UTC as a container has it.
func (r *Runner) useClock(funcs template.FuncMap) {
	inZone := funcs["dateInZone"].(func(string, any, string) string)
	moment := func(date any) time.Time {
		switch date := date.(type) {
		case time.Time:
			return date
		case int, int32, int64:
			return time.Unix(reflect.ValueOf(date).Int(), 0)
		}
		return r.now()
	}
	format := func(layout string, date any, zone string) string {
		if zone == "Local" {
			zone = "UTC"
		}
		return inZone(layout, moment(date), zone)
	}
	funcs["now"] = r.now
	funcs["ago"] = func(date any) string { return r.now().Sub(moment(date)).Round(time.Second).String() }
	funcs["dateInZone"], funcs["date_in_zone"] = format, format
	funcs["date"] = func(layout string, date any) string { return format(layout, date, "UTC") }
	funcs["htmlDate"] = func(date any) string { return format(time.DateOnly, date, "UTC") }
	funcs["htmlDateInZone"] = func(date any, zone string) string { return format(time.DateOnly, date, zone) }
	funcs["mustToDate"] = time.Parse
	funcs["toDate"] = func(layout, text string) time.Time {
		parsed, _ := time.Parse(layout, text)
		return parsed
	}
}

// useQuickKeys makes ECDSA keys where Sprig makes RSA or DSA ones. Their search for primes has no bound, and takes
// a browser many seconds. A random key cannot match the cluster's in any case.
func useQuickKeys(funcs template.FuncMap) {
	generate := funcs["genPrivateKey"].(func(string) string)
	funcs["genPrivateKey"] = func(kind string) string {
		if kind == "" || kind == "rsa" || kind == "dsa" {
			kind = "ecdsa"
		}
		return generate(kind)
	}
	for _, name := range []string{"genCA", "genSelfSignedCert", "genSignedCert"} {
		withKey := reflect.ValueOf(funcs[name+"WithKey"])
		funcs[name] = around(funcs[name], func(in arguments, _ func() []reflect.Value) []reflect.Value {
			return withKey.Call(append(in, reflect.ValueOf(generate("ecdsa"))))
		})
	}
}

var addressVerb = regexp.MustCompile(`%[^a-zA-Z%]*p`)

// printf gives one address for every %p, so that output never depends on memory layout.
func printf(format string, operands ...any) string {
	text := fmt.Sprintf(format, operands...)
	if !addressVerb.MatchString(format) {
		return text
	}
	var pairs []string
	for _, operand := range operands {
		v := reflect.ValueOf(operand)
		if kind := v.Kind(); (kind == reflect.Map || kind == reflect.Slice || kind == reflect.Pointer) && !v.IsNil() {
			pairs = append(pairs, fmt.Sprintf("%x", v.Pointer()), "c000000000")
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
