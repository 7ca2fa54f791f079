package migration

import (
	"slices"
	"strings"
	"sync"
)

// The built-in table describes HAPTIC's chart of autumn 2026. Each controller has a file of its own.

// A group holds keys, without their prefix and parted by white space, of which the same is true.
type group struct {
	status     Status
	keys, note string
}

// A settingGroup is a group of a ConfigMap's keys, with what replaces them.
type settingGroup struct {
	status              Status
	keys, setting, note string
}

// Notes that several controllers share.
const (
	rawConfigNote   = "Needs `extraContext.ingressPermissions.allowRawHAProxyConfig: true`."
	hostOnlyNote    = "A rule without a host is not protected. A malformed address range stops the render."
	hstsNote        = "HSTS is opt-in now. Annotate each Ingress, or turn on `extraContext.tls.hsts.enabled` for all."
	hashesNote      = "Hash the passwords again unless they are bcrypt, SHA-256 crypt, SHA-512 crypt or yescrypt."
	clientCANote    = "Give every rule a host, or the render stops. While the Secret or its `ca.crt` is absent, clients get in unchecked."
	verifyNote      = "`optional_no_ca` acts as `optional`, so a certificate that does not verify is turned away."
	authMethodNote  = "The auth service never receives a request body, whatever the method."
	backendCANote   = "While the Secret or its `ca.crt` is absent, the backend's certificate goes unchecked."
	backendCertNote = "While the Secret is absent or incomplete, HAProxy connects without a client certificate."
	badCodeNote     = "A code that is no redirect stops the render."
)

var builtIn = sync.OnceValue(func() []*controller { return []*controller{haproxytech(), haproxyIngress(), ingressNginx()} })

func builtInController(id, class, prefix string, groups []group) *controller {
	c := newController(id)
	c.classes, c.prefixes = []string{class}, []string{prefix}
	for _, g := range groups {
		for key := range strings.FieldsSeq(g.keys) {
			c.annotations[prefix+key] = rule{status: g.status, note: g.note}
		}
	}
	return c
}

// hapticSource is the source in a chart's table that describes HAPTIC's own annotations.
const hapticSource = "haptic-annotations"

// libraries names the chart's library for each controller, as the values do.
var libraries = map[string]string{"haproxytech": "haproxytech", "haproxy-ingress": "haproxyIngress", "ingress-nginx": "nginxIngress"}

func adviceFor(source string) string {
	library, known := libraries[source]
	if !known {
		return ""
	}
	return "The annotations work only with `controller.templateLibraries." + library + ".enabled: true`, and on Ingresses of HAPTIC's class."
}

// Markers lists words of which one occurs in any text that the built-in table finds a key in.
func Markers() []string {
	var words []string
	for _, c := range builtIn() {
		words = slices.Concat(words, c.prefixes, c.configMapNames)
		if name := c.configMapLabels["app.kubernetes.io/name"]; name != "" {
			words = append(words, name)
		}
	}
	return words
}
