package redact

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// This search finds a Secret's values by the look of its lines. Its structure is a guess from the indentation,
// so the guess errs on the side of replacing.

var (
	mentionsSecret = regexp.MustCompile(`(?i)\bkind["'\\]*\s*:[\s"'\\]*Secret(?:s|List)?\b|\bsecrets["'\\]*:|\bstringData\b`)
	// ownerMark says whose data follows: a Secret's if group 1 matches.
	ownerMark = regexp.MustCompile(`(?i)(\bkind["'\\]*\s*:?[\s"'\\]*Secrets?\b|^secret(?:s|Generator)["']?:|\b(?:get|patch|describe|edit) secrets?\b|\btype["'\\]*:[\s"'\\]*(?:Opaque|kubernetes\.io/))` +
		`|\bkind["'\\]*:[\s"'\\]*(?:ConfigMap|\w+Secret)\b|^configmaps["']?:`)
	dataField = regexp.MustCompile(`(?i)(?:^|[{,] *)["'\\]*((?:string[-_]?)?data|` + regexp.QuoteMeta(lastApplied) + `)["'\\]*(?: *:\s*|$)`)
	fieldName = regexp.MustCompile(`^["']?([\w./-]+)["']?(?: *:\s+|:$|:"| *= *\b)`)
	// envelopeField ends a block whose indentation says nothing.
	envelopeField = regexp.MustCompile(`^(?:["']?(?:apiVersion|kind|metadata|type|immutable|spec)["']?:|\})`)
	flowValue     = regexp.MustCompile(`["']?([\w.-]+)["'\\]* *: *`)
)

// A row is a line without its margin, in which comment signs and the signs of lists and diffs count as indentation.
type row struct {
	span
	indent    int
	commented bool
}

func (t *sheet) rowOf(line span) row {
	text := t.at(line)
	rest := strings.TrimLeft(text, " \t\u00A0\uFEFF#/>")
	for strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "+ ") {
		rest = strings.TrimLeft(rest[1:], " ")
	}
	margin := text[:len(text)-len(rest)]
	indent := utf8.RuneCountInString(margin) + 7*strings.Count(margin, "\t")
	return row{span{line.start + len(margin), line.start + len(strings.TrimRight(text, " \t"))}, indent, strings.ContainsAny(margin, "#/")}
}

func (t *sheet) searchBlocks() {
	var document []row
	for _, line := range t.lines() {
		switch r := t.rowOf(line); {
		case r.start >= r.end:
		case strings.TrimSpace(strings.SplitN(t.at(r.span), "#", 2)[0]) == "---":
			t.searchDocument(document)
			document = document[:0]
		default:
			document = append(document, r)
		}
	}
	t.searchDocument(document)
}

func (t *sheet) searchDocument(rows []row) {
	owners, nearMark := t.owners(rows)
	for i := 0; i < len(rows); i++ {
		r := rows[i]
		text := t.at(r.span)
		if owners[i] && nearMark[i] && !strings.Contains(text, "{{") {
			t.searchRemark(r, false)
		}
		if !strings.Contains(text, "ata") && !strings.Contains(text, "ATA") && !strings.Contains(text, lastApplied) {
			continue
		}
		done := 0
		for _, match := range dataField.FindAllStringSubmatchIndex(text, -1) {
			name := text[match[2]:match[3]]
			if !owners[i] && !isStringData(name) || r.start+match[2] < done {
				continue
			}
			block := dataBlock{t, !isStringData(name), t.isOpen(span{r.start + match[2], r.start + match[3]}), name == lastApplied}
			switch rest := (span{r.start + match[1], r.end}); {
			case opensBlock(t.at(rest)):
				i += block.below(r, rows[i+1:])
			case block.open:
				done = block.inline(rest)
			}
		}
	}
}

// opensBlock reports whether nothing but YAML's signs and a comment follow a header.
func opensBlock(rest string) bool {
	rest = strings.TrimLeft(rest, " |>-+{")
	return rest == "" || rest[0] == '#'
}

// owners says for each row whether it seems to be a part of a Secret. That is told by the last mark since its object
// began, else by the next, since kubectl puts data before kind, else by the last one at all. nearMark is surer: it says
// that a Secret's mark is a few rows away.
func (t *sheet) owners(rows []row) (owners, nearMark []bool) {
	const fewRows = 6
	owners, nearMark = make([]bool, len(rows)), make([]bool, len(rows))
	undecided, marked, isSecret := 0, false, false
	for i, r := range rows {
		text := t.at(r.span)
		if marked && strings.HasPrefix(strings.TrimLeft(text, `"`), "apiVersion") {
			undecided, marked = i, false
		}
		if mayMark(text) {
			if mark := ownerMark.FindStringSubmatchIndex(text); mark != nil {
				isSecret = mark[2] >= 0 || mentionsSecret.MatchString(text)
				for j := undecided; j < i && !marked; j++ {
					owners[j] = isSecret
				}
				for j := max(i-fewRows, 0); j < min(i+fewRows, len(rows)); j++ {
					nearMark[j] = isSecret
				}
				marked = true
			}
		}
		owners[i] = isSecret
	}
	return owners, nearMark
}

