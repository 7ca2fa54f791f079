package plan

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"
)

// marker is in every token and, by its nonce, in no input. The nonce lasts as long as the process, because kept pieces
// hold tokens.
var marker = fmt.Sprintf("@haptic:%016x", rand.Uint64())

func token(subject string) string { return "# " + marker + ":" + subject + "@\n" }

// The beginnings of the subjects of tokens.
const (
	sectionSubject  = "section:"
	fragmentSubject = "fragment:"
	offerSubject    = "offer:"
	profilesSubject = "group:profiles"
)

// Token gives the line that stands for a section.
func (s *Section) Token() string { return token(sectionSubject + string(s.Kind) + ":" + s.Name) }

// ProfilesToken gives the line that stands for all profiles.
func ProfilesToken() string { return token(profilesSubject) }

// OfferToken gives the line that stands for an instance's nth offer of a backend, until the offers are settled.
func OfferToken(n int) string { return token(offerSubject + strconv.Itoa(n)) }

// Mask hides the nonce in a text, which would otherwise differ from run to run.
func Mask(text string) string { return strings.ReplaceAll(text, marker, "@haptic:NONCE") }

// A TokenLine is a line of a text that holds the marker of a token.
type TokenLine struct {
	// Start and End are its offsets, with its newline, and Number counts the lines before it.
	Start, End, Number int
	// Text is the line without its newline.
	Text string
	// subject is empty unless a whole token ends the line. before is what stands in front of that.
	before, subject string
}

// TokenLines visits the lines of text that hold a marker.
func TokenLines(text string) iter.Seq[TokenLine] {
	return func(yield func(TokenLine) bool) {
		for from, number := 0, 0; ; {
			at := strings.Index(text[from:], marker)
			if at < 0 {
				return
			}
			line := TokenLine{Start: from + strings.LastIndexByte(text[from:from+at], '\n') + 1}
			line.Number = number + strings.Count(text[from:line.Start], "\n")
			line.Text, _, _ = strings.Cut(text[line.Start:], "\n")
			line.End = min(line.Start+len(line.Text)+1, len(text))
			front, rest, _ := strings.Cut(line.Text, marker)
			before, opens := strings.CutSuffix(front, "# ")
			subject, after, closes := strings.Cut(rest, "@")
			subject = strings.TrimPrefix(subject, ":")
			if !strings.HasPrefix(subject, fragmentSubject) {
				after = strings.TrimSpace(after)
			}
			if opens && closes && after == "" {
				line.before, line.subject = before, subject
			}
			if !yield(line) {
				return
			}
			from, number = line.End, line.Number+1
		}
	}
}

func (l TokenLine) alone() bool { return strings.TrimSpace(l.before) == "" }

// Offer gives the number of the offer whose token stands alone on the line.
func (l TokenLine) Offer() (n int, ok bool) {
	digits, isOffer := strings.CutPrefix(l.subject, offerSubject)
	n, err := strconv.Atoi(digits)
	return n, isOffer && err == nil && n >= 0 && l.alone()
}

// Misplaced describes a line whose token cannot be replaced.
func (l TokenLine) Misplaced() string {
	if strings.Contains(l.Text, marker+":"+fragmentSubject) {
		return fmt.Sprintf("the token of a fragment must end its line, but the line is %q", Mask(l.Text))
	}
	return fmt.Sprintf("a token of planRegistry must stand whole on a line of its own, but the line is %q", Mask(l.Text))
}
