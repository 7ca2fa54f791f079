// Package spell finds the name that a misspelt one was meant to be.
package spell

import "strings"

// longest bounds the work: a longer word is not a typo of anything.
const longest = 256

// Nearest returns the candidate closest to word, or "" when none is close enough to suggest.
// Case is ignored, and the first of equally near candidates wins.
func Nearest(word string, candidates []string) string {
	if len(word) > longest {
		return ""
	}
	folded := strings.ToLower(word)
	best, bound := "", len(word)/3+1
	for _, candidate := range candidates {
		if candidate == word || len(candidate) >= len(word)+bound || len(word) >= len(candidate)+bound {
			continue
		}
		if d := Distance(folded, strings.ToLower(candidate)); d < bound {
			best, bound = candidate, d
		}
	}
	return best
}

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, above, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range above {
		above[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j < n; j++ {
			replace := above[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, above, row = above, row, older
	}
	return above[n-1]
}
