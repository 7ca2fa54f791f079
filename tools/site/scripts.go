package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// The sources, below web/src, that are built into assetDir.
const (
	pageScript   = "apps/main.ts"
	pageStyle    = "apps/page/page.css"
	workerScript = "engine/worker.ts"
	liveScript   = "apps/embed/live.ts"
	liveStyle    = "apps/embed/live.css"
	manualStyle  = "apps/manual/manual.css"
	manualScript = "apps/manual/start.ts"
	apiScript    = "apps/api/browser.ts"
)

// addScripts bundles the worker first, because the other scripts are told its name.
func (s *site) addScripts() error {
	s.entries, s.imports = map[string]string{}, map[string][]string{}
	if err := s.bundleAssets(workerScript); err != nil {
		return err
	}
	s.assets.Worker = path.Base(s.entries[workerScript])
	if err := s.bundleAssets(pageScript, pageStyle, liveScript, liveStyle, manualStyle, apiScript); err != nil {
		return err
	}
	// The manual's is a classic script, which can run before the page is drawn.
	classic, err := s.bundle([]string{manualScript}, func(o *api.BuildOptions) { o.Format = api.FormatIIFE })
	if err != nil {
		return err
	}
	s.entries[manualScript] = assetDir + s.addAsset("manual.js", classic.OutputFiles[0].Contents)
	// Other sites name api.js, so it has no hash and is only a pointer.
	s.files["api.js"] = []byte(`export * from "./` + s.entries[apiScript] + "\";\n")
	return nil
}

// bundleAssets builds modules that share their common code.
func (s *site) bundleAssets(sources ...string) error {
	result, err := s.bundle(sources, func(o *api.BuildOptions) {
		o.Splitting = len(sources) > 1
		o.EntryNames, o.ChunkNames, o.AssetNames = "[name]-[hash]", "[name]-[hash]", "[name]-[hash]"
		if s.dev {
			o.Sourcemap = api.SourceMapLinked
		}
	})
	if err != nil {
		return err
	}
	for _, file := range result.OutputFiles {
		s.files[assetDir+filepath.Base(file.Path)] = file.Contents
	}
	var meta struct {
		Outputs map[string]struct {
			EntryPoint string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return err
	}
	for name, output := range meta.Outputs {
		if output.EntryPoint != "" {
			s.entries[output.EntryPoint] = name
		}
		for _, imported := range output.Imports {
			if imported.Kind == "import-statement" {
				s.imports[name] = append(s.imports[name], imported.Path)
			}
		}
	}
	return nil
}

// bundle runs esbuild on sources below web/src, after adjust has changed the common options.
func (s *site) bundle(sources []string, adjust func(*api.BuildOptions)) (api.BuildResult, error) {
	dir, err := filepath.Abs("web/src")
	if err != nil {
		return api.BuildResult{}, err
	}
	known, err := json.Marshal(s.assets)
	if err != nil {
		return api.BuildResult{}, err
	}
	starter, err := starterJSON()
	if err != nil {
		return api.BuildResult{}, err
	}
	o := api.BuildOptions{
		AbsWorkingDir:     dir,
		EntryPoints:       sources,
		Outdir:            assetDir,
		Bundle:            true,
		Format:            api.FormatESModule,
		Target:            api.ES2022,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: !s.dev,
		PreserveSymlinks:  true,
		Metafile:          true,
		Define:            map[string]string{"HAPLAB_ASSETS": string(known), "HAPLAB_STARTER": string(starter)},
		Loader:            map[string]api.Loader{".svg": api.LoaderDataURL},
		Plugins:           []api.Plugin{goSupport},
		LogLevel:          api.LogLevelWarning,
	}
	adjust(&o)
	result := api.Build(o)
	if len(result.Errors) > 0 {
		return result, errors.New("bundling " + strings.Join(sources, ", ") + " failed")
	}
	var meta struct{ Inputs map[string]struct{} }
	err = json.Unmarshal([]byte(result.Metafile), &meta)
	for input := range meta.Inputs {
		s.works.addScript(input)
	}
	return result, err
}

func goRoot() (string, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	return strings.TrimSpace(string(root)), err
}

// goSupport resolves "go:wasm_exec" to the script that belongs to the toolchain in use.
var goSupport = api.Plugin{Name: "go", Setup: func(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "^go:wasm_exec$"}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		root, err := goRoot()
		return api.OnResolveResult{Path: filepath.Join(root, "lib", "wasm", "wasm_exec.js")}, err
	})
}}

// importsOf lists every script that one loads before it runs.
func (s *site) importsOf(script string) []string {
	found := []string{script}
	for i := 0; i < len(found); i++ {
		for _, imported := range s.imports[found[i]] {
			if !slices.Contains(found, imported) {
				found = append(found, imported)
			}
		}
	}
	return found[1:]
}
