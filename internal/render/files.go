package render

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render/funcs"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var (
	pathResolverType = types.NewOpaque("PathResolver")
	fileRegistryType = types.NewOpaque("FileRegistry")
)

func fileTopic() funcs.Topic {
	return funcs.Topic{
		Title: "Paths and generated files",
		Intro: "The kinds of file are `map`, `file`, `cert`, `crt-list`, `secret` and `sensitive-file`; `Register` also takes `ca-file`. " +
			"In the name of a `cert` or `crt-list`, whatever is not a letter, digit, dash or the last extension becomes an underscore.",
		Objects: []*run.Object{
			{Type: pathResolverType, Doc: "The type of `pathResolver`.", Methods: []*run.Func{
				{Name: "GetBaseDir", Signature: "() string", Doc: "Gives the directory that paths are relative to, for `default-path origin`.",
					Body: func(c *run.Call) value.Value { return stateOf(c.Thread).result.BaseDir }},
				{Name: "GetPath", Signature: "(nameAndKind ...any) (any, error)", Doc: "Gives the path of the output with this name and kind, such as maps/host.map.", Body: getPath},
			}},
			{Type: fileRegistryType, Doc: "The type of `fileRegistry`.", Methods: []*run.Func{
				{Name: "Register", Signature: "(kindNameContent ...any) (string, error)", Body: register,
					Doc: "Adds an output exactly as given, and gives its path. Other content for the same name is an error. A `file` takes reloadOnPush as a fourth argument."},
			}},
		},
	}
}

// pathOf gives the path and the kind of an output. Kind is as templates write it.
func pathOf(d *config.Dataplane, name, kind string) (protocol.Output, error) {
	if clean := path.Clean(name); path.IsAbs(name) || clean == ".." || strings.HasPrefix(clean, "../") {
		return protocol.Output{}, fmt.Errorf("the name %q leads out of its directory", name)
	}
	in := func(directory, name string, kind protocol.Kind) (protocol.Output, error) {
		return protocol.Output{Path: path.Join(path.Base(directory), name), Kind: kind}, nil
	}
	switch kind {
	case "map":
		return in(d.MapsDir, name, protocol.MapFile)
	case "file":
		return in(d.GeneralStorageDir, name, protocol.GeneralFile)
	case "cert":
		return in(d.SSLCertsDir, sanitise(name), protocol.Certificate)
	case "crt-list":
		return in(d.GeneralStorageDir, sanitise(name), protocol.CrtList)
	case "secret", "sensitive-file":
		return in(d.SecretsDir, name, protocol.Secret)
	}
	return protocol.Output{}, fmt.Errorf("%q is not a kind of file: use map, file, cert, crt-list, secret or sensitive-file", kind)
}

// An outputFile is an output with the way that it is deployed.
type outputFile struct {
	protocol.Output
	deployed plan.File
}

// describeFile is pathOf for an output that is being added. Only the kind "file" can do without a reload.
func describeFile(d *config.Dataplane, name, kind string, reloadOnPush bool) (outputFile, error) {
	deployed := map[string]plan.File{
		"map": {Kind: plan.MapFile}, "cert": {Kind: plan.CertificateFile}, "ca-file": {Kind: plan.CAFile}, "crt-list": {Kind: plan.CrtListFile},
		"file":           {Kind: plan.GeneralFile, ReloadOnChange: reloadOnPush},
		"secret":         {Kind: plan.GeneralFile},
		"sensitive-file": {Kind: plan.GeneralFile, ReloadOnChange: true, Sensitive: true},
	}[kind]
	if kind == "ca-file" {
		kind = "file"
	}
	output, err := pathOf(d, name, kind)
	return outputFile{output, deployed}, err
}

// sanitise keeps the last extension, and before it turns each run of unusual characters into one underscore.
func sanitise(name string) string {
	extension := path.Ext(name)
	inRun := false
	return strings.Map(func(r rune) rune {
		wasInRun := inRun
		usual := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
		switch inRun = !usual; {
		case usual:
			return r
		case wasInRun:
			return -1
		}
		return '_'
	}, strings.TrimSuffix(name, extension)) + extension
}

