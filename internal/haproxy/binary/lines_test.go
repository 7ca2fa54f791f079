package binary

import (
	"flag"
	"os"
	"strings"
	"testing"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/haproxytest"
)

var linesFlag = flag.String("lines", "../testdata/lines/lines.txt", "a `file` of lines to judge")

// TestOrdinaryLinesAgreeWithHAProxy has both checks judge lines as people write them, right and wrong.
func TestOrdinaryLinesAgreeWithHAProxy(t *testing.T) {
	h := realHAProxy(t)
	version, err := haproxy.ParseVersion(h.Branch())
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	frame, files := read("../testdata/lines/frame.cfg"), haproxytest.Folder(t, "../testdata/edge").Files
	var specimens []*specimen
	var heading string
	for line := range strings.SplitSeq(read(*linesFlag), "\n") {
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			heading = strings.Trim(line, "[]")
		default:
			config := strings.Replace(frame, "#"+heading+"\n", strings.ReplaceAll(line, " ;; ", "\n  ")+"\n", 1)
			if config == frame {
				t.Fatalf("the frame has no place called %q", heading)
			}
			specimens = append(specimens, &specimen{name: heading + ": " + line, Input: haproxy.Input{Config: config, Files: files, Version: version}})
		}
	}
	_, refused, caught := compare(t, h, specimens)
	t.Logf("HAProxy %s refuses %d of %d cases, of which the static check catches %d", h.Version, refused, len(specimens), caught)
	if refused == 0 || refused == len(specimens) || caught*10 < refused*9 {
		t.Errorf("the static check catches %d of %d refusals, in %d cases", caught, refused, len(specimens))
	}
}
