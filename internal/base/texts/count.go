package texts

import "strconv"

// Count gives a number with its noun, such as "1 render" or "2 renders".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
