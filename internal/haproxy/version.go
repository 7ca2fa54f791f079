package haproxy

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// Version is a branch of HAProxy, such as "3.2". The empty Version means Default.
type Version string

// Default is the version that is checked against when none is chosen.
const Default Version = "3.4"

var versions = [...]Version{"2.6", "3.0", "3.1", "3.2", "3.3", "3.4"}

// Versions lists the versions that can be checked against, oldest first.
func Versions() []Version { return slices.Clone(versions[:]) }

// ParseVersion reads "3.2", "v3.2" or "3.2.4". The empty text gives Default.
func ParseVersion(text string) (Version, error) {
	if text == "" {
		return Default, nil
	}
	names := make([]string, len(versions))
	for i, v := range versions {
		rest, ok := strings.CutPrefix(strings.TrimPrefix(text, "v"), string(v))
		if ok && (rest == "" || rest[0] == '.' && syntax.IsDigits(rest[1:])) {
			return v, nil
		}
		names[i] = string(v)
	}
	return "", fmt.Errorf("unknown HAProxy version %q: choose one of %s", text, strings.Join(names, ", "))
}

// String gives major.minor.
func (v Version) String() string { return string(versions[v.Index()]) }

// AtLeast reports whether v is major.minor or later.
func (v Version) AtLeast(major, minor int) bool {
	text := v.String()
	return slices.Compare([]int{int(text[0] - '0'), int(text[2] - '0')}, []int{major, minor}) >= 0
}

// Index gives the position in Versions.
func (v Version) Index() int {
	if i := slices.Index(versions[:], v); i >= 0 {
		return i
	}
	return slices.Index(versions[:], Default)
}
