package syntax

import "testing"

// FuzzSplit holds that the text at a word's span is that word again.
func FuzzSplit(f *testing.F) {
	f.Add("a \"b c\"'d' e\\ f\\x41 # g\r\n\t\"${H}\" '' \\")
	f.Fuzz(func(t *testing.T, text string) {
		for lines := (splitter{text: text}); lines.scan(); {
			if lines.flaw != nil {
				continue
			}
			for _, w := range lines.words {
				again := splitter{text: text[w.Start:w.End]}
				if !again.scan() || len(again.words) != 1 || again.words[0].Text != w.Text {
					t.Errorf("%q at %v splits into %+v", w.Text, w.Span, again.words)
				}
			}
		}
	})
}
