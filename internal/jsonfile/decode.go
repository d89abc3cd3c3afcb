package jsonfile

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

const (
	schemaKey = "$schema"
	formatKey = "format"
)

// fault is a problem at a byte offset. Its path continues from the value at that offset, and is
// completed afterwards, so that a sound file pays nothing for paths.
type fault struct {
	offset  int
	problem diag.Problem
}

type decoder struct {
	cursor
	source *Source
	root   int
	faults []fault
	spent  uintptr
	// stopped is set once reading on would be pointless.
	stopped bool
}

func (d *decoder) refuse(offset int, problem diag.Problem) {
	if d.stopped {
		return
	}
	if len(d.faults) == maxProblems {
		problem, d.stopped = diag.Problem{Message: fmt.Sprintf("stopped here, after %d problems", maxProblems)}, true
	}
	d.faults = append(d.faults, fault{offset, problem})
}

func (d *decoder) refusef(offset int, format string, args ...any) {
	d.refuse(offset, diag.Problem{Message: fmt.Sprintf(format, args...)})
}

// admit refuses the value at offset if there is a complaint about it.
func (d *decoder) admit(offset int, complaint string) bool {
	if complaint != "" {
		d.refuse(offset, diag.Problem{Message: complaint})
	}
	return complaint == ""
}

// expanding is a value with a form of its own, which can take far more memory than its text.
type expanding interface{ MemorySize() uintptr }

func (d *decoder) spend(bytes uintptr) {
	if d.spent += bytes; d.spent > maxDecodedBytes {
		d.refusef(d.root, "%v", errTooManyItems)
		d.stopped = true
	}
}

// value decodes the value at the cursor into v, which holds its default, and reports whether it did.
func (d *decoder) value(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	d.peek()
	if layout.Form == fields.Masked {
		return d.maskedForm(v, layout)
	}
	if layout.Form != fields.Plain {
		return d.ownForm(v, layout, rules)
	}
	switch v.Kind() {
	case reflect.Struct:
		return d.expect('{', "an object") && d.members(v, layout)
	case reflect.Map:
		return d.expect('{', "an object") && d.entries(v, layout, rules)
	case reflect.Slice:
		return d.expect('[', "a list") && d.items(v, layout, rules)
	case reflect.Array:
		return d.tuple(v, layout, rules)
	case reflect.Pointer:
		item, ok := d.fresh(layout.Elem, rules)
		if ok {
			v.Set(item.Addr())
		}
		return ok
	default:
		return d.scalar(v, layout, rules)
	}
}

func (d *decoder) fresh(layout *fields.Layout, rules *fields.Field) (reflect.Value, bool) {
	d.spend(layout.Type.Size())
	v := reflect.New(layout.Type).Elem()
	v.Set(layout.Default)
	return v, d.value(v, layout, rules)
}

func (d *decoder) members(v reflect.Value, layout *fields.Layout) bool {
	start, earlier := d.at, len(d.faults)
	if d.newerFormat(layout) {
		return false
	}
	seen, hasSchema := make([]bool, 0, 64), false
	seen = slices.Grow(seen, len(layout.Fields))[:len(layout.Fields)]
	for d.enter(); !d.stopped && d.more(); {
		keyAt := d.at
		name := d.key()
		position, known := layout.Position(name)
		isSchema := start == d.root && string(name) == schemaKey
		switch {
		case known && seen[position], isSchema && hasSchema:
			d.duplicate(keyAt, name)
		case known:
			seen[position] = d.member(v, &layout.Fields[position])
		case isSchema:
			hasSchema = true
			if d.expect('"', "text") {
				d.skip()
			}
		default:
			d.unknown(keyAt, name, layout)
		}
	}
	for i := range layout.Fields {
		if field := &layout.Fields[i]; field.Required && !seen[i] {
			d.missing(start, field.Name, d.faults[earlier:])
		}
	}
	return true
}

// member decodes one field and reports whether the file gives it.
func (d *decoder) member(v reflect.Value, field *fields.Field) bool {
	if d.peek() == 'n' && takesNull(field) {
		d.skip()
		return !field.Required
	}
	d.value(field.In(v), field.Layout, field)
	return true
}

