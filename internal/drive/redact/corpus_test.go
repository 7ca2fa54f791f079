package redact

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// eachText runs a test for each text of a file in testdata.
func eachText(t *testing.T, file string, test func(t *testing.T, text string)) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range strings.Split(string(data), "\n=== ")[1:] {
		name, text, _ := strings.Cut(entry, "\n")
		t.Run(name, func(t *testing.T) { test(t, text+"\n") })
	}
}

var marked = regexp.MustCompile(`⟦(.*?)⟧`)

func TestNoCredentialIsLeft(t *testing.T) {
	eachText(t, "leaks.txt", func(t *testing.T, text string) {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			report := redacted("", strings.ReplaceAll(marked.ReplaceAllString(text, "$1"), "\n", lineEnd))
			got := report.Files[1].Text
			for _, secret := range marked.FindAllStringSubmatch(text, -1) {
				if strings.Contains(got, secret[1]) {
					t.Fatalf("%s is left, with the warnings %v, in\n%s", secret[1], report.Warnings, got)
				}
			}
			rest := strings.Split(marked.ReplaceAllString(strings.ReplaceAll(text, "\n", lineEnd), "\x00"), "\x00")
			for _, part := range rest {
				if !strings.Contains(got, part) {
					t.Fatalf("%q has changed in\n%s", part, got)
				}
			}
			if again := redacted("", got); len(again.Replaced) > 0 {
				t.Fatalf("sharing it on replaces %v in\n%s", again.Replaced, got)
			}
		}
	})
}

func TestCleanTextsAreLeftAlone(t *testing.T) {
	eachText(t, "clean.txt", func(t *testing.T, text string) {
		if report := redacted(text, ""); report.Files[0].Text != text || len(report.Warnings) > 0 {
			t.Errorf("replaced %v, and warned of %v", report.Replaced, report.Warnings)
		}
	})
}
