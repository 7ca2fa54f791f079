// Package doctest finds the live examples in pages of Markdown or HTML, runs them, and writes their output into
// the page. web/src/apps/embed/markup.ts reads the same markup in the browser.
package doctest

// A Block is a text of an example, with its place in the page.
type Block struct {
	Text string
	// Line is the line of the page on which Text begins, or 0 for a text from the gallery.
	Line int
	// Indent is the number of characters before each line in the page, or -1 when markup hides that.
	Indent int
	// role is the block's data-role. name is that of its file: an input's data-name, or the data-file of expected lines.
	role, name string
	// highlighted says that it is a fence, or the HTML that MkDocs makes of one.
	highlighted bool
}

// An Example is one embed.
type Example struct {
	// Line is that of its opening tag.
	Line int

	// attributes are named without "data-".
	attributes map[string]string
	// haptic says that the markup is HAPTIC's.
	haptic   bool
	blocks   []Block
	solution *Block
	// expected holds lines that the output must have.
	expected []Block
	// wrapped says that it is, or stands in, a block element. cut says that a paragraph around it ends before it does.
	wrapped, cut bool
	// generated lists the byte ranges that an earlier build wrote, and end is the offset of the closing tag, or 0.
	generated [][2]int
	end       int
}

func (e *Example) has(attribute string) bool {
	_, ok := e.attributes[attribute]
	return ok
}
