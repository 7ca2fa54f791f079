// Command haproxygen records what one HAProxy binary accepts in the keyword table of internal/haproxy/keywords.
//
//	go run ./tools/haproxygen -haproxy /usr/sbin/haproxy -manual configuration.txt
//
// Names come from the binary's keyword dump and from its manual. Each is then tried with haproxy -c, so that the table
// says what the binary does. The facts of the binary's branch are replaced, and those of other branches stay.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
)

func main() {
	binary := flag.String("haproxy", "haproxy", "the HAProxy `binary`")
	manual := flag.String("manual", "", "the configuration.txt `file` of that binary, plain or gzipped")
	out := flag.String("table", "internal/haproxy/keywords/keywords.txt", "the `file` to update")
	flag.Parse()
	if *manual == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := update(*binary, *manual, *out); err != nil {
		fmt.Fprintln(os.Stderr, "haproxygen:", err)
		os.Exit(1)
	}
}

func update(binary, manualPath, tablePath string) error {
	old, err := os.ReadFile(tablePath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	doc, err := readManual(manualPath)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "haproxygen")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	p, err := newProber(binary, dir)
	if err != nil {
		return err
	}
	if doc.version != p.version.String() {
		return fmt.Errorf("the manual is for version %q, but the binary is %s", doc.version, p.version)
	}
	found, err := survey(p, doc)
	if err != nil {
		return err
	}
	all := parseTable(string(old))
	all[p.version] = found
	return os.WriteFile(tablePath, []byte(all.String()), 0o644)
}
