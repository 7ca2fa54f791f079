package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"

	"haplab/internal/folder"
)

// compressors makes the writer for each suffix. No browser takes a brotli window above 24 bits.
var compressors = map[string]func(io.Writer) io.WriteCloser{
	".br": func(w io.Writer) io.WriteCloser {
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
	},
	".gz": func(w io.Writer) io.WriteCloser {
		packer, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // Only a wrong level fails.
		return packer
	},
}

// compress adds name.br and name.gz for each file that gains by it, the largest first.
func (s *site) compress() error {
	plain := maps.Clone(s.files)
	names := slices.SortedFunc(maps.Keys(plain), func(a, b string) int { return cmp.Compare(len(plain[b]), len(plain[a])) })
	var (
		group    sync.WaitGroup
		mutex    sync.Mutex
		problems []error
	)
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, name := range names {
		if ext := path.Ext(name); ext == ".png" || ext == ".gz" {
			continue
		}
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			for suffix := range compressors {
				packed, err := compressed(plain[name], suffix)
				mutex.Lock()
				problems = append(problems, err)
				if len(packed) < len(plain[name]) {
					s.files[name+suffix] = packed
				}
				mutex.Unlock()
			}
		})
	}
	group.Wait()
	return errors.Join(problems...)
}

// compressed keeps its results by content, because brotli takes most of a minute over a wasm module.
func compressed(content []byte, suffix string) ([]byte, error) {
	dir, name := filepath.Join(workDir, "compressed"), hash(content)+suffix
	if packed, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
		return packed, nil
	}
	var packed bytes.Buffer
	packer := compressors[suffix](&packed)
	_, err := packer.Write(content)
	if err := cmp.Or(err, packer.Close()); err != nil {
		return nil, err
	}
	return packed.Bytes(), folder.Write(dir, map[string]string{name: packed.String()})
}
