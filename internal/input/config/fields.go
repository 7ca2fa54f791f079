package config

func leaf(name string, shape Shape, doc string, values ...string) *Field {
	return &Field{Name: name, Shape: shape, Doc: doc, Values: values}
}

func object(name, doc string, fields ...*Field) *Field {
	return &Field{Name: name, Shape: ShapeObject, Doc: doc, Fields: fields}
}

func collection(name string, shape Shape, doc string, element *Field) *Field {
	return &Field{Name: name, Shape: shape, Doc: doc, Element: element}
}

func named(name, doc string, fields ...*Field) *Field {
	return collection(name, ShapeNamed, doc, object("", doc, fields...))
}

func list(name, doc string, fields ...*Field) *Field {
	return collection(name, ShapeList, doc, object("", doc, fields...))
}

func clusterOnly(f *Field) *Field {
	f.ClusterOnly = true
	return f
}

func describeSpec() *Field {
	template := leaf("template", ShapeTemplate, "The template's text.")
	post := list("postProcessing", "Steps that change this output after rendering, in order.",
		leaf("type", ShapeString, "What the step does.", RegexReplace, TemplateProcessor),
		object("params", "The step's parameters.",
			leaf("pattern", ShapeString, "regex_replace: an RE2 pattern, applied to one line at a time."),
			leaf("replace", ShapeString, "regex_replace: what replaces each match; $1 and ${name} are groups."),
			leaf("source", ShapeTemplate, "template: a template whose variable input is the text so far.")))
	return object("spec", "The configuration.",
		object("haproxyConfig", "The main template, which renders haproxy.cfg.", template, post),
		named("templateSnippets", "Templates that others render or import by name.", template,
			leaf("requires", ShapeStrings, "Watch keys. The snippet is removed when one of them is optional and not served."),
			describeIncremental()),
		named("maps", "Templates of HAProxy map files, by file name.", template, post,
			leaf("ordered", ShapeBool, "Whether a deployment must keep the order of the lines. Default true.")),
		named("files", "Templates of general files, such as error pages, by file name.", template, post,
			leaf("reloadOnPush", ShapeBool, "Whether a change to the file reloads HAProxy. Default true.")),
		named("sslCertificates", "Templates of certificate files, by file name.", template, post),
		named("k8sResources", "Templates of Kubernetes objects for the controller to apply.", template, post,
			leaf("createOnlyFields", ShapeStrings, "Fields that are set when the object is created and then left alone.")),
		describeWatches(),
		leaf("watchedResourcesIgnoreFields", ShapeStrings, "Paths that are trimmed from the objects of every watch."),
		object("templatingSettings", "Settings of the template engine.",
			leaf("extraContext", ShapeData, "Your own data, which templates see as extraContext. Every number is a float64."),
			leaf("testExtraContext", ShapeData, "Takes the place of extraContext in validation tests."),
			leaf("engine", ShapeString, "The template engine.", "scriggo")),
		list("libraryRefs", "HAProxyTemplateLibrary objects to merge beneath this config, in order.",
			leaf("name", ShapeString, "The library's metadata.name."),
			leaf("revision", ShapeString, "Must equal the library's spec.revision.")),
		describeTests(),
		describeDataplane(),
		clusterOnly(object("podSelector", "Selects the HAProxy pods. A cluster requires it.",
			collection("matchLabels", ShapeNamed, "Labels that the pods carry.", leaf("", ShapeString, "The label's value.")))),
		clusterOnly(object("credentialsSecretRef", "The Secret with the Dataplane API's credentials.",
			leaf("name", ShapeString, "The Secret's name."),
			leaf("namespace", ShapeString, "The Secret's namespace."))),
		clusterOnly(describeController()),
		clusterOnly(object("logging", "The controller's log.",
			leaf("level", ShapeString, "The least severity that is logged. Default INFO.", "TRACE", "DEBUG", "INFO", "WARN", "ERROR"))),
		clusterOnly(list("validators", "External programs that check rendered files.",
			leaf("name", ShapeString, "The validator's name."),
			leaf("socketPath", ShapeString, "The socket that it listens on."),
			leaf("files", ShapeStrings, "The files that it checks."),
			leaf("dataFiles", ShapeStrings, "Further files that it is sent."),
			leaf("timeoutMs", ShapeInt, "How long to wait for it. Default 5000."),
			leaf("maxConnections", ShapeInt, "How many connections to open to it. Default 4."))),
		clusterOnly(leaf("migrationCoverage", ShapeAny, "Which annotations of other controllers are supported. Informational.")),
	)
}

