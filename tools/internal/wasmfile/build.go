package wasmfile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// flagsFile is relative to the root of the module.
const flagsFile = "wasm/goflags"

// Go runs the go command for wasm, with the flags that the modules ship with, and returns its output.
func Go(verb string, args ...string) ([]byte, error) {
	text, err := os.ReadFile(flagsFile)
	if err != nil {
		return nil, fmt.Errorf("%w; run this from the root of the module", err)
	}
	cmd := exec.Command("go", verb)
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "-") {
			cmd.Args = append(cmd.Args, strings.TrimSpace(line))
		}
	}
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

// Node gives the command that runs a wasm program.
func Node(program string, args ...string) (*exec.Cmd, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	runner := filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec_node.js")
	node := exec.Command("node", append([]string{"--stack-size=8192", runner, program}, args...)...)
	// The runner passes the environment through a buffer of 8 KB.
	node.Env = []string{"PATH=" + os.Getenv("PATH")}
	return node, err
}
