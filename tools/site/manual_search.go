package main

import (
	"html"
	"regexp"
	"strings"

	"haplab/web/page"
)

// A section is what the manual's search finds: the text from one heading to the next. web/src/apps/manual reads it.
type section struct {
	URL     string `json:"url"`
	Page    string `json:"page"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

// These match the HTML that goldmark writes, in which a < of the text is always escaped.
var (
	heading = regexp.MustCompile(`<h([1-6]) id="([^"]*)">(.*?)</h[1-6]>`)
	// unsearched is a table's head, and the output of an example.
	unsearched = regexp.MustCompile(`(?s)<thead>.*?</thead>|<pre class="haplab-generated".*?</pre>`)
	cellBreak  = regexp.MustCompile(`</td>\s*<td[^>]*>`)
	blockEnd   = regexp.MustCompile(`</(?:p|li|tr|pre|summary)>`)
	tag        = regexp.MustCompile(`<[^>]*>`)
)

func sectionsOf(chapter page.Chapter, body string) []section {
	var sections []section
	headings := heading.FindAllStringSubmatchIndex(body, -1)
	for i, at := range headings {
		end := len(body)
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		s := section{URL: chapter.Name + ".html", Page: chapter.Title, Heading: chapter.Title, Text: plainText(body[at[1]:end])}
		if body[at[2]:at[3]] != "1" {
			s.URL, s.Heading = s.URL+"#"+body[at[4]:at[5]], plainText(body[at[6]:at[7]])
		}
		sections = append(sections, s)
	}
	return sections
}

// plainText gives a line for each paragraph, item, row and block of code.
func plainText(markup string) string {
	var lines []string
	for _, block := range blockEnd.Split(cellBreak.ReplaceAllString(unsearched.ReplaceAllString(markup, ""), " · "), -1) {
		if words := strings.Fields(html.UnescapeString(tag.ReplaceAllString(block, ""))); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}
