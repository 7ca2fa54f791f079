package cluster

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/structured-merge-diff/v6/schema"

	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/cluster/names"
	"haplab/internal/input/manifest"
)

// This file holds what a server does to an object between reading and storing it. An apply is merged as it was written,
// so it owns stringData and conflicts over 1024Mi where 1Gi is stored. Any other write is converted first.

// convert changes an object in place to the form in which it is stored, and returns what is wrong with it.
func convert(data plain.Map) (problems []string) {
	if IsSecret(data) {
		for key, value := range plain.At[plain.Map](data, "stringData") {
			if text, isText := value.(string); isText {
				value = base64.StdEncoding.EncodeToString([]byte(text))
			}
			plain.Ensure(data, "data")[key] = value
		}
		delete(data, "stringData")
	}
	return convertQuantities(data)
}

// IsSecret reports whether an object is one whose stringData a server writes over its data.
func IsSecret(data plain.Map) bool { return data["kind"] == "Secret" && data["apiVersion"] == "v1" }

// WithStoredQuantities returns a copy of an object with 1000m as 1, and so on.
func WithStoredQuantities(data plain.Map) plain.Map {
	copied := plain.Clone(data)
	convertQuantities(copied)
	return copied
}

// hugeExponent would have the library work out that many digits.
var hugeExponent = regexp.MustCompile(`[eE][+-]?\d{4}`)

func convertQuantities(data plain.Map) (problems []string) {
	const quantityType, longestQuantity = "io.k8s.apimachinery.pkg.api.resource.Quantity", 100
	t := builtinType(data)
	if !t.IsValid() {
		return nil
	}
	visitEntries(data, t.TypeRef, "", func(in plain.Map, key, path string, t schema.TypeRef) {
		if t.NamedType == nil || *t.NamedType != quantityType || in[key] == nil {
			return
		}
		text := strings.TrimSpace(fmt.Sprint(in[key]))
		if _, isText := in[key].(string); !isText {
			text = plain.JSON(in[key])
		}
		if len(text) <= longestQuantity && !hugeExponent.MatchString(text) {
			if quantity, err := resource.ParseQuantity(text); err == nil {
				in[key] = quantity.String()
				return
			}
		}
		problems = append(problems, fmt.Sprintf("%s: %q is no quantity, such as 500m, 2 or 1Gi", path, texts.Clip(text, longestQuantity)))
	})
	return problems
}

// checkMetadata returns what a server refuses in an object's name, namespace, labels and annotation keys.
func checkMetadata(data plain.Map) (problems []string) {
	for _, fault := range names.Check(manifest.NewContent(data), false) {
		path := ""
		for _, key := range fault.Path {
			path += fmt.Sprint(".", key)
		}
		problems = append(problems, path+": "+fault.Problem)
	}
	return problems
}