func takesNull(field *fields.Field) bool {
	kind := field.Type.Kind()
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
}

// newerFormat refuses the object at the cursor if its format is one that this build does not know.
// Its other fields may mean anything, so nothing is said about them.
func (d *decoder) newerFormat(layout *fields.Layout) bool {
	position, has := layout.Position([]byte(formatKey))
	if !has || !layout.Fields[position].Ranged {
		return false
	}
	ahead := d.cursor
	if !ahead.find(formatKey) {
		return false
	}
	at, newest := ahead.at, layout.Fields[position].Max
	format, err := strconv.ParseFloat(string(ahead.skip()), 64)
	if err != nil || format < newest+1 {
		return false
	}
	d.refuse(at, diag.Problem{
		Message:    fmt.Sprintf("format %g is newer than this version of Atelier, which reads up to format %g", format, newest),
		Suggestion: "update Atelier to open it",
	})
	d.source.refuse(d.source.pathAt(d.at))
	d.skip()
	return true
}

func (d *decoder) unknown(keyAt int, name []byte, layout *fields.Layout) {
	d.refuse(keyAt, diag.Problem{Message: fmt.Sprintf("unknown field %.60q", name), Suggestion: diag.Suggest(string(name), layout.Names())})
	d.skip()
}

func (d *decoder) duplicate(keyAt int, name []byte) {
	d.refusef(keyAt, "duplicate key %.60q", name)
	d.skip()
}

// missing reports a required field, unless a misspelling of it has just been reported.
func (d *decoder) missing(objectAt int, name string, reported []fault) {
	suggestion := diag.Suggest(name, []string{name})
	if slices.ContainsFunc(reported, func(f fault) bool { return f.problem.Suggestion == suggestion }) {
		d.source.refuse(diag.Join(d.source.pathAt(objectAt), name))
		return
	}
	d.refuse(objectAt, diag.Problem{Path: name, Message: fmt.Sprintf("the required field %q is missing", name)})
}

func (d *decoder) entries(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	start, itemRules := d.at, rules.Item()
	entries, seen := reflect.MakeMap(layout.Type), map[string]bool{}
	for d.enter(); !d.stopped && d.more(); {
		keyAt := d.at
		name := string(d.key())
		if seen[name] {
			d.duplicate(keyAt, []byte(name))
			continue
		}
		seen[name] = true
		if !d.admit(start, rules.LengthFault(len(seen), "items")) {
			d.stopped = true
			return false
		}
		d.spend(layout.Type.Key().Size())
		// A refused entry keeps its name, so that references to it are not reported as well.
		item, _ := d.fresh(layout.Elem, itemRules)
		entries.SetMapIndex(reflect.ValueOf(name).Convert(layout.Type.Key()), item)
	}
	if entries.Len() > 0 {
		v.Set(entries)
	}
	return true
}

func (d *decoder) items(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	start, itemRules := d.at, rules.Item()
	v.SetZero()
	for d.enter(); !d.stopped && d.more(); {
		count := v.Len()
		if !d.admit(start, rules.LengthFault(count+1, "items")) {
			d.stopped = true
			return false
		}
		d.spend(layout.Elem.Type.Size())
		v.Grow(1)
		v.SetLen(count + 1)
		v.Index(count).Set(layout.Elem.Default)
		if !d.value(v.Index(count), layout.Elem, itemRules) {
			v.SetLen(count)
		}
	}
	if rules.Filled && v.IsNil() {
		d.refusef(start, "the list is empty: fill it, or leave the field out")
	}
	return true
}

func (d *decoder) tuple(v reflect.Value, layout *fields.Layout, rules *fields.Field) bool {
	start := d.at
	if d.peek() != '[' {
		return d.mistyped(fmt.Sprintf("a list of %d items", v.Len()))
	}
	count := 0
	for d.enter(); !d.stopped && d.more(); count++ {
		if count < v.Len() {
			d.value(v.Index(count), layout.Elem, rules)
		} else {
			d.skip()
		}
	}
	if count != v.Len() {
		d.refusef(start, "expected a list of %d items, found %d", v.Len(), count)
	}
	return true
}
