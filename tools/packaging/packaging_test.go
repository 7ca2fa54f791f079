//go:build packaging

package packaging

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"haplab/internal/host/folder"
)

const example = "examples/rename-ingress"

// only returns the absolute path of the one file that matches a pattern.
func only(t *testing.T, pattern string) string {
	t.Helper()
	found, _ := filepath.Glob(pattern)
	if len(found) != 1 {
		t.Fatalf("%s matches %q; run `make package`", pattern, found)
	}
	path, err := filepath.Abs(found[0])
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, args, err, output, stderr.String())
	}
	return string(output)
}

func checkOutput(t *testing.T, got string) {
	t.Helper()
	want, err := os.ReadFile(only(t, "../../"+example+"/expected/haproxy.cfg"))
	if err != nil || got != string(want) {
		t.Errorf("rendered:\n%s\nwant:\n%s\n%v", got, want, err)
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s %v", url, response.Status, err)
	}
	return string(body)
}

// checkInstallation renders an example and serves the site, with nothing but what lies below prefix.
func checkInstallation(t *testing.T, prefix string) {
	t.Helper()
	program, share := filepath.Join(prefix, "bin/haplab"), filepath.Join(prefix, "share/haplab")
	checkOutput(t, run(t, share, program, "render", "-f", example+"/config.yaml", "-r", example+"/resources.yaml", "--schema-dir", "schemas"))

	server := exec.CommandContext(t.Context(), program, "serve", "--port", "0")
	server.Dir, server.Stderr = t.TempDir(), os.Stderr
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The test's context has ended it by then.
	greeting, _ := bufio.NewReader(stdout).ReadString('\n')
	url := regexp.MustCompile(`http://\S+`).FindString(greeting)
	script := regexp.MustCompile(`assets/main-\w+\.js`).FindString(get(t, url))
	if script == "" || get(t, url+script) == "" {
		t.Error("the page has no script")
	}
	for _, work := range []string{"Go: the runtime", "@codemirror/view", "k8s.io/api v", "kin-openapi", "holds facts only"} {
		if !strings.Contains(get(t, url+"notices.txt"), work) {
			t.Errorf("the notices lack %q", work)
		}
	}
	only(t, share+"/notices.txt")
	engine := filepath.Base(only(t, share+"/site/assets/engine-*.wasm"))
	if !strings.HasPrefix(get(t, url+"assets/"+engine), "\x00asm") {
		t.Errorf("%s is not a wasm module", engine)
	}
}

func TestArchive(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "tar", "-xzf", only(t, "../../build/package/*.tar.gz"))
	checkInstallation(t, only(t, dir+"/haplab-*"))
}

func TestInstallFromAFreshClone(t *testing.T) {
	repository, clone, prefix := only(t, "../.."), t.TempDir(), filepath.Join(t.TempDir(), "with space")
	// The files are copied and not cloned, so that changes which are not yet committed are tested too.
	run(t, repository, "sh", "-c", `git ls-files -zco --exclude-standard | tar --null --ignore-failed-read -T - -cf - | tar -xf - -C "$0"`, clone)
	// Compression is cached by content, so borrowing its results saves minutes and changes nothing.
	if err := os.CopyFS(filepath.Join(clone, "build/compressed"), os.DirFS(filepath.Join(repository, "build/compressed"))); err != nil {
		t.Fatal(err)
	}
	run(t, clone, "make", "install", "PREFIX="+prefix)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	checkInstallation(t, prefix)
}

func TestTarballInAnEmptyProject(t *testing.T) {
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if err := folder.Write(project, map[string]string{"package.json": `{"type": "module"}`}); err != nil {
		t.Fatal(err)
	}
	run(t, project, "npm", "install", "--offline", "--no-audit", "--no-fund", only(t, "../../build/package/*.tgz"))
	only(t, project+"/node_modules/haplab/notices.txt")
	checkOutput(t, run(t, project, "node", "use.js", only(t, "../../"+example)))
	run(t, project, "node", only(t, "../../web/node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts")
}
