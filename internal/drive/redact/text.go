package redact

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// These passes work on the text itself, for what stands in no Secret or cannot be parsed.

// rewrite replaces group 1 of each match by what change gives, and lists the matches that it changed.
func (r *Report) rewrite(file protocol.File, pattern *regexp.Regexp, what string, change func(string) string) string {
	var out strings.Builder
	done, line := 0, 1
	for _, match := range pattern.FindAllStringSubmatchIndex(file.Text, -1) {
		old := file.Text[match[2]:match[3]]
		if replacement := change(old); replacement != old {
			line += strings.Count(file.Text[done:match[2]], "\n")
			r.Replaced = append(r.Replaced, Item{file.Name, line, what})
			out.WriteString(file.Text[done:match[2]] + replacement)
			done, line = match[3], line+strings.Count(old, "\n")
		}
	}
	return out.String() + file.Text[done:]
}

const (
	// gap is what stands between the lines of a PEM block: in a block scalar, in a quoted one, or in a comment.
	gap = `(?:[\s\x{A0}#]|\\+[nrt ]|\\\r?\n)`
	// digit is one of base64, with the escapes that some writers of JSON use.
	digit     = `(?:[A-Za-z0-9+/=]|\\+/|\\+u00[23][BbDdFf])`
	keyBegins = `-----BEGIN(?:[A-Z0-9]|` + gap + `)*?PRIVATE` + gap + `+KEY(?: BLOCK)?-----` + gap + `*`
	pemHeader = `(?:(?:Proc-Type|DEK-Info): [\w,-]+|(?:Version|Comment): [^\n\\"']*)`
	pemBody   = `(?:` + pemHeader + gap + `+)*` + digit + `{4,}(?:` + gap + `+` + digit + `+)*`
)

var (
	privateKey = regexp.MustCompile(keyBegins + `(` + pemBody + `)` + gap + `*-----END`)
	// clippedKey is a key that has lost its last line, so only the lines of full length are known to belong to it.
	clippedKey = regexp.MustCompile(keyBegins + `(` + digit + `{40,}(?:` + gap + `+` + digit + `{40,})*)`)
	// encodedPEM begins as "-----BEGIN" does in base64.
	encodedPEM = regexp.MustCompile(`(LS0tLS1CRUdJT[A-Za-z0-9+/]+=*)`)
)

func (r *Report) privateKeys(file protocol.File) string {
	if strings.Contains(file.Text, "PRIVATE") {
		for _, pattern := range []*regexp.Regexp{privateKey, clippedKey} {
			file.Text = r.rewrite(file, pattern, "a private key", func(string) string { return encodedPlaceholder })
		}
	}
	return r.rewrite(file, encodedPEM, "a private key in base64", func(old string) string {
		if strings.Contains(decoded(old), "PRIVATE KEY") {
			return encodedLike(old)
		}
		return old
	})
}

// shortestCopy is the length from which a word of a comment is taken for a copy of a secret, and not for chance.
const shortestCopy = 8

var (
	comment = regexp.MustCompile(`(?m)(?:^|[ \t])#([^\r\n]*)`)
	token   = regexp.MustCompile(`[^\s"']+`)
)

// comments replaces the copies of secret values in comments, where people note what a base64 value stands for.
func (r *Report) comments(file protocol.File, replaced map[string]bool) string {
	if len(replaced) == 0 || !strings.Contains(file.Text, "#") {
		return file.Text
	}
	return r.rewrite(file, comment, "a copy of a secret value in a comment", func(old string) string {
		return token.ReplaceAllStringFunc(old, func(word string) string {
			if len(word) >= shortestCopy && replaced[word] {
				return placeholder
			}
			return word
		})
	})
}

