// Package fields reads the struct tags that describe authored values, so that the reader, the writer,
// the validator, the schemas and the inspector all work from one description.
//
//	json      the name in a file; "-" leaves the field out
//	required  the field must be present, and is always written
//	default   the value when left out, as JSON or a bare string
//	range     "lowest,highest" for a number, or for each number of a list
//	limit     the most items of a list or map, or characters of a string
//	filled    "true" for a list that is left out rather than empty
//	ref       what a string, or each of a list, names, such as "place" or "recipe"
//	derived   "true" on a field that is in no file, and that Equal compares by its method Hash() string
//	help      one sentence for people
//	label     what a form calls the field, where its name would not do
//	unit      what a form writes after a number, such as "m"
//	step      a number's change for each pixel dragged; a number with a range and no step is a slider
//
// The fields of an embedded struct with no tag count as the outer one's.
// A struct with the method JSONNames() map[string]string replaces the json tags of the fields that it lists.
// A number whose default lies outside its range has no value when it is left out.
package fields

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Field describes one member of an authored struct.
type Field struct {
	Name, Help, Ref string
	Type            reflect.Type
	Layout          *Layout
	Required        bool
	Ranged          bool
	Min, Max        float64
	Limit           int
	Filled          bool
	Label, Unit     string
	Step            float64
	// Values lists what an enumerated string may hold.
	Values []string
	// Default is shared, and must not be changed.
	Default reflect.Value

	index []int
}

// In returns the field within a value of its struct.
func (f *Field) In(holder reflect.Value) reflect.Value {
	for _, i := range f.index {
		holder = holder.Field(i)
	}
	return holder
}

// Form is the way a type appears in a file.
type Form uint8

// The forms.
const (
	// Plain types appear as their kind suggests.
	Plain Form = iota
	// Text types implement encoding.TextMarshaler and encoding.TextUnmarshaler.
	Text
	// Raw types implement json.Marshaler and json.Unmarshaler.
	Raw
	// Substituted types appear as another type; see StoredAs.
	Substituted
	// Masked types appear as some of the fields of another; see Mask.
	Masked
)

// Layout describes a type.
type Layout struct {
	Type   reflect.Type
	Form   Form
	Values []string
	Fields []Field
	// Elem describes what a pointer, list or map holds, or what a substituted type is stored as.
	Elem *Layout
	// Fixed lists the fields that a masked type cannot name.
	Fixed []string
	// Default is shared, and must not be changed.
	Default reflect.Value
	// Store and Load convert a substituted type to and from its stored form.
	Store func(reflect.Value) reflect.Value
	Load  func(reflect.Value) (reflect.Value, error)

	byName map[string]int
	// derived holds the indices of the fields with that tag.
	derived [][]int
	// refFields holds the positions of the fields that are, or lead to, references.
	refFields []int
	// refFree is false until the type is known to hold no reference, so a type that holds itself is walked.
	refFree bool
}

// Position returns where in Fields the named field is.
func (l *Layout) Position(name []byte) (int, bool) {
	position, known := l.byName[string(name)]
	return position, known
}

// Names lists the fields' names.
func (l *Layout) Names() []string {
	names := make([]string, len(l.Fields))
	for i := range l.Fields {
		names[i] = l.Fields[i].Name
	}
	return names
}

var (
	layoutsLock sync.Mutex
	layouts     = map[reflect.Type]*Layout{}
)

// LayoutOf describes a type. It panics on a malformed tag, which is a mistake in the program.
func LayoutOf(t reflect.Type) *Layout {
	layoutsLock.Lock()
	defer layoutsLock.Unlock()
	return describe(t)
}

// Named returns the field of the struct T that has a name in files.
func Named[T any](name string) Field {
	layout := LayoutOf(reflect.TypeFor[T]())
	return layout.Fields[layout.byName[name]]
}

// Default returns a T with every default applied.
func Default[T any]() T {
	var value T
	reflect.ValueOf(&value).Elem().Set(DefaultOf(reflect.TypeFor[T]()))
	return value
}

// DefaultOf returns a new, settable value of the type with every default applied.
func DefaultOf(t reflect.Type) reflect.Value {
	layout := LayoutOf(t)
	value := reflect.New(t).Elem()
	value.Set(layout.Default)
	layout.detach(value)
	return value
}

