package decode

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// HAPTIC's limits on an archive.
const (
	maxEntries = 4096
	maxFile    = 8 << 20
	maxContent = 32 << 20
	maxStream  = 64 << 20
)

// untar gives the regular files of a gzipped tar archive, and the number of bytes it decompressed.
func untar(archive []byte) (files map[string][]byte, unpacked int, err error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, 0, fmt.Errorf("not a gzip stream: %w", err)
	}
	stream := &io.LimitedReader{R: unzipped, N: maxStream + 1}
	files, err = readFiles(tar.NewReader(stream))
	if err == nil {
		// The checksum follows the padding after the last entry.
		_, err = io.Copy(io.Discard, stream)
	}
	if stream.N == 0 {
		err = fmt.Errorf("the archive unpacks to more than %d MiB", maxStream>>20)
	}
	return files, maxStream + 1 - int(stream.N), err
}

func readFiles(entries *tar.Reader) (map[string][]byte, error) {
	files := map[string][]byte{}
	var content int64
	for count := 1; ; count++ {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		name := path.Clean(header.Name)
		switch {
		case count > maxEntries:
			return nil, fmt.Errorf("the archive has more than %d entries", maxEntries)
		case path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../"):
			return nil, fmt.Errorf("the path %q leads out of the archive", header.Name)
		case header.Typeflag != tar.TypeReg:
			continue
		case header.Size > maxFile:
			return nil, fmt.Errorf("%q is larger than %d MiB", name, maxFile>>20)
		}
		if content += header.Size; content > maxContent {
			return nil, fmt.Errorf("the files hold more than %d MiB", maxContent>>20)
		}
		files[name] = make([]byte, header.Size)
		if _, err := io.ReadFull(entries, files[name]); err != nil {
			return nil, err
		}
	}
}
