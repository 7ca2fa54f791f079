package chart

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/plain"
)

// The limits of a chart. That on a file is Helm's own.
const (
	// MostBytes bounds an archive, and also all that it and the archives inside it unpack to.
	MostBytes     = 32 << 20
	mostFileBytes = 5 << 20
	mostFiles     = 5000
)

var errTooLarge = fmt.Errorf("it is larger than %d MiB, which is the most that a chart may be", MostBytes>>20)

// allowance counts files against the limits.
type allowance struct{ files, bytes int64 }

func (a *allowance) take(name string, size int64) error {
	a.files++
	a.bytes += size
	switch {
	case size > mostFileBytes:
		return fmt.Errorf("%q is larger than %d MiB, which is the most that Helm allows a file", name, mostFileBytes>>20)
	case a.bytes > MostBytes:
		return errTooLarge
	case a.files > mostFiles:
		return fmt.Errorf("it has more than %d files and folders", mostFiles)
	}
	return nil
}

// Unpack reads the files of a chart's .tgz.
func Unpack(archive string) (Files, error) { return new(allowance).unpack(archive) }

func (a *allowance) unpack(archive string) (Files, error) {
	if len(archive) > MostBytes {
		return nil, errTooLarge
	}
	unzipped, err := gzip.NewReader(strings.NewReader(archive))
	if err != nil {
		return nil, errors.New("it is not a gzip archive, as `helm pull` and `helm package` write one")
	}
	// This also bounds what the reader skips: headers, padding, and whatever follows the last file.
	bounded := &io.LimitedReader{R: unzipped, N: MostBytes + mostFiles*2048}
	damaged := func(err error) error {
		if bounded.N <= 0 {
			return errTooLarge
		}
		return fmt.Errorf("the archive is damaged or incomplete (%w)", err)
	}
	files, reader := Files{}, tar.NewReader(bounded)
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			// The checksum is at the very end.
			if _, err := io.Copy(io.Discard, bounded); err != nil || bounded.N <= 0 {
				return nil, damaged(err)
			}
			return files, nil
		}
		if err != nil {
			return nil, damaged(err)
		}
		if err := a.take(header.Name, header.Size); err != nil {
			return nil, err
		}
		name, err := pathInside(header)
		if err != nil {
			return nil, err
		}
		if name == "" {
			continue
		}
		var text strings.Builder
		if _, err := io.Copy(&text, reader); err != nil {
			return nil, damaged(err)
		}
		files[name] = text.String()
	}
}

// pathInside returns the path of a file below the archive's one folder, and "" for an entry that is no file of the chart.
func pathInside(header *tar.Header) (string, error) {
	name := strings.ReplaceAll(header.Name, `\`, "/")
	if path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") || strings.Contains(name, ":/") {
		return "", fmt.Errorf("the path %q leaves the archive", header.Name)
	}
	// As for Helm, the folder may be ".".
	_, inside, below := strings.Cut(name, "/")
	switch {
	// macOS's tar adds a ._ file for the attributes of each file.
	case header.Typeflag == tar.TypeDir, header.Typeflag == tar.TypeXGlobalHeader, strings.HasPrefix(path.Base(name), "._"):
		return "", nil
	case header.Typeflag != tar.TypeReg:
		return "", fmt.Errorf("%q is a link or a device, which could lead outside the archive", header.Name)
	case !below:
		return "", fmt.Errorf("%q is outside the chart's folder: an archive holds one folder, with %s in it", header.Name, metadataFile)
	}
	return path.Clean(inside), nil
}

// Pack writes the chart as a .tgz that Helm accepts.
func (c *Chart) Pack() (string, error) {
	var archive strings.Builder
	zipped := gzip.NewWriter(&archive)
	writer := tar.NewWriter(zipped)
	for _, name := range plain.Keys(c.sources) {
		text := c.sources[name]
		if err := writer.WriteHeader(&tar.Header{Name: c.Name + "/" + name, Mode: 0o644, Size: int64(len(text))}); err != nil {
			return "", err
		}
		if _, err := io.WriteString(writer, text); err != nil {
			return "", err
		}
	}
	err := errors.Join(writer.Close(), zipped.Close())
	return archive.String(), err
}

// ReadFolder reads the files of a chart's folder, but for those that its .helmignore names.
func ReadFolder(folder fs.FS) (Files, error) {
	if _, err := fs.Stat(folder, metadataFile); err != nil {
		return nil, fmt.Errorf("it has no %s", metadataFile)
	}
	rules, _ := fs.ReadFile(folder, ignoreFile) // Most charts have one, and none needs it.
	ignored, files := parseIgnore(string(rules)), Files{}
	var used allowance
	// Helm follows links, which fs.WalkDir does not. The limit on files ends a loop of them.
	var read func(name string) error
	read = func(name string) error {
		info, err := fs.Stat(folder, name)
		if err != nil || name != "." && ignored.matches(name, info.IsDir()) {
			return err
		}
		if err := used.take(name, info.Size()); err != nil {
			return err
		}
		if info.Mode().IsRegular() {
			text, err := fs.ReadFile(folder, name)
			files[name] = string(text)
			return err
		}
		if !info.IsDir() {
			return fmt.Errorf("%q is not a regular file", name)
		}
		entries, err := fs.ReadDir(folder, name)
		for i := 0; err == nil && i < len(entries); i++ {
			err = read(path.Join(name, entries[i].Name()))
		}
		return err
	}
	return files, read(".")
}

// withoutIgnored does for the files of a folder that were read elsewhere what ReadFolder does.
func withoutIgnored(all Files) (Files, error) {
	ignored, files := parseIgnore(all[ignoreFile]), Files{}
	var used allowance
	for _, name := range plain.Keys(all) {
		if !fs.ValidPath(name) {
			return nil, fmt.Errorf("the path %q leaves the folder", name)
		}
		skip := ignored.matches(name, false)
		for dir := path.Dir(name); dir != "." && !skip; dir = path.Dir(dir) {
			skip = ignored.matches(dir, true)
		}
		if skip {
			continue
		}
		if err := used.take(name, int64(len(all[name]))); err != nil {
			return nil, err
		}
		files[name] = all[name]
	}
	return files, nil
}

const ignoreFile = ".helmignore"

// ignoreRules are the lines of .helmignore.
type ignoreRules []string

func parseIgnore(text string) ignoreRules {
	rules := ignoreRules{"templates/.?*"}
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rules = append(rules, line)
		}
	}
	return rules
}

// matches follows Helm, in which a rule with ! ignores all that it does not match.
func (rules ignoreRules) matches(name string, isDir bool) bool {
	return slices.ContainsFunc(rules, func(rule string) bool {
		rule, negated := strings.CutPrefix(rule, "!")
		rule, onlyDirs := strings.CutSuffix(rule, "/")
		subject := name
		if !strings.Contains(rule, "/") {
			subject = path.Base(name)
		}
		matched, _ := path.Match(strings.TrimPrefix(rule, "/"), subject)
		return (matched && (isDir || !onlyDirs)) != negated
	})
}
