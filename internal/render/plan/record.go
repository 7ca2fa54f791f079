package plan

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"haplab/internal/base/spell"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// A field is a key of a record, with a pointer to where its value goes.
type field struct {
	key string
	to  any
}

// decode fills fields from a template's map. Nothing is converted from or to text.
func decode(record value.Value, fields ...field) error {
	m, _ := record.(*value.Map)
	if !value.Is(record, types.AnyMap) {
		return fmt.Errorf("it must be a map[string]any, not a %s", value.TypeOf(record))
	}
	for _, entry := range m.Entries() {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == entry.Name })
		if i < 0 {
			return unknownKey(entry.Name, fields)
		}
		if value.IsNil(entry.Value) {
			continue
		}
		if err := decodeValue(entry.Value, fields[i].to); err != nil {
			return fmt.Errorf("%q: %w", entry.Name, err)
		}
	}
	return nil
}

func unknownKey(key string, fields []field) error {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	if near := spell.Nearest(key, keys); near != "" {
		return fmt.Errorf("unknown key %q; did you mean %q?", key, near)
	}
	return fmt.Errorf("unknown key %q; the keys are %s", key, strings.Join(keys, ", "))
}

func decodeValue(v value.Value, to any) (err error) {
	ok, want := false, ""
	switch to := to.(type) {
	case *string:
		want = "a string"
		*to, ok = v.(string)
	case *bool:
		want = "a bool"
		*to, ok = v.(bool)
	case *int:
		want = "a whole number"
		*to, ok = wholeNumber(v)
	case **int:
		*to = new(0)
		return decodeValue(v, *to)
	case *[]string:
		*to, err = decodeList(v, types.String, func(v value.Value) (line string, err error) {
			err = decodeValue(v, &line)
			return line, err
		})
		return err
	case *[]Server:
		*to, err = decodeList(v, types.AnyMap, decodeServer)
		return err
	case *[]Keyword:
		*to, err = decodeList(v, types.AnyMap, decodeKeyword)
		return err
	}
	if !ok {
		return fmt.Errorf("it must be %s, not a %s", want, value.TypeOf(v))
	}
	return nil
}

func wholeNumber(v value.Value) (int, bool) {
	switch n := v.(type) {
	case int:
		return n, true
	case int64:
		return int(n), true
	case float64:
		return int(n), n == math.Trunc(n) && math.Abs(n) < math.MaxInt64
	}
	return 0, false
}

// decodeList reads a slice of elem, or of any. An empty one gives nil, as an absent one does.
func decodeList[T any](v value.Value, elem *types.Type, one func(value.Value) (T, error)) ([]T, error) {
	slice, isSlice := v.(*value.Slice)
	if !isSlice || !value.Is(v, types.AnySlice) && !types.Identical(slice.Type.Elem, elem) {
		return nil, fmt.Errorf("it must be a list of %s, not a %s", elem, value.TypeOf(v))
	}
	var list []T
	for i, item := range slice.Elems {
		decoded, err := one(item)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i, err)
		}
		list = append(list, decoded)
	}
	return list, nil
}

func named(name string, err error) error {
	if err == nil && name == "" {
		return fmt.Errorf("%q is required", "name")
	}
	return err
}

func decodeKeyword(v value.Value) (k Keyword, err error) {
	err = decode(v, field{"name", &k.Name}, field{"args", &k.Args})
	return k, named(k.Name, err)
}

func decodeServer(v value.Value) (s Server, err error) {
	err = decode(v, field{"name", &s.Name}, field{"address", &s.Address}, field{"port", &s.Port}, field{"weight", &s.Weight},
		field{"guid", &s.GUID}, field{"comment", &s.Comment}, field{"template", &s.Template}, field{"disabled", &s.Disabled},
		field{"extra", &s.Extra})
	return s, named(s.Name, err)
}

// NewBackend checks the record of a backend, and gives its section.
func NewBackend(record value.Value, text string) (*Section, error) {
	b := &Backend{Shape: Structural}
	err := decode(record, field{"name", &b.Name}, field{"profile", &b.Profile}, field{"mode", &b.Mode}, field{"guid", &b.GUID},
		field{"balance", &b.Balance}, field{"hashType", &b.HashType}, field{"shape", &b.Shape}, field{"shapeReason", &b.ShapeReason},
		field{"body", &b.Body}, field{"comments", &b.Comments}, field{"servers", &b.Servers}, field{"defaultServer", &b.DefaultServer})
	switch err = named(b.Name, err); {
	case err != nil:
		return nil, err
	case !slices.Contains([]string{"", "http", "tcp", "spop"}, b.Mode):
		return nil, fmt.Errorf(`"mode" is %q, and must be http, tcp or spop`, b.Mode)
	case b.Shape != Dynamic && b.Shape != Structural:
		return nil, fmt.Errorf(`"shape" is %q, and must be %s or %s`, b.Shape, Dynamic, Structural)
	}
	return &Section{Kind: BackendSection, Name: b.Name, Text: text, Backend: b}, checkName(b.Name)
}

// NewProfile builds a named defaults section from its record. Equal bodies give one name.
func NewProfile(record value.Value) (*Section, error) {
	var mode, balance, hashType string
	var keywords []Keyword
	var lines, body []string
	err := decode(record, field{"mode", &mode}, field{"balance", &balance}, field{"hashType", &hashType},
		field{"defaultServer", &keywords}, field{"profile", &lines})
	if err != nil {
		return nil, err
	}
	options := make([]string, len(keywords))
	for i, k := range keywords {
		options[i] = strings.TrimSpace(k.Name + " " + strings.Join(k.Args, " "))
	}
	settings := [][2]string{{"mode", mode}, {"balance", balance}, {"hash-type", hashType}, {"default-server", strings.Join(options, " ")}}
	for _, setting := range settings {
		if setting[1] != "" {
			body = append(body, setting[0]+" "+setting[1])
		}
	}
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			body = append(body, line)
		}
	}
	const droppedBits = 16
	name := fmt.Sprintf("haptic-be-%012x", xxhash.Sum64String(strings.Join(body, "\n"))>>droppedBits)
	text := strings.Join(append([]string{"defaults " + name + " from haptic-base"}, body...), "\n    ") + "\n"
	return &Section{Kind: ProfileSection, Name: name, Text: text}, nil
}

// NewSection gives a section without a record.
func NewSection(kind, name, text string) (*Section, error) {
	if Kind(kind) != BackendSection && Kind(kind) != ProfileSection {
		return nil, fmt.Errorf("the kind %q is neither %s nor %s", kind, BackendSection, ProfileSection)
	}
	return &Section{Kind: Kind(kind), Name: name, Text: text}, checkName(name)
}

func checkName(name string) error {
	unusual := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("_.:-", r)
	}
	if name == "" || strings.ContainsFunc(name, unusual) {
		return fmt.Errorf("the name %q must be one or more of A-Z a-z 0-9 _ . : -", name)
	}
	return nil
}
