package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// manual holds the facts of HAProxy's configuration.txt.
type manual struct {
	version string
	entries []entry
	// matrix maps a proxy keyword, of one or more words, to its marks for defaults, frontend, listen and backend.
	matrix map[string]string
}

// entry is the line that opens the description of a keyword.
type entry struct {
	// chapter is the number and the title.
	chapter string
	usage   string
}

var (
	versionLine = regexp.MustCompile(`(?m)^\s+version (\d+\.\d+)\s*$`)
	chapterLine = regexp.MustCompile(`^\d+(\.\d+)*\.? \S`)
	matrixRow   = regexp.MustCompile(`^([a-z][\w -]*?) +(?:\(\*\)|\(deprecated\))? +([X-])(?: \(!\))? +([X-]) +([X-]) +([X-])$`)
	usageLine   = regexp.MustCompile(`^(?:51d|[a-z])[\w.+-]*(?:$|[ (\[])`)
	argument    = regexp.MustCompile(`<[^>]*>|\([^)]*\)`)
	proseWord   = regexp.MustCompile(`\b(the|is|are|of|a|and|that|be|will|it|this|for)( |$)|\w[.,:]$`)
)

func readManual(path string) (*manual, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var text io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if text, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	data, err := io.ReadAll(text)
	return parseManual(string(data)), err
}

func parseManual(text string) *manual {
	m := &manual{matrix: map[string]string{}}
	if match := versionLine.FindStringSubmatch(text); match != nil {
		m.version = match[1]
	}
	// Usage lines stand in column 0, between a blank line and their indented description. Prose stands there too.
	var run []entry
	chapter, prose := "", false
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		switch {
		case chapterLine.MatchString(line) && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "---"):
			chapter, run = line, nil
		case strings.HasSuffix(chapter, "keywords matrix"):
			if row := matrixRow.FindStringSubmatch(line); row != nil && strings.Contains(chapter, "Proxy") {
				m.matrix[row[1]] = strings.Join(row[2:], "")
			}
		case line == "":
			prose = false
		case line[0] == ' ':
			m.entries, run = append(m.entries, run...), nil
		case !prose && usageLine.MatchString(line) && !proseWord.MatchString(argument.ReplaceAllString(line, "_")):
			run = append(run, entry{chapter, line})
		default:
			prose, run = true, nil
		}
	}
	return m
}

var keywordName = regexp.MustCompile(`^[\w.+-]+`)

// keywords maps each word that follows prefix, in the chapters that match, to the rests of its usage lines.
func (m *manual) keywords(chapters, prefix string) map[string][]string {
	pattern, found := regexp.MustCompile(chapters), map[string][]string{}
	for _, e := range m.entries {
		if rest, ok := strings.CutPrefix(e.usage, prefix); ok && pattern.MatchString(e.chapter) {
			if name := keywordName.FindString(rest); name != "" {
				found[name] = append(found[name], strings.TrimSpace(rest[len(name):]))
			}
		}
	}
	return found
}