// stringArgs gives the first n arguments, if they are all strings.
func stringArgs(c *run.Call, n int) ([]string, bool) {
	var texts []string
	for _, arg := range c.Args[:min(n, len(c.Args))] {
		if text, isString := arg.(string); isString {
			c.Step(len(text) / 32)
			texts = append(texts, text)
		}
	}
	return texts, len(texts) == n
}

func getPath(c *run.Call) value.Value {
	args, ok := stringArgs(c, 2)
	if !ok || len(c.Args) > 2 {
		return value.Tuple{nil, errors.New("GetPath takes two strings, a name and a kind")}
	}
	c.Step(len(args[0]))
	c.Alloc(len(args[0]) + len(args[1]))
	output, err := pathOf(&stateOf(c.Thread).program.Config.Dataplane, args[0], args[1])
	if err != nil {
		return value.Tuple{nil, errors.New("GetPath: " + err.Error())}
	}
	return value.Tuple{output.Path, nil}
}

// A registration is what Register was given for one kind and name.
type registration struct {
	content      string
	reloadOnPush bool
}

func register(c *run.Call) value.Value {
	path, err := stateOf(c.Thread).register(c)
	if err != nil {
		return value.Tuple{"", errors.New("Register: " + err.Error())}
	}
	return value.Tuple{path, nil}
}

func (s *state) register(c *run.Call) (string, error) {
	args, ok := stringArgs(c, 3)
	if !ok || len(c.Args) > 4 {
		return "", errors.New("it takes three strings: a kind, a name and the content")
	}
	kind, name, given := args[0], args[1], registration{content: args[2], reloadOnPush: true}
	c.Step(len(name))
	c.Alloc(len(kind) + len(name))
	if len(c.Args) == 4 {
		if given.reloadOnPush, ok = c.Args[3].(bool); !ok || kind != "file" {
			return "", errors.New(`only the kind "file" takes a fourth argument, reloadOnPush, which is true or false`)
		}
	}
	key := [2]string{kind, name}
	output, err := describeFile(&s.program.Config.Dataplane, name, kind, given.reloadOnPush)
	switch earlier, known := s.registered[key]; {
	case err != nil:
		return "", err
	case path.Clean(name) == ".":
		return "", errors.New("the name is empty")
	case known && earlier.content != given.content:
		return "", fmt.Errorf("the %s %q is registered already, with different content", key[0], name)
	case known && earlier != given:
		return "", fmt.Errorf("the %s %q is registered already, with a different reloadOnPush", key[0], name)
	case !known:
		s.registered[key] = given
		if err := s.countFile(output.Path, given.content); err != nil {
			c.Stop(err.Error())
		}
		s.running.files = append(s.running.files, file{output, given.content, s.position()})
	}
	return output.Path, nil
}

// addFile adds an output to the result.
func (s *state) addFile(output outputFile, content text) error {
	if earlier, known := s.files[output.Path]; known {
		if earlier != content.value {
			return fmt.Errorf("two outputs have the path %s, with different content", output.Path)
		}
		return nil
	}
	s.files[output.Path], s.outputs = content.value, append(s.outputs, output.Output)
	if output.Kind != protocol.MainConfig {
		s.planned[output.Path] = output.deployed
	}
	s.origins.keep(output.Path, content)
	return nil
}

func (s *state) countFile(path, content string) error {
	// bytesPerFile stands for a file's entries in the result, so that endless empty files reach the limit too.
	const bytesPerFile = 256
	return s.count(len(content) + len(path) + bytesPerFile)
}

// count adds to the size of all outputs together.
func (s *state) count(bytes int) error {
	if s.size += int64(bytes); s.size > s.thread.Limits.Output {
		return fmt.Errorf("the output limit of %d bytes was reached by all files together", s.thread.Limits.Output)
	}
	return nil
}
