package folder

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// TestMain lets the test program be a writer that takes long enough to be interrupted.
func TestMain(m *testing.M) {
	dir := os.Getenv("FOLDER_TEST_WRITER")
	if dir == "" {
		os.Exit(m.Run())
	}
	files := map[string]string{}
	for i := range 200_000 {
		files[fmt.Sprint(i)] = "text"
	}
	fmt.Println(Write(dir, files))
}

// signalled starts a writer, and sends it a signal once it has begun to write. It gives the folder.
func signalled(t *testing.T, s os.Signal) string {
	t.Helper()
	dir := t.TempDir()
	writer := exec.CommandContext(t.Context(), os.Args[0])
	writer.Env = append(os.Environ(), "FOLDER_TEST_WRITER="+dir)
	if err := writer.Start(); err != nil {
		t.Fatal(err)
	}
	for len(entriesOf(dir)) == 0 {
		time.Sleep(time.Millisecond)
	}
	if err := writer.Process.Signal(s); err != nil {
		t.Fatal(err)
	}
	_ = writer.Wait() // It ends by the signal, or just before.
	return dir
}

func entriesOf(dir string) []string {
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	return names
}

func TestAnInterruptedWriteLeavesNothing(t *testing.T) {
	if left := entriesOf(signalled(t, os.Interrupt)); len(left) > 0 {
		t.Errorf("%d files are left, such as %s", len(left), left[0])
	}
}

func TestTheNextWriteRemovesWhatAKilledOneLeft(t *testing.T) {
	dir := signalled(t, os.Kill)
	if err := Write(dir, map[string]string{".haplab-notes": "mine", temporaryName(): "a running writer's"}); err != nil {
		t.Fatal(err)
	}
	if err := Write(dir, map[string]string{"a": ""}); err != nil || len(entriesOf(dir)) != 3 {
		t.Errorf("got %v and %d files, want 3", err, len(entriesOf(dir)))
	}
}
