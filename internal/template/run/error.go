package run

import "fmt"

// Pos is a range of bytes in the text of a template.
type Pos struct {
	File       string
	Start, End int
}

// Link is one step in a chain of files and macros. Links are shared and never change.
type Link struct {
	// Name says what was entered, such as `macro Backend` or `snippet "frontends"`.
	Name string
	// From is where it was entered from, and Outer is how that place was reached.
	From  Pos
	Outer *Link
}

// Error is a compile or render error.
type Error struct {
	Pos     Pos
	Message string
	// Chain is nil at the top level of a root.
	Chain *Link
	// Suggestion, when set, is the text that was probably meant in place of Pos.
	Suggestion string
	// Fatal marks a render error that recover does not catch.
	Fatal bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:+%d: %s", e.Pos.File, e.Pos.Start, e.Message)
}

// Origin is the place that wrote the first non-blank byte of an output line.
type Origin struct {
	File   string
	Offset int
	Chain  *Link
	// Owner is the host's own mark on an origin that it hands in through Thread.Adopt. It must be comparable.
	Owner any
}

// Output is what a root wrote. No final newline has been added.
type Output struct {
	Text string
	// Origins has one entry for each line of Text, when the thread asked for them. It is nil for an output of
	// millions of lines or writes.
	Origins []Origin
}