// StoredAs makes T appear in files as S. Call it from the init function of T's package.
func StoredAs[T, S any](store func(T) S, load func(S) (T, error)) {
	layout, stored := LayoutOf(reflect.TypeFor[T]()), LayoutOf(reflect.TypeFor[S]())
	layout.Form, layout.Elem = Substituted, stored
	layout.Store = func(v reflect.Value) reflect.Value {
		value, _ := reflect.TypeAssert[T](v)
		return reflect.ValueOf(new(store(value))).Elem()
	}
	layout.Load = func(v reflect.Value) (reflect.Value, error) {
		value, _ := reflect.TypeAssert[S](v)
		loaded, err := load(value)
		return reflect.ValueOf(loaded), err
	}
}

func describe(t reflect.Type) *Layout {
	if layout, known := layouts[t]; known {
		return layout
	}
	layout := &Layout{Type: t, Default: reflect.New(t).Elem()}
	layouts[t] = layout
	switch sample := layout.Default.Addr().Interface().(type) {
	case masked:
		layout.Form, layout.Fixed = Masked, sample.FixedFields()
		layout.Elem = describe(t.Field(0).Type)
		return layout
	case json.Unmarshaler:
		layout.Form = Raw
	case encoding.TextUnmarshaler:
		layout.Form = Text
	case interface{ Values() []string }:
		layout.Values = sample.Values()
	}
	if layout.Form != Plain {
		layout.refFree = true
		return layout
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		layout.Elem = describe(t.Elem())
		layout.refFree = layout.Elem.refFree
	case reflect.Struct:
		layout.describeFields()
		layout.refFree = layout.refFields == nil
	default:
		layout.refFree = true
	}
	return layout
}

func (l *Layout) describeFields() {
	l.byName = map[string]int{}
	var renamed map[string]string
	if renamer, ok := l.Default.Interface().(interface{ JSONNames() map[string]string }); ok {
		renamed = renamer.JSONNames()
	}
	for _, declared := range reflect.VisibleFields(l.Type) {
		name, _, _ := strings.Cut(cmp.Or(renamed[declared.Name], declared.Tag.Get("json")), ",")
		if declared.Tag.Get("derived") == "true" {
			l.derived = append(l.derived, declared.Index)
		}
		if name == "" || name == "-" {
			continue
		}
		field := Field{
			Name: name, Help: declared.Tag.Get("help"), Ref: declared.Tag.Get("ref"),
			index: declared.Index, Type: declared.Type, Layout: describe(declared.Type),
			Required: declared.Tag.Get("required") == "true", Filled: declared.Tag.Get("filled") == "true", Default: l.Default.FieldByIndex(declared.Index),
		}
		field.Values = field.Layout.Values
		field.Default.Set(field.Layout.Default)
		if err := field.readTags(declared.Tag); err != nil {
			panic(fmt.Sprintf("fields: bad tag on %s.%s: %v", l.Type, declared.Name, err))
		}
		if field.Ref != "" || !field.Layout.refFree {
			l.refFields = append(l.refFields, len(l.Fields))
		}
		l.byName[name] = len(l.Fields)
		l.Fields = append(l.Fields, field)
	}
}

func (f *Field) readTags(tag reflect.StructTag) (err error) {
	if f.Ref != "" && f.Type.Kind() != reflect.String && (f.Type.Kind() != reflect.Slice || f.Type.Elem().Kind() != reflect.String) {
		return errors.New("a reference is a string, or a list of strings")
	}
	if text, given := tag.Lookup("range"); given {
		f.Ranged = true
		if _, err = fmt.Sscanf(text, "%g,%g", &f.Min, &f.Max); err != nil {
			return err
		}
	}
	if text, given := tag.Lookup("limit"); given {
		if f.Limit, err = strconv.Atoi(text); err != nil {
			return err
		}
	}
	f.Label, f.Unit = tag.Get("label"), tag.Get("unit")
	if text, given := tag.Lookup("step"); given {
		if f.Step, err = strconv.ParseFloat(text, 64); err != nil {
			return err
		}
	}
	text, given := tag.Lookup("default")
	if !given {
		return nil
	}
	if f.Type.Kind() == reflect.String || !jsontext.Value(text).IsValid() {
		text = strconv.Quote(text)
	}
	return json.Unmarshal([]byte(text), f.Default.Addr().Interface())
}
