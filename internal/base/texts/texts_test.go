package texts

import (
	"slices"
	"strings"
	"testing"
)

func TestClipKeepsCharactersWhole(t *testing.T) {
	for n, want := range []string{"…", "a…", "a…", "aé…", "aéb", "aéb"} {
		if got := Clip("aéb", n); got != want {
			t.Errorf("Clip to %d = %q, want %q", n, got, want)
		}
	}
}

func TestOffsetAndPositionAreEachOthersReverse(t *testing.T) {
	text := "aé\n\n" + strings.Repeat("€x", 2000) + "\nlast"
	lines, line, column := Index(text), 1, 1
	for offset, r := range text + "$" {
		if l, c := lines.Position(offset); l != line || c != column || lines.Offset(line, column) != offset {
			t.Fatalf("offset %d is %d:%d, and %d:%d is offset %d", offset, l, c, line, column, lines.Offset(line, column))
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
	}
	got := []int{lines.Offset(1, 99), lines.Offset(3, 99999), lines.Offset(9, 1)}
	if want := []int{3, len(text) - 5, len(text)}; !slices.Equal(got, want) {
		t.Errorf("places outside the text are at %v, want %v", got, want)
	}
}

func TestSavedFilesCountAsTheyAreRead(t *testing.T) {
	lines := IndexSaved(BOM + "a\r\nb\rc\n")
	if got := []string{lines.Line(1), lines.Line(2), lines.Line(3), lines.Line(4)}; !slices.Equal(got, []string{"a", "b", "c", ""}) {
		t.Errorf("lines %q", got)
	}
}

func TestEditedAgreesWithIndex(t *testing.T) {
	const text = "a\n\nbc\nd\n"
	for start := range len(text) + 1 {
		for end := start; end <= len(text); end++ {
			edited := text[:start] + "\nx\n" + text[end:]
			if got, want := Index(text).Edited(edited, start, end).starts, Index(edited).starts; !slices.Equal(got, want) {
				t.Errorf("%d to %d: %v, want %v", start, end, got, want)
			}
		}
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"\xff\xfea\x00\x3d\xd8\x00\xde": "a😀", "\xfe\xff\x00a\x00\xe9": "aé", "a\x00:\x00": "a:", "\x00a\x00:": "a:",
		"é": "é", "caf\xe9": "caf\xe9", "": "",
	} {
		if got := Decode(data); got != want {
			t.Errorf("%q is decoded as %q, want %q", data, got, want)
		}
	}
}
