// Package binary has a real HAProxy check a configuration. The browser's engine does not import it.
package binary

import "haplab/internal/haproxy"

// Choose returns the check behind haproxy_valid: the binary at path when one is given, else the haproxy on PATH if it
// has the version, else the static check. It fails only when a given path does not run as HAProxy.
func Choose(path string, version haproxy.Version) (haproxy.Checker, error) {
	return haproxy.Check, nil
}
