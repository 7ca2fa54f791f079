package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"

	"haplab/internal/host/folder"
)

// A packing is one way to compress a file.
type packing struct {
	suffix string
	level  int
}

// packings spends brotli's best level on what every visitor waits for. On the later modules it would take minutes,
// and level 9 takes seconds for a sixth more bytes.
func (s *site) packings(name string) []packing {
	level := brotli.BestCompression
	if path.Ext(name) == ".wasm" && name != assetDir+s.assets.Modules["engine"].File {
		level = 9
	}
	return []packing{{".br", level}, {".gz", gzip.DefaultCompression}}
}

func (p packing) writer(w io.Writer) io.WriteCloser {
	if p.suffix == ".br" {
		// No browser takes a window above 24 bits.
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: p.level, LGWin: 24})
	}
	packer, _ := gzip.NewWriterLevel(w, p.level) // Only a wrong level fails.
	return packer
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
			for _, p := range s.packings(name) {
				packed, err := compressed(plain[name], p)
				mutex.Lock()
				problems = append(problems, err)
				if len(packed) < len(plain[name]) {
					s.files[name+p.suffix] = packed
				}
				mutex.Unlock()
			}
		})
	}
	group.Wait()
	return errors.Join(problems...)
}

// compressed keeps its results by content, because brotli takes most of a minute over the engine.
func compressed(content []byte, p packing) ([]byte, error) {
	dir, name := filepath.Join(workDir, "compressed"), fmt.Sprint(hash(content), "-", p.level, p.suffix)
	if packed, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
		return packed, nil
	}
	var packed bytes.Buffer
	packer := p.writer(&packed)
	_, err := packer.Write(content)
	if err := cmp.Or(err, packer.Close()); err != nil {
		return nil, err
	}
	return packed.Bytes(), folder.Write(dir, map[string]string{name: packed.String()})
}
