package folder

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
)

var errInterrupted = errors.New("interrupted, so nothing was written")

// holdSignals puts off the signals that end a program. interrupted says whether one has come, and release lets it act.
func holdSignals() (interrupted func() bool, release func()) {
	if runtime.GOOS == "js" { // where tests write files, and package signal panics
		return func() bool { return false }, func() {}
	}
	held := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangup} {
		if !signal.Ignored(s) {
			signal.Notify(held, s)
		}
	}
	return func() bool { return len(held) > 0 }, func() {
		signal.Stop(held)
		if self, err := os.FindProcess(os.Getpid()); err == nil && len(held) > 0 {
			_ = self.Signal(<-held) // Where that cannot be done, errInterrupted ends the command.
		}
	}
}

// temporaryName names its writer, so that what a killed one left can be told from what a running one needs.
func temporaryName() string {
	return fmt.Sprintf(".haplab-%d-%s", os.Getpid(), rand.Text())
}

var temporaryPattern = regexp.MustCompile(`^\.haplab-(\d+)-[A-Z2-7]{26}$`)

// sweep removes from a folder the temporary files of programs that have ended. One that stays harms nothing.
func sweep(root *os.Root, dir string) {
	entries, _ := fs.ReadDir(root.FS(), dir)
	for _, entry := range entries {
		match := temporaryPattern.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		pid, _ := strconv.Atoi(match[1])
		if writer, err := os.FindProcess(pid); err != nil || errors.Is(writer.Signal(syscall.Signal(0)), os.ErrProcessDone) {
			_ = root.Remove(path.Join(dir, entry.Name()))
		}
	}
}

// hangup is SIGHUP, for which package syscall has no name under wasm, where tests link this package.
const hangup = syscall.Signal(1)
