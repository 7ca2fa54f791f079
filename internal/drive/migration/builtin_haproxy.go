package migration

func haproxytech() *controller {
	return builtInController("haproxytech", "haproxy", "haproxy.org/", []group{
		{Supported, `check check-http check-interval cookie-persistence cors-allow-credentials cors-allow-headers cors-allow-methods
			cors-allow-origin cors-enable cors-max-age cors-respond-to-options load-balance path-rewrite rate-limit-period
			rate-limit-requests rate-limit-size rate-limit-status-code rate-limit-whitelist request-capture request-capture-len
			request-redirect request-set-header response-set-header server-proto server-ssl set-host ssl-passthrough ssl-redirect
			ssl-redirect-code ssl-redirect-port timeout-check timeout-connect timeout-queue timeout-server timeout-tunnel`, ""},

		{Different, "allow-list deny-list", hostOnlyNote},
		{Different, "whitelist", "`allow-list` wins where both are set. " + hostOnlyNote},
		{Different, "blacklist", "`deny-list` wins where both are set. " + hostOnlyNote},
		{Different, "auth-realm", "Clients see a dash for each space."},
		{Different, "auth-secret", hashesNote + " Without the Secret, requests get a 503."},
		{Different, "auth-type", "Anything but `basic-auth` stops the render."},
		{Different, "backend-config-snippet", rawConfigNote},
		{Different, "cookie-persistence-no-dynamic", "Remove `cookie-persistence` from the same Ingress: the two together stop the render."},
		{Different, "forwarded-for", "With `true`, an `X-Forwarded-For` that comes in is overwritten, unless a trusted proxy sent it."},
		{Different, "pod-maxconn", "Each HAProxy pod gets a share of the number, which changes in steps as the pods scale."},
		{Different, "request-redirect-code", badCodeNote},
		{Different, "send-proxy-protocol", "A misspelt value sends no PROXY header, and nothing tells you."},
		{Different, "server-ca", backendCANote},
		{Different, "server-crt", backendCertNote},
		{Different, "src-ip-header", "The header becomes the client's address on this Ingress's routes alone."},

		{Dropped, "scale-server-slots", "HAPTIC keeps no spare server slots, so the key can go."},
		{Dropped, "standalone-backend", "An Ingress cannot ask for a backend apart."},
		{Dropped, "timeout-client timeout-http-keep-alive timeout-http-request", "All Ingresses share one frontend, and so one value of this timeout."},
	})
}

func haproxyIngress() *controller {
	const pluginNote = "Turn on `spoaHub.plugins.external-auth` yourself"
	return builtInController("haproxy-ingress", "haproxy", "haproxy-ingress.github.io/", []group{
		{Supported, `affinity agent-check-port app-root auth-headers-fail auth-headers-request auth-headers-succeed auth-realm auth-secret
			auth-signin auth-tls-error-page backend-check-interval balance-algorithm cors-allow-credentials cors-allow-headers
			cors-allow-methods cors-allow-origin cors-enable cors-expose-headers cors-max-age default-backend-redirect headers
			health-check-fall-count health-check-port health-check-rise-count health-check-uri hsts-include-subdomains hsts-max-age
			hsts-preload initial-weight limit-whitelist maxconn-server maxqueue-server oauth-headers oauth-uri-prefix proxy-body-size
			proxy-protocol redirect-to rewrite-target secure-backends secure-sni secure-verify-hostname server-alias server-alias-regex
			session-cookie-domain session-cookie-dynamic session-cookie-keywords session-cookie-name session-cookie-preserve
			session-cookie-same-site session-cookie-strategy ssl-passthrough ssl-redirect timeout-connect timeout-http-request
			timeout-keep-alive timeout-queue timeout-server timeout-tunnel`, ""},

		{Different, "agent-check-addr agent-check-interval agent-check-send", "Set `agent-check-port` too, or the render stops."},
		{Different, "allowlist-source-range denylist-source-range", hostOnlyNote},
		{Different, "whitelist-source-range", "`allowlist-source-range` wins where both are set. A rule without a host is not protected."},
		{Different, "auth-method", authMethodNote},
		{Different, "auth-tls-cert-header", "The backend gets the certificate, its CN and its DN, but neither its serial number nor its fingerprint."},
		{Different, "auth-tls-secret", clientCANote},
		{Different, "auth-tls-verify-client", verifyNote},
		{Different, "auth-url", pluginNote + ": until then, every request gets in."},
		{Different, "oauth", pluginNote + ", and give the Ingress a path that leads to oauth2-proxy. No other provider works."},
		{Different, "backend-protocol", "Anything but `h1`, `h2`, `h1-ssl` and `h2-ssl` stops the render."},
		{Different, "config-backend config-defaults config-global", rawConfigNote},
		{Different, "config-frontend", "The lines act on the requests of every Ingress. " + rawConfigNote},
		{Different, "default-backend-redirect-code", badCodeNote},
		{Different, "redirect-to-code ssl-redirect-code", "A code that is no redirect becomes 302, and nothing tells you."},
		{Different, "forwardfor", "Backends get no `X-Original-Forwarded-For`."},
		{Different, "hsts", hstsNote},
		{Different, "limit-connections", "It sets the backend's `fullconn`, which turns no connection away."},
		{Different, "limit-rps", "No burst is allowed: a client over the rate gets a 429 at once."},
		{Different, "limit-rpm", "No burst is allowed, and `limit-rps` wins where both are set."},
		{Different, "path-type", "It counts only for paths of the type `ImplementationSpecific`."},
		{Different, "secure-crt-secret", backendCertNote},
		{Different, "secure-verify-ca-secret", backendCANote},
		{Different, "ssl-cipher-suites-backend ssl-ciphers-backend", "It does nothing until another annotation turns on TLS to the backend."},
		{Different, "waf", "The value must be `modsecurity`, and Coraza does the inspecting."},
		{Different, "waf-mode", "Use `deny` or `detect`, and set `waf` too, or the render stops."},

		{Dropped, "auth-tls-strict", "It cannot keep clients out while the CA's Secret is absent: they get in unchecked."},
		{Dropped, "docs", "It configures nothing."},
	})
}
