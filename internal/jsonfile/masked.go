package jsonfile

import (
	"maps"
	"reflect"
	"slices"

	"github.com/atelier/atelier/internal/fields"
)

// maskedForm decodes some of a struct's fields, and notes which. None is required, and null gives one its default.
func (d *decoder) maskedForm(v reflect.Value, layout *fields.Layout) bool {
	d.spend(layout.Elem.Elem.Type.Size())
	values, mask := reflect.New(layout.Elem.Elem.Type), fields.Mask{}
	values.Elem().Set(layout.Elem.Elem.Default)
	ok := d.expect('{', "an object")
	if ok {
		mask = d.named(values.Elem(), layout.Elem.Elem, &fields.Field{}, layout.Fixed)
	}
	v.Field(0).Set(values)
	v.Field(1).Set(reflect.ValueOf(mask))
	return ok
}

// masked decodes the value at the cursor, and returns the mask of what it gives.
func (d *decoder) masked(v reflect.Value, layout *fields.Layout, rules *fields.Field) fields.Mask {
	switch {
	case d.peek() == 'n':
		d.skip()
		return nil
	case !layout.Divisible():
		d.value(v, layout, rules)
		return nil
	case v.Kind() == reflect.Pointer:
		d.spend(layout.Elem.Type.Size())
		v.Set(reflect.New(layout.Elem.Type))
		v.Elem().Set(layout.Elem.Default)
		return d.masked(v.Elem(), layout.Elem, rules)
	case d.expect('{', "an object"):
		return d.named(v, layout, rules, nil)
	}
	return fields.Mask{}
}

func (d *decoder) named(v reflect.Value, layout *fields.Layout, rules *fields.Field, fixed []string) fields.Mask {
	mask := fields.Mask{}
	for d.enter(); !d.stopped && d.more(); {
		keyAt := d.at
		key := d.key()
		name := string(key)
		position, known := layout.Position(key)
		switch _, seen := mask[name]; {
		case seen:
			d.duplicate(keyAt, key)
		case v.Kind() == reflect.Map:
			mask[name] = nil
			d.stopped = !d.admit(keyAt, rules.LengthFault(len(mask), "items")) || d.stopped
			d.namedEntry(v, layout, rules, name)
		case !known:
			d.unknown(keyAt, key, layout)
		case slices.Contains(fixed, name):
			d.refusef(keyAt, "the field %q cannot be overridden", name)
			d.skip()
		default:
			field := &layout.Fields[position]
			mask[name] = d.masked(field.In(v), field.Layout, field)
		}
	}
	return mask
}

func (d *decoder) namedEntry(v reflect.Value, layout *fields.Layout, rules *fields.Field, name string) {
	if d.peek() == 'n' {
		d.skip()
		return
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(layout.Type))
	}
	item, _ := d.fresh(layout.Elem, rules.Item())
	v.SetMapIndex(reflect.ValueOf(name).Convert(layout.Type.Key()), item)
}

// named writes what a mask names in a struct or a map.
func (e *encoder) named(v reflect.Value, layout *fields.Layout, mask fields.Mask) {
	if v.Kind() == reflect.Pointer {
		e.spend(layout.Elem.Type.Size())
		v, layout = v.Elem(), layout.Elem
	}
	e.out = append(e.out, '{')
	if v.Kind() == reflect.Map {
		for _, name := range slices.Sorted(maps.Keys(mask)) {
			e.key(name)
			if item := v.MapIndex(reflect.ValueOf(name).Convert(layout.Type.Key())); item.IsValid() {
				e.value(item, layout.Elem, layout.Elem.Default)
			} else {
				e.out = append(e.out, "null"...)
			}
		}
	}
	for i := range layout.Fields {
		field := &layout.Fields[i]
		if inner, named := mask[field.Name]; named {
			e.key(field.Name)
			e.namedField(field.In(v), field, inner)
		}
	}
	e.out = append(e.out, '}')
}

func (e *encoder) namedField(v reflect.Value, field *fields.Field, mask fields.Mask) {
	kind := v.Kind()
	empty := kind == reflect.String || kind == reflect.Slice || field.Layout.Divisible()
	switch {
	case mask != nil && (kind != reflect.Pointer || !v.IsNil()):
		e.named(v, field.Layout, mask)
	case !field.Layout.Equal(v, field.Default):
		e.value(v, field.Layout, field.Default)
	case empty && (kind == reflect.Struct || field.Default.IsZero()), v.CanFloat() && field.NumberFault(v.Float()) != "":
		// These defaults have no spelling of their own.
		e.out = append(e.out, "null"...)
	default:
		e.value(v, field.Layout, field.Default)
	}
}