func describeWatches() *Field {
	return named("watchedResources", "The types to watch. Each key becomes the store resources.<key>.",
		leaf("apiVersion", ShapeString, "v1, or group/version."),
		leaf("apiVersions", ShapeStrings, "Instead of apiVersion: candidates, of which the first that is served is used."),
		leaf("resources", ShapeString, "The type's plural in lower case, such as ingresses."),
		leaf("indexBy", ShapeStrings, "Paths whose values are the keys of Fetch and GetSingle. An object that lacks one is left out."),
		leaf("labelSelector", ShapeString, "key=value pairs, separated by commas, that an object's labels must have."),
		leaf("fieldSelector", ShapeString, "path=value, which an object must have."),
		leaf("namespaces", ShapeStrings, "Watch only these namespaces. indexBy must begin with metadata.namespace."),
		leaf("namespacesSetting", ShapeString, "The setting that an error names when a template reads outside namespaces."),
		leaf("ignoreFields", ShapeStrings, "Paths that are trimmed from this watch's objects."),
		leaf("optional", ShapeBool, "Remove the watch, and what requires it, when the cluster does not serve the type."),
		leaf("store", ShapeString, "Keep whole objects in memory, or read each one when it is needed. Default full.", "full", "on-demand"),
		leaf("enableValidationWebhook", ShapeBool, "Refuse a change to one of these objects if it breaks the render."),
		leaf("debounceInterval", ShapeString, `The least time between two renders that this watch triggers. Default 100ms; "0" for none.`),
		clusterOnly(leaf("namespaceSelector", ShapeAny, "Accepted and ignored.")),
		clusterOnly(leaf("statusPatch", ShapeAny, "Tells the Helm chart to grant access to the status. Ignored.")))
}

func describeTests() *Field {
	server := object("", "A server.",
		leaf("address", ShapeString, "The server's address."),
		leaf("port", ShapeInt, "The server's port."))
	return named("validationTests", "Tests of the templates, by name. What _global holds lies beneath every test.",
		leaf("description", ShapeString, "Shown in reports."),
		collection("fixtures", ShapeNamed, "Objects by watch key. They enter the store without selectors or trimming.",
			collection("", ShapeList, "The objects of one store.", leaf("", ShapeData, "A Kubernetes object."))),
		list("assertions", "What must hold for the render.",
			leaf("type", ShapeString, "The kind of check.",
				"contains", "not_contains", "match_count", "match_order", "equals", "not_exists", "jsonpath", "deterministic",
				"haproxy_valid"),
			leaf("description", ShapeString, "Shown in reports."),
			leaf("target", ShapeString, "The text to examine. Default haproxy.cfg.",
				MainName, "map:", "sensitive-map:", "file:", "cert:", "crt-list:", "secret:", "k8s:", "status:", "backend:",
				"events", "rendering_error"),
			leaf("pattern", ShapeString, "An RE2 pattern. ^ and $ mean lines only after (?m)."),
			leaf("patterns", ShapeStrings, "match_order: patterns whose first matches must come in this order."),
			leaf("expected", ShapeString, "equals, jsonpath: the text. match_count: the number, in quotes."),
			leaf("jsonpath", ShapeString, "A kubectl-style expression on the context, such as {.region}.")),
		list("httpResources", "What URLs answer during the test. Fetching any other is an error.",
			leaf("url", ShapeString, "The exact URL."),
			leaf("content", ShapeString, "The body."),
			leaf("pending", ShapeBool, "The content has not arrived yet.")),
		leaf("extraContext", ShapeData, "Merged deeply over the base context. A mapping with __replace__: true replaces instead."),
		collection("currentServers", ShapeNamed, "The deployed servers, by backend and server name. Becomes currentConfig.",
			collection("", ShapeNamed, "The servers of a backend.", server)),
		leaf("currentConfig", ShapeString, "Instead of currentServers: HAProxy text to take the servers from."),
		collection("currentFiles", ShapeNamed, "The deployed files, by name.", leaf("", ShapeString, "The file's text.")),
		leaf("minHAProxyVersion", ShapeString, `Skip the test below this version, such as "3.2".`),
		leaf("requires", ShapeStrings, "Watch keys. The test is removed when one of them is not served."),
		leaf("requiresFields", ShapeStrings, "watchKey.dotted.path. The test is removed when the schema lacks one."),
		leaf("useDeploymentWatchScopes", ShapeBool, "Apply the watches' namespaces to the fixtures and to reads."))
}

