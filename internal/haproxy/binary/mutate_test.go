package binary

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// mutate makes one mistake of the kinds that a template makes, and describes it. It knows nothing of the check.
func mutate(r *rand.Rand, config string) (mutated, change string) {
	lines := strings.Split(strings.TrimSuffix(config, "\n"), "\n")
	var code []int
	for i, line := range lines {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			code = append(code, i)
		}
	}
	i, j := code[r.IntN(len(code))], code[r.IntN(len(code))]
	line := lines[i]
	switch r.IntN(12) {
	case 0:
		lines, change = slices.Delete(lines, i, i+1), "deleted"
	case 1:
		lines, change = slices.Insert(lines, i, line), "repeated"
	case 2:
		change = "copied below " + strings.TrimSpace(lines[j])
		lines = slices.Insert(lines, j+1, line)
	case 3:
		// As when a trim dash eats a line feed.
		if i+1 < len(lines) {
			lines[i] += lines[i+1]
			lines = slices.Delete(lines, i+1, i+2)
		}
		change = "fused into " + strings.TrimSpace(lines[i])
	default:
		lines[i] = "  " + strings.Join(mutateWords(r, strings.Fields(line), strings.Fields(lines[j])), " ")
		change = "became " + strings.TrimSpace(lines[i])
	}
	return strings.Join(lines, "\n") + "\n", strings.TrimSpace(line) + " -> " + change
}

var oddWords = []string{"0", "-1", "99999", "1.5s", "10x", "true", "<nil>", "a/b", "{", "}", `"`, `""`, "if", "%", "map[]", ":", "*"}

func mutateWords(r *rand.Rand, words, others []string) []string {
	i := r.IntN(len(words))
	w := words[i]
	at := r.IntN(len(w))
	switch r.IntN(9) {
	case 0:
		return slices.Delete(words, i, i+1)
	case 1:
		return words[:max(i, 1)]
	case 2:
		return slices.Insert(words, i+1, others[r.IntN(len(others))])
	case 3:
		words[i] = others[r.IntN(len(others))]
	case 4:
		words[i] = oddWords[r.IntN(len(oddWords))]
	case 5, 6:
		words[i] = w[:at] + w[at+1:]
	case 7:
		words[i] = w[:at] + string(rune('a'+r.IntN(26))) + w[at:]
	default:
		const marks = "_-./:,()[]!@9"
		words[i] = w[:at] + string(marks[r.IntN(len(marks))]) + w[at+1:]
	}
	return words
}
