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

// functions returns what Lynq adds to Sprig.
func functions() template.FuncMap {
	funcs := template.FuncMap{}
	for name := range refused {
		// The name has to parse for Parse to refuse it.
		funcs[name] = func(string) string { return "" }
	}
	funcs["toHost"] = ToHost
	funcs["trunc63"] = func(s string) string { return s[:min(len(s), 63)] }
	funcs["fromJson"] = fromJSON
	funcs["int"] = func(v any) string { return intPrefix + strconv.FormatInt(toInt(v), 10) }
	funcs["float"] = func(v any) string { return floatPrefix + fmt.Sprint(toFloat(v)) }
	funcs["bool"] = func(v any) string { return boolPrefix + strconv.FormatBool(toBool(v)) }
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
