package schema

import (
	"flag"
	"math/big"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"github.com/atelier/atelier/content/validate"
)

var update = flag.Bool("update", false, "rewrite the schemas and field tables in docs")

func checkPublished(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	published, _ := os.ReadFile(path) // A missing file shows as a difference.
	if diff := cmp.Diff(string(published), want); diff != "" {
		t.Errorf("%s is out of date: run go test ./content/schema -update\n%s", path, diff)
	}
}

func TestPublishedSchemasAreCurrent(t *testing.T) {
	for _, kind := range validate.Kinds() {
		text, err := Generate(kind.Name, kind.Type)
		if err != nil {
			t.Fatal(err)
		}
		checkPublished(t, "../../docs/schemas/"+kind.Name+".schema.json", string(text))
	}
}

type tone string

func (tone) Values() []string { return []string{"low", "high"} }

type bell struct {
	Name   string     `json:"name" required:"true" limit:"9" help:"What it is called."`
	Tone   tone       `json:"tone" default:"low"`
	Size   [2]float64 `json:"size" default:"[1,2]" range:"0.5,4"`
	Echoes []*bell    `json:"echoes" limit:"3"`
}

func TestTagsBecomeConstraints(t *testing.T) {
	const shape = `"type": "object", "additionalProperties": false, "required": ["name"], "properties": {
		"name": {"type": "string", "maxLength": 9, "description": "What it is called."},
		"tone": {"type": "string", "enum": ["low", "high"], "default": "low"},
		"size": {"type": "array", "minItems": 2, "maxItems": 2, "default": [1, 2], "items": {"type": "number", "minimum": 0.5, "maximum": 4}},
		"echoes": {"type": "array", "maxItems": 3, "items": {"$ref": "#/$defs/bell"}}`
	const want = `{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Atelier bell",
		"$defs": {"bell": {` + shape + `}}}, ` + shape + `, "$schema": {"type": "string"}}}`
	text, err := Generate("bell", reflect.TypeFor[bell]())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(decoded(t, want), decoded(t, string(text))); diff != "" {
		t.Fatal(diff)
	}
}

func decoded(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestATypeThatWritesItselfMustBeDescribed(t *testing.T) {
	type opaque struct {
		Inside big.Int `json:"inside"`
	}
	if _, err := Generate("opaque", reflect.TypeFor[opaque]()); err == nil || !strings.Contains(err.Error(), "ownForms") {
		t.Fatal(err)
	}
}