func describeDataplane() *Field {
	return object("dataplane", "Where files live on the HAProxy pods, and how they are deployed.",
		leaf("mapsDir", ShapeString, "Its last segment prefixes map paths, and its parent is the base directory. Default /etc/haproxy/maps."),
		leaf("sslCertsDir", ShapeString, "Its last segment prefixes certificate paths. Default /etc/haproxy/certs."),
		leaf("generalStorageDir", ShapeString, "Its last segment prefixes general files and crt-lists. Default /etc/haproxy/general."),
		leaf("secretsDir", ShapeString, "Its last segment prefixes secret files. Default /etc/haproxy/secrets."),
		clusterOnly(leaf("configFile", ShapeString, "The main file's path. Default /etc/haproxy/haproxy.cfg.")),
		clusterOnly(leaf("port", ShapeInt, "The Dataplane API's port. Default 5555.")),
		clusterOnly(leaf("minDeploymentInterval", ShapeString, "The least time between two deployments. Default 2s.")),
		clusterOnly(leaf("driftPreventionInterval", ShapeString, "How often to render and deploy without a change. Default 60s.")),
		clusterOnly(leaf("deploymentTimeout", ShapeString, "How long a deployment may take. Default 30s.")),
		clusterOnly(leaf("configPublishInterval", ShapeString, "The least time between two publications of the output. Default 10s.")),
		clusterOnly(leaf("reloadVerificationTimeout", ShapeString, "How long to wait for a reload. Default 60s.")),
		clusterOnly(leaf("syncTimeout", ShapeString, "How long updating one pod may take. Default 2m.")),
		clusterOnly(leaf("maxParallel", ShapeAny, "February 2026 only: how many API calls run at once.")),
		clusterOnly(leaf("rawPushThreshold", ShapeInt, "February 2026 only: above this many changes, the whole file is pushed.")))
}

func describeController() *Field {
	return object("controller", "The controller's own settings.",
		object("leaderElection", "How replicas choose the one that deploys.",
			leaf("enabled", ShapeBool, "Default true."),
			leaf("leaseName", ShapeString, "The Lease's name. Default haptic-leader."),
			leaf("leaseDuration", ShapeString, "How long a lease lasts. Default 30s."),
			leaf("renewDeadline", ShapeString, "How long the leader tries to renew it. Default 20s."),
			leaf("retryPeriod", ShapeString, "The time between attempts. Default 5s.")),
		object("configPublishing", "How the output is published to the cluster.",
			leaf("compressionThreshold", ShapeInt, "Compress output larger than this many bytes. Default 1048576.")),
		leaf("renderGateInterval", ShapeString, "A duration."),
		leaf("healthzPort", ShapeInt, "February 2026 only: the port of the health check."),
		leaf("metricsPort", ShapeInt, "February 2026 only: the port of the metrics."))
}
