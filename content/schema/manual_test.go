package schema

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/surface"
)

// fieldTable matches a table in the manual, which a comment ties to its type.
var fieldTable = regexp.MustCompile(`<!-- fields: (\w+) -->\n(\|.*\n)*`)

func TestTheManualListsEveryField(t *testing.T) {
	const path = "../../docs/formats.md"
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unlisted := map[string]*fields.Layout{}
	collectStructs(fields.LayoutOf(reflect.TypeFor[world.World]()), unlisted)
	collectStructs(fields.LayoutOf(reflect.TypeFor[arrangement.Arrangement]()), unlisted)
	current := fieldTable.ReplaceAllStringFunc(string(manual), func(table string) string {
		name := fieldTable.FindStringSubmatch(table)[1]
		layout := unlisted[name]
		if layout == nil {
			t.Fatalf("the manual has a table for %s, which no format holds", name)
		}
		delete(unlisted, name)
		return tableOf(layout)
	})
	for name := range unlisted {
		t.Errorf("the manual needs a section with <!-- fields: %s -->", name)
	}
	checkPublished(t, path, current)
}

// collectStructs stops at recipes, which have a manual of their own.
func collectStructs(layout *fields.Layout, found map[string]*fields.Layout) {
	if layout == nil || layout.Form == fields.Masked || layout.Type == reflect.TypeFor[surface.Recipe]() || layout.Type == reflect.TypeFor[surface.Group]() {
		return
	}
	if layout.Form == fields.Plain && layout.Type.Kind() == reflect.Struct {
		found[layout.Type.Name()] = layout
		for _, field := range layout.Fields {
			collectStructs(field.Layout, found)
		}
	}
	collectStructs(layout.Elem, found)
}

func tableOf(layout *fields.Layout) string {
	var table strings.Builder
	fmt.Fprintf(&table, "<!-- fields: %s -->\n| Field | Value | Default | Meaning |\n|---|---|---|---|\n", layout.Type.Name())
	for _, field := range layout.Fields {
		value, fallback := wordsFor(field.Layout), ""
		if field.Ranged && field.Min == field.Max {
			value = number(field.Min)
		} else if field.Ranged {
			value += fmt.Sprintf(", %s to %s", number(field.Min), number(field.Max))
		}
		if field.Limit > 0 {
			value += fmt.Sprintf(", at most %d", field.Limit)
		}
		if text := defaultOf(&field); field.Required {
			fallback = "required"
		} else if text != nil {
			fallback = "`" + strings.ReplaceAll(string(text), ",", ", ") + "`"
		}
		fmt.Fprintf(&table, "| `%s` | %s | %s | %s |\n", field.Name, value, fallback, field.Help)
	}
	return table.String()
}

var plainWords = map[string]string{
	"Override": "[override](#overrides)", "Color": "colour", "Grid": "[grid](#grids)", "AssetPath": "path", "Vec3": "X, Y, Z",
	"Recipe": "[recipe](recipes.md)", "Group": "[group](recipes.md#groups)", "Value": "number or triple",
	"string": "text", "bool": "true or false", "int": "whole number", "float64": "number",
}

func wordsFor(layout *fields.Layout) string {
	name := layout.Type.Name()
	switch kind := layout.Type.Kind(); {
	case layout.Type == reflect.TypeFor[jsontext.Value]():
		return "any JSON"
	case plainWords[name] != "":
		return plainWords[name]
	case layout.Values != nil:
		return "`" + strings.Join(layout.Values, "` `") + "`"
	case kind == reflect.Slice:
		return "list of " + wordsFor(layout.Elem)
	case kind == reflect.Array:
		return fmt.Sprintf("%d × %s", layout.Type.Len(), wordsFor(layout.Elem))
	case kind == reflect.Map:
		return "map to " + wordsFor(layout.Elem)
	case layout.Elem != nil:
		return wordsFor(layout.Elem)
	}
	return fmt.Sprintf("[%s](#%[1]s)", strings.ToLower(name))
}
