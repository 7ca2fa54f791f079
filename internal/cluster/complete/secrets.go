package complete

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
)

// The stand-in is a self-signed certificate for stand-in.invalid. Its key is published with this source, as its subject says.
var (
	//go:embed stand-in.crt
	standInCertificate []byte
	//go:embed stand-in.key
	standInKey []byte
)

// Certificates names the Secrets of the default certificate of HAPTIC's chart, if the config has one.
func Certificates(cfg *config.Config) []store.ID {
	const usualName, usualNamespace = "default-ssl-cert", "haptic"
	context := cfg.ExtraContext
	setting := plain.At[object](context, "tls", "defaultCertificate")
	id := store.ID{
		Namespace: cmp.Or(plain.At[string](setting, "namespace"), plain.At[string](context, "default_ssl_cert_namespace"), usualNamespace),
		Name:      cmp.Or(plain.At[string](setting, "name"), plain.At[string](context, "default_ssl_cert_name")),
	}
	fallsBack := func(s *config.Snippet) bool { return strings.Contains(s.Template.Value, `"`+usualName+`"`) }
	if id.Name == "" && !slices.ContainsFunc(cfg.Snippets, fallsBack) {
		return nil
	}
	id.Name = cmp.Or(id.Name, usualName)
	if second := plain.At[string](setting, "ecdsaName"); second != "" {
		return []store.ID{id, {Namespace: id.Namespace, Name: second}}
	}
	return []store.ID{id}
}

// tlsSecrets names the TLS Secrets that an object refers to.
func tlsSecrets(c *manifest.Content) []store.ID {
	var ids []store.ID
	add := func(namespace, name string) {
		if name != "" {
			ids = append(ids, store.ID{Namespace: cmp.Or(namespace, c.Namespace), Name: name})
		}
	}
	switch group := schema.Group(c.APIVersion); {
	case typeOf(c) == ingressType:
		for _, tls := range mappings(c.Data["spec"], "tls") {
			add("", plain.At[string](tls, "secretName"))
		}
	case group == "cert-manager.io" && c.Kind == "Certificate":
		add("", plain.At[string](c.Data["spec"], "secretName"))
	case group == gatewayGroup:
		for _, listener := range mappings(c.Data["spec"], "listeners") {
			for _, ref := range mappings(listener, "tls", "certificateRefs") {
				if plain.At[string](ref, "group") == "" && cmp.Or(plain.At[string](ref, "kind"), "Secret") == "Secret" {
					add(plain.At[string](ref, "namespace"), plain.At[string](ref, "name"))
				}
			}
		}
	}
	return ids
}

func (c *controller) addStandIn(id store.ID, referrer *manifest.Object) {
	if c.secrets[id] || c.deleted[identity{secretType, id}] {
		return
	}
	c.secrets[id] = true
	c.made = append(c.made, Made{c.memos.standIns.get(id, func() *manifest.Content { return standIn(id) }), referrer})
}

var standInNotice = object{"haplab/stand-in": "The key of this certificate is published. Never serve it."}

var standInData = object{
	"tls.crt": base64.StdEncoding.EncodeToString(standInCertificate),
	"tls.key": base64.StdEncoding.EncodeToString(standInKey),
}

func standIn(id store.ID) *manifest.Content {
	metadata := object{"name": id.Name, "creationTimestamp": epoch, "annotations": standInNotice}
	stamp(metadata, secretType.kind, id.Namespace, false)
	return manifest.NewContent(object{"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": "kubernetes.io/tls", "data": standInData})
}

// MisplacedCertificate warns when the tests' fixtures have the default certificate, but not in the namespace where it is looked up.
// namespace is that of the fixtures that have none.
func MisplacedCertificate(cfg *config.Config, namespace string) diag.List {
	ids := Certificates(cfg)
	var elsewhere []string
	var place diag.Place
	for _, group := range cfg.Global.Fixtures {
		for _, o := range group.Objects {
			if ids == nil || o.Name != ids[0].Name {
				continue
			}
			if cmp.Or(o.Namespace, namespace) == ids[0].Namespace {
				return nil
			}
			elsewhere, place = append(elsewhere, o.Namespace), cmp.Or(place, o.FieldPlace("metadata", "namespace"))
		}
	}
	var warnings diag.List
	if elsewhere != nil {
		slices.Sort(elsewhere)
		warnings.Warnf(diag.Config, place, "the default certificate is looked up as %s, but the fixtures have it only in %s, so the tests that "+
			"render it fail. It follows the release's namespace: validate with --namespace %s, or add a fixture to _global",
			ids[0], strings.Join(elsewhere, " and "), elsewhere[0]).Coded(diag.NoDefaultCertificate)
	}
	return warnings
}
