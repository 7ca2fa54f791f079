package permalink

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Shorten turns the paths of files on this machine into names for a link: distinct, relative to the deepest folder that
// holds them all, and with their last part unchanged, since that may name a library. If no list has two files, there is
// nothing to tell apart, and the names are dropped.
func Shorten(lists ...Files) {
	several := slices.ContainsFunc(lists, func(f Files) bool { return len(f) > 1 })
	var names []*string
	for _, list := range lists {
		for i := range list {
			names = append(names, &list[i].Name)
		}
	}
	top := ""
	for _, name := range names {
		if full, err := filepath.Abs(*name); err == nil {
			*name = full
		}
		if top == "" {
			top = filepath.Dir(*name)
		}
		for !strings.HasPrefix(*name, withSeparator(top)) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	taken := map[string]bool{ScenarioName: true}
	for _, name := range names {
		short := filepath.ToSlash(strings.TrimPrefix(*name, withSeparator(top)))
		*name = short
		for folder := len(taken); taken[*name]; folder++ {
			*name = fmt.Sprintf("%d/%s", folder, short)
		}
		taken[*name] = true
		if !several {
			*name = ""
		}
	}
}

func withSeparator(dir string) string {
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
}
