package main

import (
	"encoding/json"

	"github.com/evanw/esbuild/pkg/api"
)

// embedScript is named by other sites, so it has no hash.
const embedScript = "embed.js"

// addEmbed adds the one script that makes examples live. It is a classic script, and is told where the rest is.
func (s *site) addEmbed() error {
	style, err := s.bundle([]string{"apps/embed/still.css"}, func(*api.BuildOptions) {})
	if err != nil {
		return err
	}
	told, err := json.Marshal(map[string]string{
		"live":       s.entries[liveScript],
		"liveStyle":  s.entries[liveStyle],
		"examples":   s.examples,
		"frameStyle": string(style.OutputFiles[0].Contents),
	})
	if err != nil {
		return err
	}
	script, err := s.bundle([]string{"apps/embed/loader.ts"}, func(o *api.BuildOptions) {
		o.Format, o.Charset, o.Define = api.FormatIIFE, api.CharsetASCII, map[string]string{"HAPLAB_EMBED": string(told)}
	})
	if err == nil {
		s.files[embedScript] = script.OutputFiles[0].Contents
	}
	return err
}