var (
	mentionsSecret = regexp.MustCompile(`\bkind["']?:\s*["']?Secret|\bsecrets["']?:`)
	secretField    = regexp.MustCompile(`^[\s\x{A0}-]*["']?(?:data|stringData|` + regexp.QuoteMeta(lastApplied) + `)["']?:`)
	fieldName      = regexp.MustCompile(`^[\s\x{A0}]*["']?[\w.-]+["']?:\s`)
	// inlineField opens a secret field in the middle of a line, as in JSON without line breaks.
	inlineField = regexp.MustCompile(`[{,] *"?(?:data|stringData|` + regexp.QuoteMeta(lastApplied) + `)"?: *(\{[^}]*|"(?:[^"\\]|\\.)*)`)
)

// unreadable handles a file that does not parse. Its structure is a guess from the indentation, so the guess errs on
// the side of replacing, and the user is told to look.
func (r *Report) unreadable(file protocol.File) string {
	if !mentionsSecret.MatchString(file.Text) {
		return file.Text
	}
	r.Warnings = append(r.Warnings, Item{File: file.Name, What: "a part of it cannot be read as YAML, so its Secrets may not all have been found"})
	documents := strings.Split(file.Text, "\n---")
	first := 1
	for i, document := range documents {
		lines := strings.Split(document, "\n")
		if mentionsSecret.MatchString(document) && !parses(document) {
			for _, line := range blankOut(lines) {
				r.Replaced = append(r.Replaced, Item{file.Name, first + line, "a value in a Secret that cannot be read"})
			}
		}
		documents[i], first = strings.Join(lines, "\n"), first+len(lines)
	}
	return strings.Join(documents, "\n---")
}

// blankOut replaces the values on and below each line that opens a secret field, and gives the indexes of the changed lines.
func blankOut(lines []string) (changed []int) {
	const outside = -1
	depth := outside
	for i, line := range lines {
		rest := strings.TrimLeft(line, " \t-\u00A0")
		margin := line[:len(line)-len(rest)]
		indent := utf8.RuneCountInString(margin)
		var keep int
		switch {
		case strings.TrimSpace(line) == "", strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "#"):
			continue
		case depth != outside && (indent > depth || strings.HasPrefix(line, "\t")):
			keep = max(len(fieldName.FindString(line)), len(margin))
		case secretField.MatchString(line):
			depth, keep = indent, len(secretField.FindString(line))+1
		default:
			depth = outside
			lines[i] = inlineField.ReplaceAllStringFunc(line, func(field string) string {
				return field[:inlineField.FindStringSubmatchIndex(field)[2]+1]
			})
			if lines[i] != line {
				changed = append(changed, i)
			}
			continue
		}
		if value := strings.TrimRight(line[min(keep, len(line)):], "\r"); strings.Trim(value, " |>-+{") != "" {
			lines[i] = line[:keep] + encodedPlaceholder + line[keep+len(value):]
			changed = append(changed, i)
		}
	}
	return changed
}

var (
	credential = regexp.MustCompile(`(?i)["'](?:token|password|headers|authorization)\\?["']\s*:|://[^/\s"']+:[^/\s"']+@|[?&](?:\w*token|\w*key|secret|password|sig\w*)=`)
	secretName = regexp.MustCompile(`(?i)password|passwd|secret|token|key$|credential`)
)

// warnOfCredentials leaves them in place: a template's text cannot be changed without changing what it does.
func (r *Report) warnOfCredentials(file protocol.File) {
	if !strings.Contains(file.Text, "http.Fetch") {
		return
	}
	for i, line := range strings.Split(file.Text, "\n") {
		if credential.MatchString(line) {
			r.Warnings = append(r.Warnings, Item{file.Name, i + 1, "this may be a credential for http.Fetch, and it stays in the link"})
		}
	}
}

func (r *Report) warnOfValues(values map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if secretName.MatchString(name) && values[name] != "" {
			r.Warnings = append(r.Warnings, Item{What: "the row value " + name + " may be a credential, and it stays in the link"})
		}
	}
}

func parses(document string) bool {
	_, problems := manifest.Parse(manifest.Source{Text: document}, manifest.Options{})
	return !problems.HasErrors()
}
