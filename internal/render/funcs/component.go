package funcs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// WithheldFromComponents names the functions that a component's body and a bindings template lack, beside those that
// begin with incremental_. HAPTIC's list shrinks from release to release.
var WithheldFromComponents = []string{
	"cidr_partition", "cycleRandomBytes", "cycleTimeBucket", "debug", "first_seen", "jsonpathSet", "now", "randBytes", "regexp",
	"resource", "reverse", "sprint", "sprintf", "strings_replace", "unmarshalJSON", "unmarshalYAML",
}

func isWithheld(f *run.Func) bool { return slices.Contains(WithheldFromComponents, f.Name) }

// ComponentTopics is Topics as a component's body and a bindings template see it: some functions are withheld, and others
// take a stricter form, which fails where a root's form would guess.
func ComponentTopics() []Topic {
	topics, forms := Topics(), componentForms()
	for i := range topics {
		topics[i].Funcs = slices.DeleteFunc(topics[i].Funcs, isWithheld)
		for _, f := range topics[i].Funcs {
			for _, change := range forms[f.Name] {
				change(f)
			}
		}
	}
	return topics
}

// A form changes a root's declaration of a function into a component's.
type form func(*run.Func)

func componentForms() map[string][]form {
	sliceOnly := requires(func(c *run.Call) { input(c) })
	mapOnly := requires(func(c *run.Call) {
		if m, isMap := c.Args[0].(*value.Map); c.Args[0] != nil && (!isMap || !m.HasStringKeys()) {
			c.Abort("needs a map with string keys, not a %s", value.TypeOf(c.Args[0]))
		}
	})
	byScalar := func(fold func(*run.Call, func(value.Value) string) value.Value) form {
		return runs(func(c *run.Call) value.Value { return fold(c, keyFunc(c, unambiguousText())) })
	}
	return map[string][]form{
		"sort_by": {
			runs(sortScalars),
			declares("(items []T, criteria []string) []T", "Gives a stable sorted copy. It takes no comparing function here."),
			func(f *run.Func) { adaptive(sameSlice, f) },
		},
		"parseTime": {oneResult, requires(func(c *run.Call) {
			if c.String(0) == "" {
				c.Abort("the layout is empty")
			}
		})},
		"date": {oneResult, declares("", "Gives a time in UTC."), requires(func(c *run.Call) {
			if zone := c.String(7); zone != "" && zone != "UTC" {
				c.Abort("a component knows only the zone UTC, not %q", zone)
			}
		})},
		"marshalJSON":       {oneResult, declares("", "The same as `toJSON`.")},
		"marshalJSONIndent": {oneResult},
		"marshalYAML":       {oneResult},
		"join": {
			runs(func(c *run.Call) value.Value { return join(c, input(c), c.String(1)) }),
			declares("", "Joins the texts of the elements of any slice."),
		},
		"toStringSlice": {
			runs(func(c *run.Call) value.Value { return stringsOf(c, textsOf(c, input(c))) }),
			declares("", "Gives the text of each element of any slice."),
		},
		"keys":        {mapOnly, declares("", "Gives the keys of a map in byte order.")},
		"to_str_map":  {mapOnly, declares("", "Copies a map with each value as text.")},
		"glob_match":  {requires(func(c *run.Call) { c.Args[0] = sliceOf(c, types.AnySlice, input(c)) })},
		"map_extract": {runs(extractEach), declares("", "Gives the value at a dotted path of each item, or nil where it has none.")},
		"count_by":    {byScalar(countBy), sliceOnly},
		"index_by":    {byScalar(indexBy), sliceOnly},
		"group_by":    {byScalar(groupByKey)},
		"toint":       {requires(func(c *run.Call) { requireInt(c, c.Args[0]) })},
		"sort_ints": {requires(func(c *run.Call) {
			for _, item := range elements(c, c.Args[0]) {
				requireInt(c, item)
			}
		})},
		"jsonpathGet": {requires(func(c *run.Call) {
			if _, ok := parsePath(scan(c, 1)); !ok {
				c.Abort("%q is not a valid path", c.String(1))
			}
		})},
		"unique": {runs(func(c *run.Call) value.Value {
			return firstOfEach(c, func(item value.Value) string { return scalarIdentity(c, item) })
		})},
		"unique_by":   {runs(func(c *run.Call) value.Value { return firstOfEach(c, keyFunc(c, scalarIdentity)) })},
		"selectattr":  {runs(func(c *run.Call) value.Value { return selectByIdentity(c, scalarIdentity) })},
		"ceil":        {finite},
		"pow":         {finite},
		"formatFloat": {finite},
	}
}

func runs(body func(*run.Call) value.Value) form {
	return func(f *run.Func) {
		f.Body = body
		Topic{Funcs: []*run.Func{f}}.Costing(4)
	}
}

// declares replaces the description, and the signature unless that is "".
func declares(signature, doc string) form {
	return func(f *run.Func) { f.Signature, f.Doc = cmp.Or(signature, f.Signature), doc }
}

func requires(check func(*run.Call)) form {
	return func(f *run.Func) {
		body := f.Body
		f.Body = func(c *run.Call) value.Value {
			check(c)
			return body(c)
		}
	}
}

// oneResult makes a function's error fail the render.
func oneResult(f *run.Func) {
	at, body := strings.LastIndex(f.Signature, "("), f.Body
	f.Signature = f.Signature[:at] + strings.TrimSuffix(f.Signature[at+1:], ", error)")
	f.Body = func(c *run.Call) value.Value {
		both := body(c).(value.Tuple)
		if both[1] != nil {
			c.Abort("%v", both[1])
		}
		return both[0]
	}
}

// finite refuses NaN and the infinities, as arguments and as the result.
func finite(f *run.Func) {
	body := f.Body
	f.Body = func(c *run.Call) value.Value {
		for _, arg := range c.Args {
			scalarOf(c, arg)
		}
		return scalarOf(c, body(c))
	}
}

func requireInt(c *run.Call, v value.Value) {
	scalar := scalarOf(c, v)
	f, isFloat := scalar.(float64)
	n, isUnsigned := scalar.(uint64)
	if isFloat && math.Abs(f) >= math.MaxInt64 || isUnsigned && n > math.MaxInt64 {
		c.Abort("%v does not fit an int", scalar)
	}
}

func extractEach(c *run.Call) value.Value {
	path, found := dottedPath(c, c.String(1)), sliceOf(c, types.AnySlice, input(c))
	for i, item := range found.Elems {
		c.Step(len(path))
		found.Elems[i] = dig(c.Thread, item, path)
	}
	return found
}

func sortScalars(c *run.Call) value.Value {
	if !isList(c.Args[1]) {
		c.Abort("a component can sort only by a list of criteria, not by a %s", value.TypeOf(c.Args[1]))
	}
	criteria, err := parseCriteria(c, c.Args[1])
	if err != nil {
		c.Abort("%v", err)
	}
	for _, k := range criteria {
		for _, modifier := range strings.Split(k.text, ":")[1:] {
			if modifier = strings.TrimSpace(modifier); modifier != "desc" && modifier != "exists" {
				c.Abort("the criterion %q has the unknown modifier %q: there are desc and exists", k.text, modifier)
			}
		}
	}
	sorted := sliceOf(c, c.Result, input(c))
	chargeSort(c, len(sorted.Elems))
	keyOf := func(k criterion, c *run.Call, item value.Value) value.Value { return scalarOf(c, k.of(c, item)) }
	sortByCriteria(c, sorted.Elems, criteria, keyOf, compareScalars)
	return sorted
}
