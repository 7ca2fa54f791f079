package migration

import "strings"

func ingressNginx() *controller {
	c := builtInController("ingress-nginx", "nginx", "nginx.ingress.kubernetes.io/", nginxAnnotations)
	c.configMapNames = []string{"ingress-nginx-controller", "nginx-configuration"}
	c.configMapLabels = map[string]string{"app.kubernetes.io/name": "ingress-nginx", "app.kubernetes.io/component": "controller"}
	for _, g := range nginxSettings {
		for key := range strings.FieldsSeq(g.keys) {
			c.addSetting(key, rule{g.status, g.setting, g.note})
		}
	}
	return c
}

var nginxAnnotations = []group{
	{Supported, `affinity app-root auth-realm auth-response-headers auth-secret-type auth-tls-match-cn auth-url canary canary-by-cookie
		canary-by-header canary-by-header-pattern canary-by-header-value canary-weight connection-proxy-header cors-allow-headers
		cors-allow-methods cors-allow-origin cors-expose-headers cors-max-age custom-request-headers custom-response-headers
		default-backend enable-cors force-ssl-redirect from-to-www-redirect hsts-max-age hsts-preload limit-whitelist load-balance
		modsecurity-snippet permanent-redirect permanent-redirect-code proxy-body-size proxy-connect-timeout proxy-next-upstream-tries
		proxy-redirect-to proxy-ssl-ciphers proxy-ssl-name proxy-ssl-protocols proxy-ssl-secret proxy-ssl-verify rewrite-target
		server-alias session-cookie-domain session-cookie-max-age session-cookie-name session-cookie-path session-cookie-samesite
		session-cookie-secure ssl-passthrough temporal-redirect temporal-redirect-code upstream-hash-by upstream-vhost
		use-proxy-protocol x-forwarded-prefix`, ""},

	{Different, "affinity-mode", "Sessions never move to new pods, even with `balanced`."},
	{Different, "auth-method", authMethodNote},
	{Different, "auth-secret", hashesNote + " What `htpasswd` writes by default is refused."},
	{Different, "auth-signin", "Take nginx's `$variables` out of the URL: the browser would get them as they are written."},
	{Different, "auth-tls-error-page", "Clients reach the page only where the certificate is optional. Elsewhere their handshake breaks off."},
	{Different, "auth-tls-pass-certificate-to-upstream", "The backend has to decode base64 DER in place of PEM, and gets no header for the issuer or the verdict."},
	{Different, "auth-tls-secret", clientCANote},
	{Different, "auth-tls-verify-client", verifyNote},
	{Different, "auth-type", "There is no digest authentication: asking for it stops the render."},
	{Different, "backend-protocol", "HTTP and gRPC work, with or without TLS. Asking for AJP or FastCGI stops the render."},
	{Different, "configuration-snippet", "Write it anew as lines of an HAProxy backend. " + rawConfigNote},
	{Different, "cors-allow-credentials hsts-include-subdomains", "Leaving the key out now means `false`, so write `true` wherever you relied on the default."},
	{Different, "custom-http-errors", "Clients get a stored copy of the error page, which cannot depend on the request's path or ID."},
	{Different, "denylist-source-range whitelist-source-range", hostOnlyNote},
	{Different, "enable-modsecurity", "Coraza does the inspecting, and with this key alone it reports without blocking."},
	{Different, "hsts", hstsNote},
	{Different, "limit-burst-multiplier", "It stretches the period over which requests are counted. Left out, it allows no burst."},
	{Different, "limit-connections", "A client over the limit gets a 429. A rate limit on the same Ingress switches this one off."},
	{Different, "limit-rate", "Each HTTP/2 stream gets the whole rate, so one connection can exceed it."},
	{Different, "limit-rate-after", "Throttling begins with the first byte. The value only sets how much is sent in one piece."},
	{Different, "limit-rps", "A client over the rate gets a 429 in place of a 503, with no burst unless you set `limit-burst-multiplier`."},
	{Different, "limit-rpm", "A client over the rate gets a 429 in place of a 503, and `limit-rps` wins where both are set."},
	{Different, "mirror-target", "Turn on `spoaHub.plugins.mirror` and give the rules a host. A path in the URL is not used."},
	{Different, "proxy-buffer-size", "One buffer size serves all routes: for large response headers, raise `extraContext.tune.bufsize`."},
	{Different, "proxy-cookie-domain proxy-cookie-path", "Give two words, the old and the new. Even `off` stops the render."},
	{Different, "proxy-next-upstream", "`non_idempotent` cannot be chosen for one Ingress: see `extraContext.retryNonIdempotent`."},
	{Different, "proxy-read-timeout proxy-send-timeout", "Reading and sending share one timeout, which is the longer of the two that you set."},
	{Different, "proxy-redirect-from", "Spell the text out, and set `proxy-redirect-to`: `default` rewrites nothing."},
	{Different, "proxy-request-buffering", "No more than one buffer of a body is held back, so a large upload reaches the backend while it arrives."},
	{Different, "satisfy", "`any` lets an allowed address skip basic authentication, but not `auth-url`."},
	{Different, "session-cookie-expires", "The cookie gets its lifetime as `Max-Age` alone."},
	{Different, "ssl-redirect", "An Ingress with TLS no longer redirects unasked: write `true` wherever you relied on that."},
	{Different, "use-regex", "Patterns go before prefixes, whatever their length. Plain paths and the host's other Ingresses stay as they are."},

	{Dropped, "affinity-canary-behavior", "A session may switch between the canary and the main backend."},
	{Dropped, "auth-always-set-cookie", "The browser never sees the auth service's cookies."},
	{Dropped, "auth-cache-duration auth-cache-key", "Expect one call to the auth service for each request."},
	{Dropped, "auth-keepalive auth-keepalive-requests auth-keepalive-share-vars auth-keepalive-timeout", "An Ingress has no say in the connections to the auth service."},
	{Dropped, "auth-proxy-set-headers auth-request-redirect", "The auth service does not get the headers that this key added."},
	{Dropped, "auth-signin-redirect-param", "The sign-in page is not told where the user came from."},
	{Dropped, "auth-snippet server-snippet stream-snippet", "None of it runs. Whatever it does, such as denying a path, has to be built anew in HAProxy's terms."},
	{Dropped, "auth-tls-verify-depth proxy-ssl-verify-depth", "The length of the chain cannot be limited here."},
	{Dropped, "canary-weight-total", "`canary-weight` is always read as a percentage: convert it."},
	{Dropped, "client-body-buffer-size proxy-buffering proxy-buffers-number proxy-busy-buffers-size proxy-max-temp-file-size", "Bodies are streamed and never written to disk, so there is nothing to tune."},
	{Dropped, "custom-headers", "Move the ConfigMap's headers into `custom-response-headers`."},
	{Dropped, "enable-access-log", "The requests of this Ingress are logged like all others."},
	{Dropped, "enable-global-auth", "No authentication applies to all Ingresses: each needs its own `auth-url`."},
	{Dropped, "enable-opentelemetry enable-opentracing opentelemetry-operation-name opentelemetry-trust-incoming-span opentracing-trust-incoming-span", "Tracing is set up once for all Ingresses, in `extraContext.tracing`."},
	{Dropped, "enable-owasp-core-rules", "The rule set is part of every inspection and has no switch of its own."},
	{Dropped, "enable-rewrite-log", "Rewrites leave no debug log."},
	{Dropped, "http2-push-preload", "Nothing is pushed."},
	{Dropped, "mirror-host", "The copy of a request names the mirror as its host."},
	{Dropped, "mirror-request-body", "The mirror gets the body even with `off`."},
	{Dropped, "modsecurity-transaction-id", "The firewall's log uses IDs that you cannot choose."},
	{Dropped, "preserve-trailing-slash", "A redirect to HTTPS never removes the slash."},
	{Dropped, "proxy-http-version", "A backend that knows only HTTP/1.0 gets HTTP/1.1 all the same."},
	{Dropped, "proxy-next-upstream-timeout", "Only the single tries have a time limit."},
	{Dropped, "proxy-ssl-server-name", "To send a server name, set `proxy-ssl-name`."},
	{Dropped, "service-upstream", "Requests go straight to the pods, and never to the Service's address."},
	{Dropped, "session-cookie-change-on-failure", "A session whose pod is gone always gets a new cookie."},
	{Dropped, "session-cookie-conditional-samesite-none", "Old browsers get the same cookie as new ones."},
	{Dropped, "session-cookie-hash", "HAProxy chooses how the cookie's value is made."},
	{Dropped, "ssl-ciphers", "All hosts share the list in `extraContext.tls.ciphers`."},
	{Dropped, "ssl-prefer-server-ciphers", "The server's order counts even with `false`."},
	{Dropped, "upstream-hash-by-subset upstream-hash-by-subset-size", "A hash leads to a single pod, and not to a group of them."},
}

