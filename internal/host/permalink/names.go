package permalink

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Shorten turns the paths of files on this machine into names for a link: distinct, relative to the deepest folder that
// holds them all and the project's folder, and with their last part unchanged, since that may name a library.
func Shorten(projectDir string, lists ...Files) {
	var names []*string
	for _, list := range lists {
		for i := range list {
			names = append(names, &list[i].Name)
		}
	}
	top := projectDir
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
	taken := map[string]bool{ScenarioName: true, RequestsName: true}
	for _, name := range names {
		short := filepath.ToSlash(strings.TrimPrefix(*name, withSeparator(top)))
		*name = short
		for folder := len(taken); taken[*name]; folder++ {
			*name = fmt.Sprintf("%d/%s", folder, short)
		}
		taken[*name] = true
	}
}

func withSeparator(dir string) string {
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
}
