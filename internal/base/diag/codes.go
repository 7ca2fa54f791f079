package diag

// Code names a kind of diagnostic. It keeps its meaning in later releases, whatever becomes of the message.
//
// A diagnostic starts with the general code of its class, and Coded gives it one of its own. A warning or a note needs
// its own for a project to silence it alone. Each constant has a row in docs/diagnostics.md, which says what it means.
type Code string

// GeneralCode gives the code of a diagnostic that has none of its own, such as config-error or render-warning.
func GeneralCode(severity Severity, class Class) Code {
	if severity == Error {
		return Code(class + "-error")
	}
	return Code(class + "-warning")
}

// Coded sets the code, and returns the diagnostic.
func (d *Diagnostic) Coded(code Code) *Diagnostic {
	d.Code = code
	return d
}

// FillCodes gives the general code to each diagnostic that was built without any.
func (l List) FillCodes() {
	for i, d := range l {
		if d.Code == "" {
			l[i].Code = GeneralCode(d.Severity, d.Class)
		}
	}
}

// Reading the input.
const (
	YAMLSurprise    = "yaml-surprise"
	UnknownKey      = "unknown-key"
	UnquotedValue   = "unquoted-value"
	SkippedDocument = "skipped-document"
	GivenTwice      = "given-twice"
	SeveralInstalls = "several-installs"
	EmptyFolder     = "empty-folder"
	AssumedInput    = "assumed-input"
)

// The config and the chart.
const (
	ClusterRefusesConfig = "cluster-refuses-config"
	EmptyTemplate        = "empty-template"
	UnusedLibrary        = "unused-library"
	IgnoredValue         = "ignored-value"
	UncheckedValues      = "unchecked-values"
	PresetMismatch       = "preset-mismatch"
)

// Watches and objects.
const (
	InvalidInterval      = "invalid-interval"
	UnservedWatch        = "unserved-watch"
	OptionalWatchRemoved = "optional-watch-removed"
	UnknownWatch         = "unknown-watch"
	IndexFindsNothing    = "index-finds-nothing"
	SuspectFieldSelector = "suspect-field-selector"
	IneffectiveIgnore    = "ineffective-ignore"
	ObjectLeftOut        = "object-left-out"
	UnusableCRD          = "unusable-crd"
	SchemaMismatch       = "schema-mismatch"
	UncheckedObject      = "unchecked-object"
	NoEndpoints          = "no-endpoints"
	NoDefaultCertificate = "no-default-certificate"
	UnfoldedStringData   = "unfolded-string-data"
	NotCompleted         = "not-completed"
)

// Templates and tests.
const (
	UnusedSnippet       = "unused-snippet"
	BrokenUnusedSnippet = "broken-unused-snippet"
	UnusedGroup         = "unused-group"
	UnrenderedMap       = "unrendered-map"
	UnreadAnnotation    = "unread-annotation"
	LookupNearMiss      = "lookup-near-miss"
	OnDemandList        = "on-demand-list"
	FetchFailed         = "fetch-failed"
	FetchDelayOption    = "fetch-delay-option"
	FailingObject       = "failing-object"
	WeakAssertion       = "weak-assertion"
)

// The HAProxy check.
const (
	HAProxyValueMisread = "haproxy-value-misread"
	HAProxyHostName     = "haproxy-host-name"
	HAProxyNoEffect     = "haproxy-no-effect"
	HAProxyDeprecated   = "haproxy-deprecated"
	HAProxyRuleOrder    = "haproxy-rule-order"
	HAProxyNoBind       = "haproxy-no-bind"
	HAProxyNoTimeout    = "haproxy-no-timeout"
)

// Timelines, links and examples.
const (
	StepNotReached     = "step-not-reached"
	StepRefused        = "step-refused"
	SuspectContent     = "suspect-content"
	SearchGivenUp      = "search-given-up"
	LongLink           = "long-link"
	NotShared          = "not-shared"
	CredentialReplaced = "credential-replaced"
	PossibleCredential = "possible-credential"
	NotSearched        = "not-searched"
	ExampleNotRun      = "example-not-run"
	MissingLine        = "missing-line"
	UnmarkedChallenge  = "unmarked-challenge"
)

// LynqForms.
const (
	LynqNotApplied     = "lynq-not-applied"
	LynqDiscardedField = "lynq-discarded-field"
	LynqTemplateValue  = "lynq-template-value"
	LynqIgnorePath     = "lynq-ignore-path"
	LynqGuideDiffers   = "lynq-guide-differs"
	LynqReadiness      = "lynq-readiness"
	LynqSchema         = "lynq-schema"
	LynqRemoval        = "lynq-removal"
	LynqScenarioStep   = "lynq-scenario-step"
)

// Errors.
const (
	UnreadableFile    = "unreadable-file"
	YAMLSyntax        = "yaml-syntax"
	ChartFailure      = "chart-failure"
	NoTest            = "no-test"
	TestFailed        = "test-failed"
	ExpectationFailed = "expectation-failed"
	InternalError     = "internal-error"
)
