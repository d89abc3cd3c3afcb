package form

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

func indented(view fyne.CanvasObject) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedLayout(0, 0, 10, 0), view)
}

// group sets rows under a slot's label, which may have buttons beside it.
func group(s Slot, rows Part, buttons ...fyne.CanvasObject) Part {
	title := widgets.NewLabel(s.label, theme.Muted).Bold()
	title.Tip = s.field.Help
	return Stack(Beside(Fixed(widgets.Sized(0, theme.RowHeight, title)), buttons...), rows.Wrap(indented))
}

func optionalRows(s Slot) Part {
	inner, present := s.Inner(), Switch(s, "", s.Add)
	if control := controlFor(inner); control != nil {
		value := When(s.Present, func() Part { return control(inner) })
		return Labelled(s, value.Wrap(func(view fyne.CanvasObject) fyne.CanvasObject {
			return container.NewBorder(nil, nil, present.View, nil, view)
		}).Then(present.Update))
	}
	return Stack(Labelled(s, present), When(s.Present, func() Part { return contents(inner).Wrap(indented) }))
}

// contents is Row without the title that a struct would get.
func contents(s Slot) Part {
	if s.field.Type.Kind() == reflect.Struct && s.field.Layout.Form == fields.Plain {
		return Rest(s)
	}
	return Row(s)
}

// removable returns the rows of an item of a list or a map, with the button that removes it.
func removable(item Slot, remove fyne.CanvasObject) Part {
	item = item.Inner()
	if control := controlFor(item); control != nil {
		return Labelled(item, Beside(control(item), remove))
	}
	return group(item, contents(item), remove)
}

func removeButton(tip string, remove func()) fyne.CanvasObject {
	return widgets.NewToolButton(theme.Icon("close"), tip, remove).With(widgets.Quiet)
}

// itemLabel is a list's label in the singular, as far as dropping an s gives that.
func (s Slot) itemLabel() string {
	if strings.HasSuffix(s.label, "ss") || strings.HasSuffix(s.label, "ies") {
		return s.label
	}
	return strings.TrimSuffix(s.label, "s")
}

func (s Slot) numbered(index int) Slot {
	return s.Item(index).As(fmt.Sprint(s.itemLabel(), " ", index+1))
}

func arrayRows(s Slot) Part {
	parts := make([]Part, s.field.Type.Len())
	for i := range parts {
		parts[i] = Row(s.numbered(i))
	}
	return Stack(parts...)
}

// List returns a part for each item of a list. Each is given the button that removes its item.
func List(s Slot, noun string, item func(index int, remove fyne.CanvasObject) Part) Part {
	return Keyed(s.Len, func(count int) Part {
		parts := make([]Part, count)
		for i := range parts {
			parts[i] = item(i, removeButton(fmt.Sprintf("Remove %s %d", noun, i+1), func() {
				s.commit("Remove "+withArticle(noun)+" from", func(list reflect.Value) {
					if i < list.Len() {
						list.Set(reflect.AppendSlice(list.Slice3(0, i, i), list.Slice(i+1, list.Len())))
					}
				})
			}))
		}
		return Stack(parts...)
	})
}

// Items returns the rows of a list's items, without a way to add one.
func Items(s Slot) Part {
	return List(s, strings.ToLower(s.itemLabel()), func(index int, remove fyne.CanvasObject) Part { return removable(s.numbered(index), remove) })
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeio") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

func (s Slot) adding() string { return "Add " + withArticle(strings.ToLower(s.itemLabel())) }

func listRows(s Slot) Part {
	return Stack(Items(s), Button("add", s.adding(), func() {
		s.commit(s.adding()+" to", func(list reflect.Value) { list.Set(reflect.Append(list, s.Item(0).initial())) })
	}))
}

// keys lists, in order, the keys that all of a slot's maps have.
func (s Slot) keys() (shared []string) {
	first := true
	for m := range s.values {
		var own []string
		for _, key := range fields.SortedKeys(m) {
			if first || slices.Contains(shared, key.String()) {
				own = append(own, key.String())
			}
		}
		shared, first = own, false
	}
	return shared
}

func mapRows(s Slot) Part {
	keyOf := func(name string) reflect.Value { return reflect.ValueOf(name).Convert(s.field.Type.Key()) }
	members := Keyed(func() string { return fmt.Sprintf("%q", s.keys()) }, func(string) Part {
		var parts []Part
		for _, name := range s.keys() {
			parts = append(parts, removable(s.member(name), removeButton("Remove "+name, func() {
				s.commit("Remove "+name+" from", func(m reflect.Value) { m.SetMapIndex(keyOf(name), reflect.Value{}) })
			})))
		}
		return Stack(parts...)
	})
	add := func(name string) error {
		if name = strings.TrimSpace(name); name == "" || slices.Contains(s.keys(), name) {
			return errors.New("give a name that is not in use")
		}
		s.commit(s.adding()+" to", func(m reflect.Value) {
			if m.IsNil() {
				m.Set(reflect.MakeMap(m.Type()))
			}
			if !m.MapIndex(keyOf(name)).IsValid() {
				m.SetMapIndex(keyOf(name), s.member(name).initial())
			}
		})
		return nil
	}
	var button Part
	button = Button("add", s.adding()+"…", func() { widgets.AskText(widgets.WindowOf(button.View), s.adding(), "Name", "", "Add", add) })
	return group(s, Stack(members, button))
}
