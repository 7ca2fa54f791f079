package route

import (
	"encoding/hex"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// normalizeAction compiles "normalize-uri". HAProxy's parser has a fault: where a normalizer takes an option and a condition
// follows instead, the rule is left as the first normalizer of its list.
func normalizeAction(normalizer, option string, conditional bool) action {
	mistaken := conditional && option == "" && (strings.HasPrefix(normalizer, "percent-") || normalizer == "path-strip-dotdot")
	spoil := (*trace).setURI
	if option == "strict" {
		spoil = nil
	}
	return effect(func(t *trace) {
		if !mistaken {
			t.normalize(normalizer, option)
			return
		}
		t.assume("HAProxy runs path-merge-slashes for a " + normalizer + " that has a condition, as 2.6.12 and 3.4.0 do")
		t.normalize("path-merge-slashes", "")
	}, spoil)
}

// normalize carries out "normalize-uri", with its option "strict" or "full".
func (t *trace) normalize(normalizer, option string) {
	t.read("uri")
	if t.uri.kind == unknown {
		if option == "strict" {
			t.giveUp(t.uri.text)
		}
		return
	}
	origin, path, query := splitURI(t.uri.text)
	wellFormed := true
	switch normalizer {
	case "path-merge-slashes":
		for strings.Contains(path, "//") {
			path = strings.ReplaceAll(path, "//", "/")
		}
	case "path-strip-dot":
		segments := slices.DeleteFunc(strings.SplitAfter(path, "/"), func(s string) bool { return s == "./" || s == "." })
		path = strings.Join(segments, "")
	case "path-strip-dotdot":
		path = stripParents(path, option == "full")
	case "query-sort-by-name":
		query = sortQuery(query)
	case "percent-to-uppercase":
		path, wellFormed = mapEscapes(path+query, func(escape string, _ byte) string { return upper(escape) })
		query = ""
	case "percent-decode-unreserved":
		path, wellFormed = mapEscapes(path+query, decodeUnreserved)
		query = ""
	case "fragment-strip":
		path, _, _ = strings.Cut(path+query, "#")
		query = ""
	case "fragment-encode":
		path, query = strings.ReplaceAll(path+query, "#", "%23"), ""
	default:
		t.setURI(notModelled("normalizer", normalizer))
		return
	}
	if !wellFormed && option == "strict" {
		t.fail(400, "the URI has a percent sign without two hexadecimal digits")
	} else if uri := origin + path + query; uri != t.uri.text {
		t.setURI(stringValue(uri))
	}
}

// stripParents removes each ".." with the segment before it. With full, one that has none goes too.
func stripParents(path string, full bool) string {
	segments := strings.Split(path, "/")
	if segments[len(segments)-1] == ".." {
		segments = append(segments, "")
	}
	kept := segments[:1:1]
	for _, segment := range segments[1:] {
		switch hasParent := len(kept) > 1 && kept[len(kept)-1] != ".."; {
		case segment == ".." && hasParent:
			kept = kept[:len(kept)-1]
		case segment != ".." || !full:
			kept = append(kept, segment)
		}
	}
	return strings.Join(kept, "/")
}

func sortQuery(query string) string {
	if query == "" {
		return ""
	}
	parameters := strings.Split(strings.TrimSuffix(query[1:], "&"), "&")
	slices.SortStableFunc(parameters, func(a, b string) int {
		a, _, _ = strings.Cut(a, "=")
		b, _, _ = strings.Cut(b, "=")
		return strings.Compare(a, b)
	})
	return "?" + strings.Join(parameters, "&")
}

// mapEscapes replaces each %XX, and reports whether every percent sign begins one.
func mapEscapes(text string, replace func(escape string, b byte) string) (string, bool) {
	var out strings.Builder
	wellFormed := true
	for i := 0; i < len(text); i++ {
		if text[i] == '%' {
			if b, err := hex.DecodeString(text[i+1 : min(i+3, len(text))]); err == nil && len(b) == 1 {
				out.WriteString(replace(text[i:i+3], b[0]))
				i += 2
				continue
			}
			wellFormed = false
		}
		out.WriteByte(text[i])
	}
	return out.String(), wellFormed
}

func isUnreserved(b byte) bool {
	return syntax.IsLetter(b) || syntax.IsDigit(b) || strings.IndexByte("-._~", b) >= 0
}

func decodeUnreserved(escape string, b byte) string {
	if isUnreserved(b) {
		return string(rune(b))
	}
	return escape
}

// escapeBytes writes each byte that needs it as %XX.
func escapeBytes(text string, needs func(byte) bool) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		if needs(b) {
			out.WriteString("%" + upper(hex.EncodeToString([]byte{b})))
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}
