// Command weigh prints what each package adds to a wasm module: `go run ./tools/weigh ./wasm/engine`.
//
// A package's code is compressed on its own, which overstates a small one a little. Constants, embedded
// text, type descriptors and line tables are not told apart by package, and are listed as "(data)".
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"

	"haplab/tools/internal/wasmfile"
)

// smallest is the size of code below which a package is counted under "(others)".
const smallest = 20_000

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: weigh PACKAGE")
		os.Exit(2)
	}
	if err := weigh(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "weigh:", err)
		os.Exit(1)
	}
}

func weigh(program string) error {
	target := filepath.Join("build", "weigh.wasm")
	if _, err := wasmfile.Go("build", "-o", target, program); err != nil {
		return err
	}
	listed, err := wasmfile.Go("list", "-deps", program)
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(target)
	if err != nil {
		return err
	}
	functions, data := wasmfile.Contents(wasmfile.Shrink(binary))
	packages := strings.Fields(string(listed))
	parts := map[string][]byte{"(data)": data}
	for _, function := range functions {
		owner := ownerOf(function.Name, packages)
		parts[owner] = append(parts[owner], function.Code...)
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if len(parts[name]) < smallest && name != "(others)" {
			parts["(others)"] = append(parts["(others)"], parts[name]...)
			delete(parts, name)
		}
	}
	packed := map[string]int{}
	for name, code := range parts {
		var out bytes.Buffer
		packer := brotli.NewWriterLevel(&out, 9)
		_, err := packer.Write(code)
		if err := cmp.Or(err, packer.Close()); err != nil {
			return err
		}
		packed[name] = out.Len()
	}
	fmt.Printf("%9s %9s  %s\n", "KB", "brotli -9", "package")
	for _, name := range slices.SortedFunc(maps.Keys(parts), func(a, b string) int { return packed[b] - packed[a] }) {
		fmt.Printf("%9d %9d  %s\n", len(parts[name])/1000, packed[name]/1000, name)
	}
	return nil
}

// ownerOf finds a function's package. In its name, the linker has replaced every slash and dash by an underscore.
func ownerOf(function string, packages []string) string {
	owner := ""
	for _, name := range packages {
		if len(name) > len(owner) && strings.HasPrefix(function, strings.ReplaceAll(strings.ReplaceAll(name, "/", "_"), "-", "_")+".") {
			owner = name
		}
	}
	return cmp.Or(owner, "(others)")
}
