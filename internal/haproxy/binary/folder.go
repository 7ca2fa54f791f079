package binary

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"haplab/internal/haproxy"
)

// maxFolderBytes bounds what is copied of the files beside a configuration.
const maxFolderBytes = 256 << 20

// renderedInput reads a configuration as a render that is not yet deployed: one that looks for its files in another
// directory, while they lie beside it in dir. For any other configuration the input has no Files.
func renderedInput(dir, config string) (haproxy.Input, error) {
	in := haproxy.Input{Config: config, BaseDir: haproxy.DefaultBaseDir}
	origin := originLine.FindStringSubmatch(config)
	if origin == nil && !strings.Contains(config, in.BaseDir+"/") {
		return in, nil
	}
	if origin != nil {
		if base := path.Clean(strings.Trim(origin[2], `"'`)); !path.IsAbs(base) {
			return in, nil
		} else if !strings.HasPrefix(base, in.BaseDir+"/") {
			in.BaseDir = base
		}
	}
	if dir == in.BaseDir {
		return in, nil
	}
	var err error
	in.Files, err = namedFiles(os.DirFS(dir), config)
	return in, err
}

// namedFiles reads the files and folders at the top of a folder whose names stand in the configuration, or in another
// file so read, such as a crt-list.
func namedFiles(folder fs.FS, config string) (map[string]string, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	unread := map[string]bool{}
	for _, entry := range entries {
		unread[entry.Name()] = entry.Name() != haproxy.ConfigName
	}
	files, texts, room := map[string]string{}, []string{config}, int64(maxFolderBytes)
	read := func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := fs.Stat(folder, name)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		if room -= info.Size(); room < 0 {
			return fmt.Errorf("the files beside it are larger than %d bytes", maxFolderBytes)
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		texts = append(texts, files[name])
		return err
	}
	for ; len(texts) > 0; texts = texts[1:] {
		for name := range strings.FieldsFuncSeq(texts[0], func(r rune) bool { return strings.ContainsRune(" \t\r\n/(),\"'@=[", r) }) {
			if !unread[name] {
				continue
			}
			unread[name] = false
			if err := fs.WalkDir(folder, name, read); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}
