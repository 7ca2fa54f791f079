package project

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed starter
var starter embed.FS

// Starter gives the files of a small working project, by path.
func Starter() (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := starter.ReadFile(name)
		files[strings.TrimPrefix(name, "starter/")] = string(text)
		return err
	})
	return files, err
}
