package ignore

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ohler55/ojg/jp"

	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
)

// freeKeys finds the key after a field that holds names of the user's choosing, which often have dots in them.
var freeKeys = regexp.MustCompile(`^(.*?\.(?:annotations|labels|matchLabels|nodeSelector|data|binaryData|stringData|limits|requests))\.([^\[\]]+)$`)

var dottedKey = regexp.MustCompile(`\.[^.\[\]'"]*[-/ ][^.\[\]'"]*`)

// Respell returns the path that an invalid one was probably meant to be, or "".
func Respell(text string) string {
	if len(text) > longestPath {
		return ""
	}
	text = strings.TrimRight(strings.Trim(text, "{} "), ".[")
	if pointer, ok := strings.CutPrefix(text, "/"); ok {
		var place Place
		for step := range strings.SplitSeq(pointer, "/") {
			if index, err := strconv.Atoi(step); err == nil {
				place = append(place, index)
			} else {
				place = append(place, strings.NewReplacer("~1", "/", "~0", "~").Replace(step))
			}
		}
		return place.String()
	}
	if text = strings.TrimLeft(text, "$@"); text == "" {
		return ""
	}
	if text[0] != '.' && text[0] != '[' {
		text = "." + text
	}
	candidates := []string{text, dottedKey.ReplaceAllStringFunc(text, func(key string) string { return Spell(key[1:]) })}
	if m := freeKeys.FindStringSubmatch(text); m != nil {
		candidates = slices.Insert(candidates, 0, m[1]+Spell(strings.ReplaceAll(m[2], `\`, "")))
	}
	for _, candidate := range candidates {
		if _, err := Parse("$" + candidate); err == nil {
			return "$" + candidate
		}
	}
	return ""
}

// Nearest returns the closest path that selects something in object, or "". likely is false when it is only the
// part of the path that exists, which would ignore more than was meant.
func (p Path) Nearest(object plain.Map) (path string, likely bool) {
	text, complete := p.repair(object)
	if complete {
		return text, true
	}
	if moved := p.sameName(object); moved != "" {
		return moved, true
	}
	if text == "$" {
		return "", false
	}
	return text, false
}

// repair follows the path and mends each step that leads nowhere. It stops at one that it cannot mend.
func (p Path) repair(object plain.Map) (text string, complete bool) {
	text = "$"
	var value any = object
	take := func(step any) {
		text += Spell(step)
		value, _ = plain.Get(value, step)
	}
	for rest := p.steps; len(rest) > 0; {
		step := rest[0]
		key, isKey := step.(jp.Child)
		list, isList := value.([]any)
		fields, isMap := value.(plain.Map)
		switch found := children(value, step); {
		case len(found) > 0 && isKey:
			take(found[0])
		case len(found) > 0:
			text += string(step.Append(nil, true, false))
			value, _ = plain.Get(value, found[0])
		case isList && len(list) > 0 && isKey:
			named := slices.IndexFunc(list, func(item any) bool { return plain.At[string](item, "name") == string(key) })
			if take(max(named, 0)); named < 0 {
				continue
			}
		case isList && len(list) > 0:
			take(len(list) - 1)
		case isMap && isKey:
			name, used := nearestKey(fields, rest)
			if used == 0 {
				return text, false
			}
			take(name)
			rest = rest[used-1:]
		case !isMap && !isList:
			return text, true
		default:
			return text, false
		}
		rest = rest[1:]
	}
	return text, true
}

// nearestKey finds the key that steps begin with, either split at its dots or misspelt, and how many steps it takes.
func nearestKey(fields plain.Map, steps jp.Expr) (name string, used int) {
	var parts []string
	for _, step := range steps {
		key, ok := step.(jp.Child)
		if !ok {
			break
		}
		parts = append(parts, string(key))
		name = strings.Join(parts, ".")
		if _, ok := fields[name]; ok {
			return name, len(parts)
		}
	}
	if name = spell.Nearest(parts[0], plain.Keys(fields)); name != "" {
		return name, 1
	}
	return "", 0
}

// mostCandidates bounds the edit distances worked out for one path.
const mostCandidates = 200

// sameName finds a field elsewhere that has the path's last key, for a path that skips or adds a level.
func (p Path) sameName(object plain.Map) (best string) {
	if len(p.steps) == 0 {
		return ""
	}
	last, ok := p.steps[len(p.steps)-1].(jp.Child)
	if !ok {
		return ""
	}
	pairs, _ := selectPairs(jp.Expr{jp.Descent('.'), last}, nil, object)
	least := 0
	for _, pair := range pairs[:min(len(pairs), mostCandidates)] {
		candidate := pair.Desired.String()
		if len(candidate) > longestPath {
			continue
		}
		if distance := spell.Distance(p.Text, candidate); best == "" || distance < least {
			best, least = candidate, distance
		}
	}
	return best
}
