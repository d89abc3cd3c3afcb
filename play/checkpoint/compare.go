package checkpoint

import (
	"fmt"
	"reflect"
	"strings"
)

// Difference is one field that two plays disagree on, with its value in each.
type Difference struct {
	// Entity is "traveler", an object's ID, or "play" for what belongs to neither.
	Entity, Field string
	A, B          string
}

func (d *Difference) String() string {
	return fmt.Sprintf("%s.%s is %s in one and %s in the other", d.Entity, d.Field, d.A, d.B)
}

// Compare returns the first difference between the plays of two sealed checkpoints. It is nil exactly
// when their digests are equal.
func Compare(a, b []byte) (*Difference, error) {
	first, _, err := Open(a)
	if err != nil {
		return nil, err
	}
	second, _, err := Open(b)
	if err != nil {
		return nil, err
	}
	return first.Play.Compare(&second.Play), nil
}

// Compare returns the first difference between two plays, or nil. Causes come before their effects:
// the tick and place, the traveler, the props, the doors, the story, and last the events.
func (p *Play) Compare(other *Play) *Difference {
	const absent = "absent"
	ours, theirs := p.flatten(), other.flatten()
	for _, names := range [][]fieldName{ours.names, theirs.names} {
		for _, name := range names {
			a, inOurs := ours.values[name]
			b, inTheirs := theirs.values[name]
			switch {
			case !inOurs:
				return &Difference{name.entity, name.field, absent, b}
			case !inTheirs:
				return &Difference{name.entity, name.field, a, absent}
			case a != b:
				return &Difference{name.entity, name.field, a, b}
			}
		}
	}
	return nil
}

type fieldName struct{ place, entity, field string }

type flatPlay struct {
	names  []fieldName
	values map[fieldName]string
}

func (p *Play) flatten() *flatPlay {
	flat := &flatPlay{values: map[fieldName]string{}}
	flat.add(fieldName{"", "play", "tick"}, reflect.ValueOf(p.Tick))
	flat.add(fieldName{"", "traveler", "place"}, reflect.ValueOf(p.Place))
	flat.add(fieldName{"", "traveler", ""}, reflect.ValueOf(p.Traveler))
	for _, visit := range p.Visits {
		flat.add(fieldName{"", "play", "clock." + visit.Place}, reflect.ValueOf(visit.Clock))
		for _, prop := range visit.Props {
			flat.add(fieldName{visit.Place, prop.ID, ""}, reflect.ValueOf(prop))
		}
	}
	for _, door := range p.Doors {
		flat.add(fieldName{door.Place, door.Object, "door"}, reflect.ValueOf(door))
	}
	rest := *p
	rest.Visits, rest.Doors = nil, nil
	flat.add(fieldName{"", "play", ""}, reflect.ValueOf(rest))
	return flat
}

func (f *flatPlay) add(name fieldName, value reflect.Value) {
	under := func(part string) fieldName {
		return fieldName{name.place, name.entity, strings.Trim(name.field+"."+part, ".")}
	}
	switch kind := value.Kind(); {
	case kind == reflect.Struct:
		for field, member := range value.Fields() {
			part, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			f.add(under(part), member)
		}
	case kind == reflect.Pointer && !value.IsNil():
		f.add(name, value.Elem())
	case kind == reflect.Slice && value.Type().Elem().Kind() == reflect.Struct:
		for i := range value.Len() {
			f.add(under(fmt.Sprint(i)), value.Index(i))
		}
	case kind == reflect.Array:
		axes := map[int]string{2: "xz", 3: "xyz"}[value.Len()]
		for i := range value.Len() {
			f.add(under(axes[i:i+1]), value.Index(i))
		}
	case kind == reflect.Slice:
		f.set(name, fmt.Sprintf("%q", value.Interface()))
	case kind != reflect.Pointer:
		f.set(name, fmt.Sprint(value.Interface()))
	}
}

func (f *flatPlay) set(name fieldName, value string) {
	f.names = append(f.names, name)
	f.values[name] = value
}
