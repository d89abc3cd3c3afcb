// Package schema derives the JSON Schema of an authored format from the tags that the reader obeys.
// A schema describes shapes, ranges and canonical spellings; references and budgets are for validation.
package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/invopop/jsonschema"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Generate returns the text of the schema for files that hold the struct type.
func Generate(name string, t reflect.Type) ([]byte, error) {
	g := generator{definitions: jsonschema.Definitions{}}
	root := g.object(fields.LayoutOf(t))
	root.Version, root.Title, root.Definitions = jsonschema.Version, "Atelier "+name, g.definitions
	if _, declared := root.Properties.Get("$schema"); !declared {
		root.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	}
	compact, err := root.MarshalJSON()
	if err = errors.Join(g.err, err); err != nil {
		return nil, err
	}
	return jsonfile.Indent(compact), nil
}

type generator struct {
	definitions jsonschema.Definitions
	err         error
}

func (g *generator) object(layout *fields.Layout) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	for i := range layout.Fields {
		field := &layout.Fields[i]
		property := g.value(field.Layout, field)
		property.Description = field.Help
		if field.Required {
			s.Required = append(s.Required, field.Name)
		} else if text := defaultOf(field); text != nil {
			property.Default = text
		}
		s.Properties.Set(field.Name, property)
	}
	return s
}

// masked describes a struct or a map of which any part may be left out, or be null.
func (g *generator) masked(layout *fields.Layout, rules *fields.Field, fixed []string) *jsonschema.Schema {
	orNull := func(s *jsonschema.Schema) *jsonschema.Schema {
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{s, {Type: "null"}}}
	}
	switch kind := layout.Type.Kind(); {
	case !layout.Divisible():
		return g.value(layout, rules)
	case kind == reflect.Pointer:
		return g.masked(layout.Elem, rules, fixed)
	case kind == reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: orNull(g.value(layout.Elem, rules.Item())), MaxProperties: limitOf(rules)}
	}
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	for i := range layout.Fields {
		if field := &layout.Fields[i]; !slices.Contains(fixed, field.Name) {
			property := orNull(g.masked(field.Layout, field, nil))
			property.Description = field.Help
			s.Properties.Set(field.Name, property)
		}
	}
	return s
}

// defaultOf returns a field's default, or nil where leaving the field out means that there is nothing.
func defaultOf(field *fields.Field) jsontext.Value {
	switch kind := field.Type.Kind(); {
	case kind == reflect.Struct, kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		return nil
	case field.Default.IsZero() && (kind == reflect.String || field.NumberFault(0) != ""),
		field.Default.CanFloat() && field.NumberFault(field.Default.Float()) != "":
		return nil
	}
	text, _ := jsonfile.Compact(field.Default.Interface()) // A default has been read from JSON.
	return text
}

func (g *generator) value(layout *fields.Layout, rules *fields.Field) *jsonschema.Schema {
	if own := ownForms[layout.Type]; own != nil {
		return g.named(layout, own)
	}
	switch layout.Form {
	case fields.Substituted:
		return g.value(layout.Elem, rules)
	case fields.Masked:
		return g.named(layout, func() *jsonschema.Schema { return g.masked(layout.Elem, &fields.Field{}, layout.Fixed) })
	case fields.Text:
		return &jsonschema.Schema{Type: "string"}
	case fields.Raw:
		g.err = fmt.Errorf("%s writes itself, so it needs an entry in ownForms", layout.Type)
		return &jsonschema.Schema{}
	case fields.Plain:
	}
	switch layout.Type.Kind() {
	case reflect.Struct:
		return g.named(layout, func() *jsonschema.Schema { return g.object(layout) })
	case reflect.Pointer:
		return g.value(layout.Elem, rules)
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: g.value(layout.Elem, rules.Item()), MaxProperties: limitOf(rules)}
	case reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: g.value(layout.Elem, rules.Item()), MaxItems: limitOf(rules)}
	case reflect.Array:
		return tuple(layout.Type.Len(), g.value(layout.Elem, rules))
	default:
		return scalar(layout, rules)
	}
}

// named refers to a type's definition, which it adds on first use.
func (g *generator) named(layout *fields.Layout, define func() *jsonschema.Schema) *jsonschema.Schema {
	name := layout.Type.Name()
	if name == "" {
		return define()
	}
	if _, known := g.definitions[name]; !known {
		g.definitions[name] = nil // A type may hold itself.
		g.definitions[name] = define()
	}
	return &jsonschema.Schema{Ref: "#/$defs/" + name}
}

func scalar(layout *fields.Layout, rules *fields.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "integer"}
	switch layout.Type.Kind() {
	case reflect.String:
		s.Type, s.MaxLength = "string", limitOf(rules)
		for _, word := range layout.Values {
			s.Enum = append(s.Enum, word)
		}
	case reflect.Bool:
		s.Type = "boolean"
	case reflect.Float32, reflect.Float64:
		s.Type = "number"
	default:
	}
	if rules.Ranged {
		setNumber(&s.Minimum, rules.Min)
		setNumber(&s.Maximum, rules.Max)
	}
	return s
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// setNumber fills one of the schema library's numbers, which are text.
func setNumber[T ~string](into *T, x float64) { *into = T(number(x)) }

func limitOf(rules *fields.Field) *uint64 {
	if rules.Limit == 0 {
		return nil
	}
	return new(uint64(rules.Limit))
}

func tuple(length int, item *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "array", Items: item, MinItems: new(uint64(length)), MaxItems: new(uint64(length))}
}

// ownForms describes the types that read and write themselves.
var ownForms = map[reflect.Type]func() *jsonschema.Schema{
	reflect.TypeFor[world.Color](): func() *jsonschema.Schema {
		return &jsonschema.Schema{Type: "string", Pattern: "^#([0-9A-Fa-f]{3}){1,2}$"}
	},
	reflect.TypeFor[world.Grid](): func() *jsonschema.Schema {
		samples := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "integer"}}
		return &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string"}, samples}}}
	},
	reflect.TypeFor[drillfile.Patch](): func() *jsonschema.Schema { return &jsonschema.Schema{Type: "object"} },
	reflect.TypeFor[jsontext.Value]():  func() *jsonschema.Schema { return &jsonschema.Schema{} },
	reflect.TypeFor[surface.Value]():   func() *jsonschema.Schema { return &jsonschema.Schema{AnyOf: numberOrTriple()} },
	reflect.TypeFor[surface.Link](): func() *jsonschema.Schema {
		return &jsonschema.Schema{AnyOf: append(numberOrTriple(), &jsonschema.Schema{Type: "string"})}
	},
}

func numberOrTriple() []*jsonschema.Schema {
	return []*jsonschema.Schema{{Type: "number"}, tuple(3, &jsonschema.Schema{Type: "number"})}
}
