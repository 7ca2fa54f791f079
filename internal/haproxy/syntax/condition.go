package syntax

import (
	"slices"
	"strings"
)

// Condition is "if" or "unless" with the rest of its line.
type Condition struct {
	Unless bool
	// Alternatives are joined by "or". The terms of each must all hold.
	Alternatives [][]Term
	// Flaw, if set, lies after the last term.
	Flaw *Flaw
}

// Term is the name of an ACL, or an ACL in braces.
type Term struct {
	Negated bool
	Name    Word
	Inline  *ACL
}

// ACL is a criterion with its flags and patterns.
type ACL struct {
	// Span covers all its words.
	Span
	// Word is the first, which Criterion is parsed from.
	Word      Word
	Criterion Expression
	Flags     []Flag
	Patterns  []Word
}

// Flag is an option of an ACL, such as -i or "-m beg". Value is nil where it takes none, or lacks it.
type Flag struct {
	Name  Word
	Value *Word
}

// BeginsCondition reports whether a word is "if" or "unless".
func BeginsCondition(word string) bool { return word == "if" || word == "unless" }

// Condition parses words, of which the first begins a condition. The result shares them.
func (t *Tree) Condition(words []Word) Condition {
	c := Condition{Unless: words[0].Text == "unless"}
	var terms []Term
	negated := false
	for i := 1; i < len(words) && c.Flaw == nil; i++ {
		w := &words[i]
		name := strings.TrimLeft(w.Text, "!")
		marks := len(w.Text) - len(name)
		negated = negated != (marks%2 == 1)
		switch {
		case name == "":
			continue
		case name == "||" || strings.EqualFold(name, "or"):
			if terms != nil {
				c.Alternatives, terms = append(c.Alternatives, terms), nil
			}
		case name == "{":
			length := slices.IndexFunc(words[i+1:], func(w Word) bool { return w.Text == "}" })
			if length <= 0 {
				c.Flaw = braceFlaw(words[i:], length)
				break
			}
			acl := t.ACL(words[i+1:][:length])
			terms = append(terms, Term{Negated: negated, Inline: &acl})
			i += length + 1
		default:
			terms = append(terms, Term{Negated: negated, Name: t.part(w, marks, len(w.Text))})
		}
		negated = false
	}
	if terms != nil {
		c.Alternatives = append(c.Alternatives, terms)
	}
	return c
}

// braceFlaw describes words that begin with a brace which is closed at once, or never.
func braceFlaw(words []Word, length int) *Flaw {
	last := words[len(words)-1]
	switch {
	case length == 0:
		return flaw(Span{words[0].Start, words[1].End}, "there is no criterion between the braces")
	case strings.HasSuffix(last.Text, "}"):
		return flaw(last.Span, `"}" must be a word of its own: put a space before it`)
	}
	return flaw(words[0].Span, `this "{" has no "}"`)
}

// ACL parses one or more words as a criterion, its flags and its patterns. The result shares them.
func (t *Tree) ACL(words []Word) ACL {
	acl := ACL{Span: Span{words[0].Start, words[len(words)-1].End}, Word: words[0], Criterion: t.Expression(words[0])}
	words = words[1:]
	for len(words) > 0 && strings.HasPrefix(words[0].Text, "-") {
		flag := Flag{Name: words[0]}
		words = words[1:]
		name := flag.Name.Text
		if name == "--" {
			break
		}
		if (name == "-m" || name == "-f" || name == "-u") && len(words) > 0 {
			flag.Value, words = &words[0], words[1:]
		}
		acl.Flags = append(acl.Flags, flag)
	}
	acl.Patterns = words
	return acl
}

// PredefinedACLs has the ACLs that every section has, with their definitions.
var PredefinedACLs = map[string]string{
	"TRUE": "always_true", "FALSE": "always_false", "LOCALHOST": "src 127.0.0.1/8 ::1", "WAIT_END": "wait_end",
	"HTTP": "req.proto_http", "HTTP_CONTENT": "req.hdr_val(content-length) gt 0",
	"HTTP_1.0": "req.ver 1.0", "HTTP_1.1": "req.ver 1.1", "HTTP_2.0": "req.ver 2.0", "HTTP_3.0": "req.ver 3.0",
	"HTTP_URL_ABS": "url_reg ^[^/:]*://", "HTTP_URL_SLASH": "url_beg /", "HTTP_URL_STAR": "url *",
	"RDP_COOKIE": "req.rdp_cookie_cnt gt 0", "REQ_CONTENT": "req.len gt 0",
	"METH_CONNECT": "method CONNECT", "METH_DELETE": "method DELETE", "METH_GET": "method GET HEAD", "METH_HEAD": "method HEAD",
	"METH_OPTIONS": "method OPTIONS", "METH_POST": "method POST", "METH_PUT": "method PUT", "METH_TRACE": "method TRACE",
}