var nginxSettings = []settingGroup{
	{Supported, "access-log-path enable-syslog syslog-host syslog-port", "`extraContext.accessLog.targets`", ""},
	{Supported, "allow-snippet-annotations", "`extraContext.ingressPermissions.allowRawHAProxyConfig`", ""},
	{Supported, "client-header-timeout", "`extraContext.timeoutHttpRequest`", ""},
	{Supported, "denylist-source-range", "a governance rule that fills in `haproxy-haptic.org/denylist-source-range`", ""},
	{Supported, "whitelist-source-range", "a governance rule that fills in `haproxy-haptic.org/allowlist-source-range`", ""},
	{Supported, "generate-request-id", "`haproxy-haptic.org/request-id`, where a backend needs the ID", ""},
	{Supported, "gzip-types", "`haproxy-haptic.org/compress-types`", ""},
	{Supported, "use-gzip", "a governance rule that fills in `haproxy-haptic.org/compress-enable`", ""},
	{Supported, "hsts-max-age", "`extraContext.tls.hsts.maxAge`", ""},
	{Supported, "hsts-preload", "`extraContext.tls.hsts.preload`", ""},
	{Supported, "http-redirect-code", "`extraContext.ingressDefaultSSLRedirectCode` and `extraContext.nginxHttpRedirectCode`", ""},
	{Supported, "keep-alive", "`extraContext.timeoutHttpKeepAlive`", ""},
	{Supported, "retry-non-idempotent", "`extraContext.retryNonIdempotent`", ""},
	{Supported, "ssl-ciphers", "`extraContext.tls.ciphers` and `extraContext.tls.ciphersuites`", ""},
	{Supported, "ssl-session-tickets", "`extraContext.tls.sessionTickets.enabled`", ""},
	{Supported, "worker-shutdown-timeout", "`extraContext.hardStopAfter`", ""},

	{Different, "allow-backend-server-header server-tokens", "", "Clients always see `haptic` as the server."},
	{Different, "client-body-timeout", "`extraContext.requestBuffering.waitTimeout`", "The clock runs for the whole body, and does not restart with each read."},
	{Different, "client-header-buffer-size large-client-header-buffers", "`extraContext.tune.bufsize`", "Size it for the largest head of a request, all lines together."},
	{Different, "compute-full-forwarded-for proxy-real-ip-cidr use-forwarded-headers", "`extraContext.forwardedHeaders.trustedProxies`", "A listed proxy's headers reach the backend, but that proxy still counts as the client."},
	{Different, "custom-http-errors", "the error pages in `controller.config.files`", "A backend's own errors are replaced only where an Ingress has the annotation of this name."},
	{Different, "enable-modsecurity enable-owasp-modsecurity-crs", "`extraContext.waf.dispatch.mode`", "Coraza does the inspecting."},
	{Different, "enable-ocsp", "", "Stapling has no switch, and is on."},
	{Different, "enable-opentelemetry otel-sampler-ratio otel-service-name otlp-collector-host otlp-collector-port", "`extraContext.tracing`", "Traces come out of the access log, and the sample rate is in percent."},
	{Different, "enable-real-ip forwarded-for-header", "`haproxy-haptic.org/src-ip-header` on each Ingress", "The header is believed whoever sends it."},
	{Different, "hsts", "`extraContext.tls.hsts.enabled`", "You have to turn it on."},
	{Different, "hsts-include-subdomains", "`extraContext.tls.hsts.includeSubdomains`", "You have to turn it on."},
	{Different, "http-snippet main-snippet server-snippet", "`controller.config.templateSnippets`", "Write it anew in HAProxy's terms."},
	{Different, "load-balance", "a governance rule that fills in `haproxy-haptic.org/load-balance`", "For `ewma`, take `leastconn`."},
	{Different, "log-format-escape-json log-format-upstream", "`extraContext.accessLog.fields`", "Whatever parses your logs has to read HAPTIC's JSON, which you can only add to."},
	{Different, "proxy-body-size", "a governance rule that fills in `haproxy-haptic.org/max-request-body-size`", "Until you set one, a body of any size gets through."},
	{Different, "proxy-connect-timeout", "`extraContext.timeoutConnect`", "It is in milliseconds, and 100 unless you set it."},
	{Different, "proxy-next-upstream proxy-next-upstream-tries", "`extraContext.retryOn`", "Translate the conditions into those of `retry-on`. There are three retries."},
	{Different, "proxy-read-timeout proxy-send-timeout", "`extraContext.timeoutServer`", "Reading and sending share this timeout, which is in milliseconds."},
	{Different, "proxy-request-buffering", "`extraContext.requestBuffering.enabled`", "No more than one buffer of a body is held back."},
	{Different, "ssl-protocols", "`extraContext.tls.minVersion`", "Name the oldest version: all later ones are allowed."},
	{Different, "ssl-redirect", "`extraContext.ingressDefaultSSLRedirect`", "You have to turn it on, and then it also reaches hosts that list no TLS."},
	{Different, "use-proxy-protocol", "`extraContext.proxyProtocol.enabled`", "Point the load balancer at the ports 8081 and 8444: the usual ones expect no PROXY header."},
	{Different, "worker-processes", "`haproxy.nbthread`", "The number is one of threads."},

	{Dropped, "enable-brotli", "", "Brotli is not on offer."},
	{Dropped, "upstream-keepalive-*", "", "Connections to backends are kept open with nothing to set."},
}
