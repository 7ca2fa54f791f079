package presets

import (
	_ "embed"
	"encoding/base64"
	"strings"
	"text/template"

	"haplab/internal/input/chart"
)

// class is the name of the IngressClass and of the GatewayClass.
const class = "haptic"

//go:embed objects.yaml.tmpl
var objectsTemplate string

// app is a Service with its endpoints, and an Ingress or an HTTPRoute to it.
type app struct {
	Namespace, Name string
	Addresses       []string
	Annotations     []string
	Routed          bool
}

// objects writes the preset's resources.
func (p preset) objects() (string, error) {
	var apps []app
	if p.ingresses {
		annotations := strings.FieldsFunc(p.annotations, func(r rune) bool { return r == '\n' })
		apps = append(apps,
			app{Namespace: "storefront", Name: "shop", Addresses: []string{"10.244.1.10", "10.244.2.11"}, Annotations: annotations},
			app{Namespace: "content", Name: "blog", Addresses: []string{"10.244.3.20"}})
	}
	if p.gateway {
		apps = append(apps, app{Namespace: "platform", Name: "api", Addresses: []string{"10.244.4.30", "10.244.5.31"}, Routed: true})
	}
	certificate, key, err := chart.StandInCertificate("example.com", []string{"example.com", "*.example.com"})
	if err != nil {
		return "", err
	}
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	var text strings.Builder
	err = template.Must(template.New("objects").Parse(objectsTemplate)).Execute(&text,
		map[string]any{"Apps": apps, "Class": class, "Certificate": encode(certificate), "Key": encode(key)})
	return text.String(), err
}

// The shop's annotations. The manual's tasks change load-balance, health-check-uri and proxy-connect-timeout.
const (
	haproxytechAnnotations = `
haproxy.org/load-balance: leastconn
haproxy.org/timeout-connect: 3s
haproxy.org/timeout-server: 45s
haproxy.org/timeout-queue: 10s
haproxy.org/timeout-tunnel: 30m
haproxy.org/check: "true"
haproxy.org/check-http: /healthz
haproxy.org/check-interval: 4s
haproxy.org/cookie-persistence: basket
haproxy.org/cors-enable: "true"
haproxy.org/cors-allow-origin: https://blog.example.com
haproxy.org/cors-allow-methods: GET, POST
haproxy.org/cors-max-age: "900"
haproxy.org/allow-list: 192.0.2.0/24, 198.51.100.0/24
haproxy.org/request-set-header: X-Storefront main
haproxy.org/response-set-header: X-Frame-Options DENY`

	haproxyIngressAnnotations = `
haproxy-ingress.github.io/balance-algorithm: leastconn
haproxy-ingress.github.io/timeout-connect: 3s
haproxy-ingress.github.io/timeout-server: 45s
haproxy-ingress.github.io/timeout-queue: 10s
haproxy-ingress.github.io/health-check-uri: /healthz
haproxy-ingress.github.io/backend-check-interval: 4s
haproxy-ingress.github.io/health-check-fall-count: "4"
haproxy-ingress.github.io/maxconn-server: "250"
haproxy-ingress.github.io/affinity: cookie
haproxy-ingress.github.io/session-cookie-name: basket
haproxy-ingress.github.io/session-cookie-strategy: insert
haproxy-ingress.github.io/cors-enable: "true"
haproxy-ingress.github.io/cors-allow-origin: https://blog.example.com
haproxy-ingress.github.io/cors-allow-methods: GET, POST
haproxy-ingress.github.io/cors-max-age: "900"
haproxy-ingress.github.io/allowlist-source-range: 192.0.2.0/24, 198.51.100.0/24`

	nginxAnnotations = `
nginx.ingress.kubernetes.io/load-balance: round_robin
nginx.ingress.kubernetes.io/proxy-connect-timeout: "3"
nginx.ingress.kubernetes.io/proxy-read-timeout: "45"
nginx.ingress.kubernetes.io/proxy-send-timeout: "45"
nginx.ingress.kubernetes.io/proxy-body-size: 4m
nginx.ingress.kubernetes.io/proxy-buffering: "on"
nginx.ingress.kubernetes.io/affinity: cookie
nginx.ingress.kubernetes.io/session-cookie-name: basket
nginx.ingress.kubernetes.io/session-cookie-max-age: "7200"
nginx.ingress.kubernetes.io/enable-cors: "true"
nginx.ingress.kubernetes.io/cors-allow-origin: https://blog.example.com
nginx.ingress.kubernetes.io/cors-allow-methods: GET, POST
nginx.ingress.kubernetes.io/cors-max-age: "900"
nginx.ingress.kubernetes.io/whitelist-source-range: 192.0.2.0/24, 198.51.100.0/24
nginx.ingress.kubernetes.io/limit-rps: "40"
nginx.ingress.kubernetes.io/enable-access-log: "true"`

	hapticAnnotations = `
haproxy-haptic.org/load-balance: leastconn
haproxy-haptic.org/timeout-connect: 3s
haproxy-haptic.org/timeout-server: 45s
haproxy-haptic.org/timeout-queue: 10s
haproxy-haptic.org/health-check-uri: /healthz
haproxy-haptic.org/health-check-interval: 4s
haproxy-haptic.org/maxconn-server: "250"
haproxy-haptic.org/affinity: cookie
haproxy-haptic.org/session-cookie-name: basket
haproxy-haptic.org/cors-enable: "true"
haproxy-haptic.org/cors-allow-origin: https://blog.example.com
haproxy-haptic.org/cors-allow-methods: GET, POST
haproxy-haptic.org/allowlist-source-range: 192.0.2.0/24, 198.51.100.0/24
haproxy-haptic.org/rate-limit-rps: "40"
haproxy-haptic.org/response-set-header: X-Frame-Options DENY`
)