func mayMark(text string) bool {
	return containsAny(strings.ToLower(text), "secret", "configmap", "opaque", "kubernetes.io/")
}

// A dataBlock is the values under a Secret's data or stringData.
type dataBlock struct {
	*sheet
	encoded bool
	// open is false when the block was read as YAML, so that only its comments are left to search.
	open bool
	// opaque says that it is one value, whatever its lines look like.
	opaque bool
}

// below takes the rows after a header, and returns how many belong to it.
func (b dataBlock) below(header row, rows []row) int {
	if b.opaque && !b.isOpen(firstSpan(rows)) {
		return 0
	}
	// Values that lost their indentation reach to the next field of the object.
	flat := b.open && len(rows) > 0 && rows[0].indent <= header.indent
	scalarIndent := -1
	for i, r := range rows {
		text := b.at(r.span)
		isRemark := r.commented && !header.commented
		outside := r.indent <= header.indent && !isRemark
		switch {
		case strings.HasPrefix(text, "{{"), strings.HasPrefix(text, "{%"):
			continue
		case outside && (envelopeField.MatchString(text) || dataField.MatchString(text)):
			return i
		case outside && (!flat || r.indent < header.indent) && !b.isStray(header, r):
			return i
		case header.commented && !r.commented && r.indent < header.indent:
			return i
		case isRemark && r.indent <= header.indent+2 && (envelopeField.MatchString(text) || dataField.MatchString(text)):
			return i
		}
		b.searchRemark(r, true)
		field := fieldName.FindStringSubmatchIndex(text)
		switch {
		case !b.open && !isRemark:
		case b.opaque || scalarIndent >= 0 && r.indent > scalarIndent:
			b.value("", r.span)
		case field != nil:
			value := b.valueAt(r.start+len(strings.TrimSuffix(text[:field[1]], `"`)), r.end, toLineEnd)
			scalarIndent = -1
			if strings.Trim(b.at(value), "|>-+") == "" {
				scalarIndent = r.indent
			} else if !isRemark || !isProse(b.at(value)) {
				b.value(text[field[2]:field[3]], value)
			}
		case !r.commented || !strings.Contains(text, " "):
			b.value("", r.span)
		}
	}
	return len(rows)
}

// isStray reports whether a row that is indented too little still looks like one of the values.
func (b dataBlock) isStray(header, r row) bool {
	text := b.at(r.span)
	return b.open && r.commented == header.commented && isBase64Text(text[len(fieldName.FindString(text)):])
}

func firstSpan(rows []row) span {
	if len(rows) == 0 {
		return span{}
	}
	return rows[0].span
}

// inline takes what follows a header on its own line: a mapping in braces, or one value. It returns how far it read.
func (b dataBlock) inline(rest span) int {
	if b.opaque || b.text[rest.start] != '{' || strings.HasPrefix(b.at(rest), "{{") {
		value := b.valueAt(rest.start, rest.end, toLineEnd)
		b.value("", value)
		return value.end
	}
	for at := rest.start; ; {
		field := flowValue.FindStringSubmatchIndex(b.text[at:rest.end])
		if field == nil {
			return rest.end
		}
		if strings.Contains(b.text[at:at+field[0]], "}") {
			return at
		}
		value := b.valueAt(at+field[1], rest.end, toFlowEnd)
		b.value(b.text[at+field[2]:at+field[3]], value)
		at = value.end
	}
}

func (b dataBlock) value(key string, s span) {
	value := b.at(s)
	if !b.isOpen(s) || isPlaceholder(value) || isExpression(value) || strings.HasPrefix(value, "-----") {
		return
	}
	b.learn(value, reachOf(key))
	with := lineLike(value)
	if b.encoded && !b.opaque {
		with = encodedLike(value)
	}
	b.replace(s, with, "a value of a Secret that is commented out or cannot be read")
}

var (
	remarkStart = regexp.MustCompile(`\s#+\s*`)
	// oldValue leads to the last word of a remark such as "was swordfish" or "decoded: swordfish".
	oldValue = regexp.MustCompile(`(?i)(?:^|[:=>]|\b(?:was|old|previously|formerly|before|plain(?:text)?|decoded|decodes to|base64 (?:of|for)))` +
		`\s*["'(]?([^\s"'()]{4,})["')]?$`)
)

// searchRemark looks at a comment in a Secret, where people note old values and what the base64 stands for.
func (t *sheet) searchRemark(r row, amongValues bool) {
	const what = "a value in a comment of a Secret"
	remark := r.span
	if start := remarkStart.FindStringIndex(t.at(r.span)); start != nil {
		remark.start += start[1]
	} else if !r.commented || fieldName.MatchString(t.at(remark)) && !amongValues && !oldValueField.MatchString(t.at(remark)) {
		return
	}
	t.replacePasswordLike(remark, what)
	if last := oldValue.FindStringSubmatchIndex(t.at(remark)); last != nil && amongValues && remark.start > r.start {
		value := span{remark.start + last[2], remark.start + last[3]}
		if !isCommonWord(t.at(value)) && !isTechnical(t.at(value)) {
			t.replaceValue(value, what, everywhere)
		}
	}
}

var oldValueField = regexp.MustCompile(`(?i)^(?:old|was|prev|former|before|plain|decoded|value|todo|note)`)
