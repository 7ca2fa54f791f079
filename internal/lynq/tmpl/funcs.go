package tmpl

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"
	_ "time/tzdata" // A browser has no zone files, and dateInZone would silently use UTC.

	"github.com/Masterminds/sprig/v3"

	"haplab/internal/base/plain"
)

// refused maps the functions that no template may name to what they read.
var refused = map[string]string{"env": "the environment", "expandenv": "the environment", "getHostByName": "the network"}

// volatile lists the functions whose result differs from one reconcile to the next.
var volatile = []string{
	"now", "ago", "randAlphaNum", "randAlpha", "randAscii", "randNumeric", "randBytes", "randInt", "shuffle", "uuidv4",
	"bcrypt", "htpasswd", "encryptAES", "genPrivateKey", "genCA", "genCAWithKey", "genSelfSignedCert",
	"genSelfSignedCertWithKey", "genSignedCert", "genSignedCertWithKey",
}

func (r *Renderer) functions() template.FuncMap {
	funcs := sprig.TxtFuncMap()
	for name := range refused {
		// The name has to parse for instrument to refuse it, and the real function must be out of reach.
		funcs[name] = func(string) string { return "" }
	}
	funcs["printf"] = fmt.Sprintf
	funcs["toHost"] = ToHost
	funcs["trunc63"] = func(s string) string { return s[:min(len(s), 63)] }
	funcs["fromJson"] = fromJSON
	funcs["int"] = func(v any) string { return intPrefix + strconv.FormatInt(toInt(v), 10) }
	funcs["float"] = func(v any) string { return floatPrefix + fmt.Sprint(toFloat(v)) }
	funcs["bool"] = func(v any) string { return boolPrefix + strconv.FormatBool(toBool(v)) }
	r.useClock(funcs)
	useQuickKeys(funcs)
	r.guardMutation(funcs)
	r.applyPrices(funcs)
	return funcs
}

// ToHost returns a URL's host without the port. For other text it is whatever precedes the first colon.
func ToHost(text string) string {
	if parsed, err := url.Parse(text); err == nil && parsed.Host != "" {
		return parsed.Hostname()
	}
	host, _, _ := strings.Cut(text, ":")
	return host
}

func fromJSON(text string) any {
	var value any
	if json.Unmarshal([]byte(text), &value) != nil {
		return plain.Map{}
	}
	return value
}

func toFloat(v any) float64 {
	switch value := reflect.ValueOf(v); {
	case value.CanInt():
		return float64(value.Int())
	case value.CanUint():
		return float64(value.Uint())
	case value.CanFloat():
		return value.Float()
	case value.Kind() == reflect.Bool && value.Bool():
		return 1
	case value.Kind() == reflect.String:
		if number, err := strconv.ParseFloat(value.String(), 64); err == nil {
			return number
		}
	}
	return 0
}

func toInt(v any) int64 {
	if exact, err := strconv.ParseInt(fmt.Sprint(v), 10, 64); err == nil {
		return exact
	}
	if number := toFloat(v); math.Abs(number) < math.MaxInt64 {
		return int64(number)
	}
	return 0
}

func toBool(v any) bool {
	if text, ok := v.(string); ok {
		return slices.Contains([]string{"true", "1", "yes", "on", "t", "y"}, strings.ToLower(text))
	}
	return toFloat(v) != 0
}

// useClock makes the date functions read the renderer's clock, in UTC as the operator's container has it.
func (r *Renderer) useClock(funcs template.FuncMap) {
	inZone := funcs["dateInZone"].(func(string, any, string) string)
	moment := func(date any) time.Time {
		switch date := date.(type) {
		case time.Time:
			return date
		case int, int32, int64:
			return time.Unix(toInt(date), 0)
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

// guardMutation covers the functions that put one value into another in place, the only way to build a cycle.
func (m *meter) guardMutation(funcs template.FuncMap) {
	deepCopy := funcs["deepCopy"].(func(any) any)
	for _, name := range []string{"set", "merge", "mergeOverwrite", "mustMerge", "mustMergeOverwrite"} {
		funcs[name] = around(funcs[name], func(in arguments, call func() []reflect.Value) []reflect.Value {
			if name != "set" {
				// A merge from a source that holds the target would never end.
				for i := 1; i < len(in); i++ {
					in[i] = reflect.ValueOf(deepCopy(in[i].Interface()))
				}
			}
			out := call()
			if err := m.reweigh(); err != nil {
				panic(err)
			}
			return out
		})
	}
}
