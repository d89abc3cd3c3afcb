package fields

import "reflect"

// Spelled returns a value as maps, lists and scalars under its names in a file, with its defaults written out.
// What has no value, such as a nil pointer, is left out, so the reader accepts the result.
func Spelled(value any) any {
	v := reflect.ValueOf(value)
	return LayoutOf(v.Type()).spelled(v)
}

func (l *Layout) spelled(v reflect.Value) any {
	switch kind := v.Kind(); {
	case l.Form == Substituted:
		return l.Elem.spelled(l.Store(v))
	case l.Form != Plain:
		return v.Interface()
	case kind == reflect.Pointer && !v.IsNil():
		return l.Elem.spelled(v.Elem())
	case kind == reflect.Struct:
		members := map[string]any{}
		for i := range l.Fields {
			if field := &l.Fields[i]; field.hasValue(field.In(v)) {
				members[field.Name] = field.Layout.spelled(field.In(v))
			}
		}
		return members
	case kind == reflect.Map:
		entries := map[string]any{}
		for key, item := range v.Seq2() {
			entries[key.String()] = l.Elem.spelled(item)
		}
		return entries
	case kind == reflect.Slice || kind == reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = l.Elem.spelled(v.Index(i))
		}
		return items
	}
	return v.Interface()
}

func (f *Field) hasValue(v reflect.Value) bool {
	switch {
	case v.Kind() == reflect.Pointer:
		return !v.IsNil()
	case v.CanFloat():
		return f.NumberFault(v.Float()) == ""
	case f.Values != nil:
		return !v.IsZero()
	}
	return true
}
