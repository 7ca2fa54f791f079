package render

import (
	"sync"

	"haplab/internal/haproxy"
	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var (
	portType    = types.PointerTo(types.Int64)
	serverType  = record("Server", types.Field{Name: "Address", Type: types.String}, types.Field{Name: "Port", Type: portType, Doc: "Nil when the server line has no port."})
	serversType = types.MapOf(types.String, serverType)
	backendType = record("Backend", types.Field{Name: "Name", Type: types.String}, types.Field{Name: "Servers", Type: serversType})
	configType  = record("CurrentConfig",
		types.Field{Name: "Backends", Type: types.SliceOf(types.PointerTo(backendType))},
		types.Field{Name: "ServerIndex", Type: types.MapOf(types.String, serversType), Doc: "The servers by backend name and server name."})
	environmentType = record("RuntimeEnvironment", types.Field{Name: "GOMAXPROCS", Type: types.Int})
)

const (
	controllerDoc = "Holds the store `haproxy_pods`, indexed by namespace and name. It is empty unless a test's fixtures fill it."
	httpDoc       = "Fetches the content of URLs."
)

func record(name string, fields ...types.Field) *types.Type {
	return types.Define(name, types.StructOf(fields))
}

// variable declares a context variable. It is made on first use, and all roots of a render share it.
func variable(name string, t *types.Type, doc string, get func(*state) value.Value) *run.Var {
	return &run.Var{Name: name, Type: t, Doc: doc, Get: func(thread *run.Thread, _ value.Value) value.Value {
		s := stateOf(thread)
		if s.variables[name] == nil {
			s.variables[name] = get(s)
		}
		return s.variables[name]
	}}
}

// service declares a variable that is nothing but its methods, which find their data in the thread.
func service(name string, t *types.Type, doc string) *run.Var {
	object := &value.Object{Type: t, Data: new(name)}
	return &run.Var{Name: name, Type: t, Doc: doc, Get: func(*run.Thread, value.Value) value.Value { return object }}
}

func inputVariable() *run.Var {
	return &run.Var{
		Name: "input", Type: types.String, Doc: "The text so far. Only a `template` post-processor has it, and has no other variable.",
		Get: func(thread *run.Thread, _ value.Value) value.Value { return stateOf(thread).unprocessed },
	}
}

// variables declares the context variables that do not depend on the watches.
var variables = sync.OnceValue(func() []*run.Var {
	return []*run.Var{
		variable("controller", controllerType, controllerDoc, controller),
		variable("extraContext", types.AnyMap, "The content of `templatingSettings.extraContext`. Every number in it is a float64.", extraContext),
		variable("templateSnippets", types.StringSlice, "The names of all snippets, in byte order.", func(s *state) value.Value { return value.Strings(s.program.snippets) }),
		service("pathResolver", pathResolverType, "Gives the paths of outputs."),
		service("fileRegistry", fileRegistryType, "Adds outputs while rendering."),
		service("shared", funcs.SharedType, "Keeps values for the length of one render."),
		service("http", httpType, httpDoc),
		service("planRegistry", planType, "Declares the sections of `haproxy.cfg`."),
		variable("item", types.AnyMap, "Is empty in a root. It lets a root import a file that components use too.", func(*state) value.Value { return noProps }),
		funcs.Blob,
		variable("capabilities", types.AnyMap, "What the chosen HAProxy version supports, such as `supports_crt_list`. An unknown key is nil.", capabilities),
		variable("currentConfig", types.PointerTo(configType),
			"The servers that are deployed, as `ServerIndex[backend][server]` and `Backends`, each with `Address` and `Port`. Nil on a first render.", currentConfig),
		variable("currentFiles", types.StringMap, "The maps, general files and crt-lists that are deployed, by base name. Empty on a first render.",
			func(s *state) value.Value { return textsByName(s.in.Current.Files) }),
		variable("currentSensitiveFiles", types.StringMap, "The same for files of the kind `sensitive-file`, which `currentFiles` leaves out.",
			func(s *state) value.Value { return textsByName(s.in.Current.SensitiveFiles) }),
		variable("dataplane", types.AnyMap, "The `dataplane` settings, with defaults filled in.", dataplane),
		variable("runtimeEnvironment", environmentType, "Has `GOMAXPROCS`, which is 1 here.", func(*state) value.Value {
			return &value.Struct{Type: environmentType, Fields: []value.Value{1}}
		}),
		variable("renderMode", types.String, "Is \"reconcile\", or \"admission\" while the webhook checks an object.", func(s *state) value.Value {
			if s.in.Admission != nil {
				return admissionMode
			}
			return reconcileMode
		}),
		variable("admissionSubject", types.AnyMap, "During admission: the object's `namespace` and `name`, the `stores` that it changes, and `store` if that is one. For refreshed HTTP content: `httpURLs`. Otherwise empty.", admissionSubject),
	}
})

// Context gives the context variables that hold nothing but data, as plain data.
func (p *Program) Context(in Input) map[string]any {
	s, context := p.newState(&in), map[string]any{}
	for _, v := range variables() {
		if data, err := value.ToPlain(v.Get(s.thread, nil)); err == nil {
			context[v.Name] = data
		}
	}
	return context
}

func extraContext(s *state) value.Value {
	data := s.in.ExtraContext
	if data == nil {
		data = s.program.Config.ExtraContext
	}
	return value.FromPlain(data, value.Plain{Floats: true})
}

func capabilities(s *state) value.Value {
	m := value.NewMap(types.AnyMap, 0)
	for minor, features := range [][]string{
		{"map_storage", "general_storage", "http2", "quic", "runtime_maps", "runtime_servers"},
		{"quic_initial_rules", "log_profiles", "traces"},
		{"crt_list", "ssl_ca_files", "ssl_crl_files", "acme_providers"},
	} {
		for _, feature := range features {
			m.Put("supports_"+feature, s.in.Version.AtLeast(3, minor))
		}
	}
	m.Put("supports_blobs", s.in.Blobs != nil)
	for _, never := range []string{"supports_waf", "is_enterprise"} {
		m.Put(never, false)
	}
	return m
}

func currentConfig(s *state) value.Value {
	pointer := types.PointerTo(configType)
	if s.in.Current.Config == nil {
		return value.Zero(pointer)
	}
	deployed := s.in.Current.Config.Backends
	backends, index := value.NewSlice(configType.Fields[0].Type, nil), value.NewMap(configType.Fields[1].Type, len(deployed))
	for _, backend := range deployed {
		servers := serversOf(backend)
		index.Put(backend.Name, servers)
		backends.Elems = append(backends.Elems, value.NewPointer(backends.Type.Elem, &value.Struct{Type: backendType, Fields: []value.Value{backend.Name, servers}}))
	}
	return value.NewPointer(pointer, &value.Struct{Type: configType, Fields: []value.Value{backends, index}})
}

func serversOf(backend haproxy.Backend) *value.Map {
	servers := value.NewMap(serversType, len(backend.Servers))
	for _, server := range backend.Servers {
		port := value.Zero(portType)
		if server.Port != nil {
			port = value.NewPointer(portType, *server.Port)
		}
		servers.Put(server.Name, &value.Struct{Type: serverType, Fields: []value.Value{server.Address, port}})
	}
	return servers
}

func textsByName(texts map[string]string) value.Value {
	files := value.NewMap(types.StringMap, len(texts))
	for name, text := range texts {
		files.Put(name, text)
	}
	return files
}

func dataplane(s *state) value.Value {
	d := s.program.Config.Dataplane
	settings := map[string]any{
		"mapsDir": d.MapsDir, "sslCertsDir": d.SSLCertsDir, "generalStorageDir": d.GeneralStorageDir, "secretsDir": d.SecretsDir,
		"configFile": d.ConfigFile, "port": d.Port, "minDeploymentInterval": d.MinDeploymentInterval,
		"driftPreventionInterval": d.DriftPreventionInterval, "deploymentTimeout": d.DeploymentTimeout,
		"configPublishInterval": "10s", "reloadVerificationTimeout": "60s", "syncTimeout": "2m",
	}
	for _, pair := range s.program.Config.Spec.Get("dataplane").Entries() {
		if !pair.Value.IsNull() && pair.Value.Text != "" {
			settings[pair.Key.Text] = pair.Value.Plain()
		}
	}
	return value.FromPlain(settings, value.Plain{Floats: true})
}

func admissionSubject(s *state) value.Value {
	subject := map[string]any{}
	if about := s.in.Admission; about != nil && len(about.URLs) > 0 {
		subject["httpURLs"] = value.Strings(about.URLs)
	} else if about != nil && len(about.Stores) > 0 {
		stores := map[string]any{}
		for _, key := range about.Stores {
			stores[key] = true
		}
		subject["namespace"], subject["name"], subject["stores"] = about.Namespace, about.Name, stores
		if len(about.Stores) == 1 {
			subject["store"] = about.Stores[0]
		}
	}
	return value.FromPlain(subject, value.Plain{})
}
