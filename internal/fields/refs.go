package fields

import (
	"reflect"
	"strconv"
	"strings"
)

// Ref is one string with a "ref" tag, somewhere within a value.
type Ref struct {
	Field  *Field
	layout *Layout
	// holder is the struct that has the field; root and ordinal let Path find it again.
	holder, root reflect.Value
	// item is the position in a list of references, or −1.
	item    int
	ordinal int
}

func (r Ref) value() reflect.Value {
	if r.item >= 0 {
		return r.Field.In(r.holder).Index(r.item)
	}
	return r.Field.In(r.holder)
}

// Name returns the string, which may be empty.
func (r Ref) Name() string { return r.value().String() }

// Set changes the string in place. It is only valid while the Ref is being visited.
func (r Ref) Set(name string) { r.value().SetString(name) }

// Sibling returns another field of the struct that holds the string, or an invalid Value.
func (r Ref) Sibling(name string) reflect.Value {
	if position, has := r.layout.byName[name]; has {
		return r.layout.Fields[position].In(r.holder)
	}
	return reflect.Value{}
}

// Path returns where the string is, as in "variants.0.flag". It walks the value again, so keep it for messages.
func (r Ref) Path() (path string) {
	w := refWalk{root: r.root, tracing: true}
	w.value(LayoutOf(r.root.Type()), r.root, func(other Ref) bool {
		if w.stopped = other.ordinal == r.ordinal; w.stopped {
			path = strings.Join(w.trail, ".")
		}
		return false
	})
	return path
}

// VisitRefs visits the references in what pointer points to, in the order of a file, until visit returns false.
// The layout is the pointer's. Of the types that have a form of their own, it looks only inside masked ones.
func (l *Layout) VisitRefs(pointer any, visit func(Ref) bool) {
	w := refWalk{root: reflect.ValueOf(pointer)}
	w.value(l, w.root, func(r Ref) bool {
		w.stopped = !visit(r)
		return false
	})
}

// DropRefs empties, in place, the references that drop chooses. A required one cannot be empty, so the nearest
// optional struct, list item or map entry that holds it is removed instead.
func (l *Layout) DropRefs(pointer any, drop func(Ref) bool) {
	w := refWalk{root: reflect.ValueOf(pointer)}
	w.value(l, w.root, drop)
}

// visitor is passed down and never stored, which keeps a walk free of allocations.
type visitor = func(Ref) (drop bool)

type refWalk struct {
	root    reflect.Value
	count   int
	stopped bool
	tracing bool
	trail   []string
}

// value walks v, and reports whether v has to be removed from what holds it.
func (w *refWalk) value(l *Layout, v reflect.Value, visit visitor) (remove bool) {
	if l.Form == Masked {
		if values, mask := Unmask(v); len(mask) > 0 {
			w.members(l.Elem.Elem, values.Elem(), mask, visit)
		}
		return false
	}
	switch v.Kind() {
	case reflect.Struct:
		return w.members(l, v, nil, visit)
	case reflect.Pointer:
		return !v.IsNil() && w.value(l.Elem, v.Elem(), visit)
	case reflect.Map:
		w.entries(l.Elem, v, visit)
	case reflect.Slice, reflect.Array:
		return w.items(v, func(i int) bool { return w.value(l.Elem, v.Index(i), visit) })
	default:
	}
	return false
}

func (w *refWalk) enter(name string) {
	if w.tracing {
		w.trail = append(w.trail, name)
	}
}

func (w *refWalk) leave() {
	if w.tracing {
		w.trail = w.trail[:len(w.trail)-1]
	}
}

// members walks the fields that a mask names, or with none, all of them.
func (w *refWalk) members(l *Layout, v reflect.Value, mask Mask, visit visitor) (remove bool) {
	for _, position := range l.refFields {
		if w.stopped {
			break
		}
		field := &l.Fields[position]
		member := field.In(v)
		kind := member.Kind()
		inner, named := mask[field.Name]
		if mask != nil && !named || isNil(member) {
			continue
		}
		var drop bool
		switch w.enter(field.Name); {
		case inner != nil && kind != reflect.Map:
			drop = w.members(field.Layout.pointee(), reflect.Indirect(member), inner, visit)
		case field.Ref == "":
			drop = w.value(field.Layout, member, visit)
		case kind == reflect.Slice:
			w.items(member, func(i int) bool { return visit(w.ref(field, l, v, i)) })
		default:
			drop = visit(w.ref(field, l, v, -1))
		}
		if w.leave(); drop {
			remove = empty(field, member, mask) || remove
		}
	}
	return remove
}

// empty zeroes a field whose reference is dropped, or reports that what holds the field has to be removed instead.
func empty(field *Field, member reflect.Value, mask Mask) (remove bool) {
	if kind := member.Kind(); field.Required || kind == reflect.Struct || kind == reflect.Array {
		return true
	}
	if member.SetZero(); mask != nil {
		mask[field.Name] = nil
	}
	return false
}

func isNil(v reflect.Value) bool {
	kind := v.Kind()
	return (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && v.IsNil()
}

func (l *Layout) pointee() *Layout {
	if l.Type.Kind() == reflect.Pointer {
		return l.Elem
	}
	return l
}

func (w *refWalk) ref(field *Field, l *Layout, holder reflect.Value, item int) Ref {
	w.count++
	return Ref{Field: field, layout: l, holder: holder, root: w.root, item: item, ordinal: w.count}
}

func (w *refWalk) items(list reflect.Value, walk func(i int) (drop bool)) (remove bool) {
	for i := 0; i < list.Len() && !w.stopped; i++ {
		if w.tracing {
			w.enter(strconv.Itoa(i))
		}
		drop := walk(i)
		if w.leave(); drop && list.Kind() == reflect.Array {
			remove = true
		} else if drop {
			list.Set(reflect.AppendSlice(list.Slice3(0, i, i), list.Slice(i+1, list.Len())))
			i--
		}
	}
	return remove
}

func (w *refWalk) entries(item *Layout, m reflect.Value, visit visitor) {
	for _, key := range SortedKeys(m) {
		// A map's entry is not addressable, so it is walked as a copy, and stored only if that changed.
		entry := reflect.New(item.Type).Elem()
		entry.Set(m.MapIndex(key))
		w.enter(key.String())
		drop := w.value(item, entry, visit)
		if w.leave(); drop {
			m.SetMapIndex(key, reflect.Value{})
		} else if !item.Equal(entry, m.MapIndex(key)) {
			m.SetMapIndex(key, entry)
		}
	}
}
