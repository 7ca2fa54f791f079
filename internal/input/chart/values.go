package chart

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
)

// asJSON returns a copy of plain data in which every number is a float64, as it is in Helm.
func asJSON(value any) any {
	switch value := value.(type) {
	case plain.Map:
		copied := make(plain.Map, len(value))
		for key, inner := range value {
			copied[key] = asJSON(inner)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, inner := range value {
			copied[i] = asJSON(inner)
		}
		return copied
	case int64:
		return float64(value)
	}
	return value
}

// outline returns the mappings of values, with a short text for each value of another kind.
func outline(values plain.Map) plain.Map {
	short := make(plain.Map, len(values))
	for key, value := range values {
		if inner, ok := value.(plain.Map); ok {
			short[key] = outline(inner)
		} else {
			short[key] = texts.Clip(plain.JSON(value), 40)
		}
	}
	return short
}

// underlay adds to values what only defaults has, at every depth. Unless nulls are kept, a null in values
// removes its default, and one in defaults is left out.
func underlay(values, defaults plain.Map, keepNulls bool) plain.Map {
	if values == nil {
		values = plain.Map{}
	}
	for key, fallback := range defaults {
		value, given := values[key]
		inner, innerIsMap := value.(plain.Map)
		below, belowIsMap := fallback.(plain.Map)
		switch {
		case fallback == nil && !keepNulls:
		case belowIsMap && (innerIsMap || !given):
			values[key] = underlay(inner, below, keepNulls)
		case !given:
			values[key] = plain.Clone(fallback)
		case value == nil && !keepNulls:
			delete(values, key)
		}
	}
	return values
}

// coalesce completes values, which it changes, with the defaults of a chart and of its subcharts.
func coalesce(c *Chart, values plain.Map, keepNulls bool) (plain.Map, error) {
	defaults := maps.Clone(c.defaults)
	for _, subchart := range c.subcharts {
		// A null below a subchart's name has to reach that chart's own defaults.
		own, given := values[subchart.Name].(plain.Map)
		if below, ok := defaults[subchart.Name].(plain.Map); ok && given {
			underlay(own, below, true)
			delete(defaults, subchart.Name)
		}
	}
	for key, fallback := range defaults {
		// At the top, and only there, a null also removes a default that is null.
		if value, given := values[key]; given && value == nil && fallback == nil && !keepNulls {
			delete(values, key)
		}
	}
	values = underlay(values, defaults, keepNulls)
	for _, subchart := range c.subcharts {
		value, given := values[subchart.Name]
		own, ok := value.(plain.Map)
		if given && !ok {
			return nil, fmt.Errorf("the value %s belongs to the subchart of that name, and must be a mapping", subchart.Name)
		}
		if own == nil {
			own = plain.Map{}
		}
		own["global"] = passGlobals(plain.At[plain.Map](values, "global"), plain.At[plain.Map](own, "global"))
		var err error
		if values[subchart.Name], err = coalesce(subchart, own, keepNulls); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// passGlobals lays a parent's global values over a subchart's. A mapping and anything else do not replace each other.
func passGlobals(parent, own plain.Map) plain.Map {
	if own == nil {
		own = plain.Map{}
	}
	for key, value := range parent {
		over, overIsMap := value.(plain.Map)
		under, underIsMap := own[key].(plain.Map)
		if _, present := own[key]; present && overIsMap != underIsMap {
			continue
		}
		if overIsMap {
			// Helm copies one level only, so the parent sees what is added further down.
			value = underlay(maps.Clone(over), under, true)
		}
		own[key] = value
	}
	return own
}

// enable returns the chart with only the subcharts that the values switch on, each under its alias, and with the
// defaults that it imports from them.
func enable(c *Chart, given plain.Map) (*Chart, error) {
	charts := 0
	named, err := applyAliases(c, &charts)
	if err != nil {
		return nil, err
	}
	values, err := coalesce(named, plain.Clone(given), false)
	if err == nil {
		err = prune(named, values, plain.At[plain.Map](values, "tags"))
	}
	return named, err
}

// applyAliases returns a copy of a chart whose subcharts are named as its dependencies say.
func applyAliases(c *Chart, charts *int) (*Chart, error) {
	if *charts++; *charts > mostCharts {
		return nil, fmt.Errorf("the chart cannot be run: %w", errTooManyCharts)
	}
	named := *c
	named.Dependencies, named.subcharts = slices.Clone(c.Dependencies), nil
	add := func(subchart *Chart, alias string) error {
		copied, err := applyAliases(subchart, charts)
		if err == nil {
			copied.Name = cmp.Or(alias, copied.Name)
			named.subcharts = append(named.subcharts, copied)
		}
		return err
	}
	for _, subchart := range c.subcharts {
		if !slices.ContainsFunc(c.Dependencies, subchart.satisfies) {
			if err := add(subchart, ""); err != nil {
				return nil, err
			}
		}
	}
	for i, wanted := range c.Dependencies {
		named.Dependencies[i].Name = cmp.Or(wanted.Alias, wanted.Name)
		found := slices.IndexFunc(c.subcharts, func(subchart *Chart) bool { return subchart.satisfies(wanted) })
		if found >= 0 {
			if err := add(c.subcharts[found], wanted.Alias); err != nil {
				return nil, err
			}
		} else if c.dir == "" && !slices.ContainsFunc(c.subcharts, func(subchart *Chart) bool { return subchart.Name == wanted.Name }) {
			return nil, fmt.Errorf("the chart depends on %q, which is not in its charts/ folder: run `helm dependency build`", wanted.Name)
		}
	}
	return &named, nil
}

func (c *Chart) satisfies(wanted dependency) bool {
	return c.Name == wanted.Name && inRange(wanted.Version, c.Version)
}

func inRange(constraint, version string) bool {
	allowed, err := semver.NewConstraint(constraint)
	if err != nil {
		return false
	}
	parsed, err := semver.NewVersion(version)
	return err == nil && allowed.Check(parsed)
}

// prune removes from a copy that applyAliases made the subcharts that are switched off.
func prune(c *Chart, values, tags plain.Map) error {
	c.Dependencies = slices.DeleteFunc(c.Dependencies, func(d dependency) bool {
		off := !d.enabled(values, tags)
		c.subcharts = slices.DeleteFunc(c.subcharts, func(subchart *Chart) bool { return off && subchart.Name == d.Name })
		return off
	})
	for _, subchart := range c.subcharts {
		if err := prune(subchart, plain.At[plain.Map](values, subchart.Name), tags); err != nil {
			return err
		}
	}
	if len(c.Dependencies) == 0 {
		return nil
	}
	defaults, err := coalesce(c, plain.Map{}, true)
	for _, d := range c.Dependencies {
		for _, entry := range d.ImportValues {
			child, parent := plain.At[string](entry, "child"), plain.At[string](entry, "parent")
			if export, ok := entry.(string); ok {
				child, parent = "exports."+export, "."
			}
			imported, ok := atPath(defaults, d.Name+"."+child).(plain.Map)
			for _, key := range slices.Backward(strings.FieldsFunc(parent, func(r rune) bool { return r == '.' })) {
				imported = plain.Map{key: imported}
			}
			if ok {
				underlay(defaults, plain.Clone(imported), true)
			}
		}
	}
	c.defaults = defaults
	return err
}

// enabled is decided by the first condition that names a boolean, and otherwise by the tags.
func (d dependency) enabled(values, tags plain.Map) bool {
	for condition := range strings.SplitSeq(strings.TrimSpace(d.Condition), ",") {
		if on, ok := atPath(values, condition).(bool); ok {
			return on
		}
	}
	tagged := func(on bool) bool {
		return slices.ContainsFunc(d.Tags, func(tag string) bool { return tags[tag] == on })
	}
	return tagged(true) || !tagged(false)
}

// atPath follows a dotted path, and gives nil where it leads nowhere.
func atPath(values plain.Map, path string) any {
	var value any = values
	for key := range strings.SplitSeq(path, ".") {
		value, _ = plain.Get(value, key)
	}
	return value
}
