package main

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

// addOffline adds the service worker. It runs last, because it lists what the steps before it added.
func (s *site) addOffline() error {
	release := struct {
		ID    string   `json:"id"`
		Files []string `json:"files"`
	}{}
	var contents []byte
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		contents = append(contents, name+hash(s.files[name])...)
		if s.neededOffline(name) {
			release.Files = append(release.Files, name)
		}
	}
	release.ID = hash(contents)
	told, err := json.Marshal(release)
	if err != nil {
		return err
	}
	result, err := s.bundle([]string{"apps/offline/service-worker.ts"}, func(o *api.BuildOptions) {
		o.Format = api.FormatIIFE
		o.Define = map[string]string{"HAPLAB_RELEASE": string(told)}
	})
	if err == nil {
		s.files["sw.js"] = result.OutputFiles[0].Contents
	}
	return err
}

// neededOffline says what is stored on the first visit. The rest, such as the later modules, is stored when it is used.
func (s *site) neededOffline(name string) bool {
	switch dir := path.Dir(name) + "/"; {
	case name == "index.html", name == embedScript, name == assetDir+s.assets.Modules["engine"].File, dir == assetDir+s.assets.SchemaFolder+"/":
		return true
	case name == assetDir+s.assets.Modules["redact"].File:
		return true // Without it, work could only be shared with its secrets.
	case dir == manualDir:
		return true
	case dir == assetDir:
		return path.Ext(name) != ".wasm" && path.Ext(name) != ".map"
	}
	return false
}
