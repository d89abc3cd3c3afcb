package form

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
)

const mixedText = "mixed"

// Row returns a slot's label and control.
func Row(s Slot) Part { return Labelled(s, Control(s)) }

// Rows returns a row for each named field of a struct, or with no names, for all of its fields.
func Rows(s Slot, names ...string) Part {
	if len(names) == 0 {
		names = fields.LayoutOf(s.Inner().field.Type).Names()
	}
	parts := make([]Part, len(names))
	for i, name := range names {
		parts[i] = Row(s.At(name))
	}
	return Stack(parts...)
}

// Control returns the control that suits a slot's type and tags.
func Control(s Slot) Part {
	t := s.field.Type
	switch picker := s.subject.pickers[s.field.Ref]; {
	case picker != nil:
		return picker(s)
	case t == reflect.TypeFor[world.Color]():
		return colour(s)
	case t == reflect.TypeFor[world.Vec3]():
		return vector(s)
	case t.Kind() == reflect.Float64 || t.Kind() == reflect.Int:
		return number(s, false).part()
	case t.Kind() == reflect.Bool:
		return check(s)
	case len(s.field.Values) > 0:
		return enumeration(s)
	case t.Kind() == reflect.String:
		return Entry(s, "", s.SetText)
	}
	panic(fmt.Sprintf("form: no control edits the field %s, a %s", s.field.Name, t))
}

func colour(s Slot) Part {
	swatch := controls.NewColor([3]uint8{})
	swatch.OnLive, swatch.OnCommit, swatch.OnCancel = Gesture(s, func(c *world.Color, srgb [3]uint8) { *c = srgb })
	return Part{swatch, func() {
		if first, mixed := Common(s, func(c *world.Color) world.Color { return *c }); mixed {
			swatch.SetMixed(first)
		} else {
			swatch.SetValue(first)
		}
	}}
}

func check(s Slot) Part {
	box := widgets.NewCheck("", func(on bool) { s.commit(s.changing(), func(value reflect.Value) { value.SetBool(on) }) })
	return Part{box, func() { box.Set(common(s, reflect.Value.Bool)) }}
}

// Switch returns a check box that gives an optional slot a value, through add, or takes it away.
func Switch(s Slot, text string, add func()) Part {
	box := widgets.NewCheck(text, func(on bool) {
		if on {
			add()
		} else {
			s.Remove()
		}
	})
	return Part{box, func() {
		absent, mixed := common(s, reflect.Value.IsNil)
		box.Set(!absent, mixed)
	}}
}

// Entry returns a text field for a string. commit gets what was typed, without spaces around it.
func Entry(s Slot, placeholder string, commit func(string)) Part {
	entry := widgets.NewEntry(placeholder)
	entry.OnCommit = func(text string) { commit(strings.TrimSpace(text)) }
	return Part{entry, func() {
		text, mixed := s.Text()
		hint := placeholder
		if mixed {
			text, hint = "", mixedText
		}
		if entry.PlaceHolder != hint {
			entry.SetPlaceHolder(hint)
		}
		entry.Settle(text)
	}}
}

// Lines returns a text area for a list of strings, one to a line.
func Lines(s Slot, placeholder string) Part {
	area := widgets.NewTextArea(placeholder, 4)
	area.OnCommit = func(text string) {
		lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		Change(s, s.changing(), func(list *[]string) { *list = lines })
	}
	return Part{area, func() {
		text, mixed := Common(s, func(list *[]string) string { return strings.Join(*list, "\n") })
		if mixed {
			text = ""
		}
		area.Settle(text)
	}}
}

// Option is one thing that a string may name.
type Option struct{ Value, Title string }

// longestMenu is how many options a drop-down lists before it offers a search instead.
const longestMenu = 16

// Picker describes a drop-down for a string.
type Picker struct {
	// Title spells a value. It is called after every change, so it must be cheap.
	Title func(value string) string
	// Options is called when the drop-down opens.
	Options func() []Option
	// Choose, when set, commits a value in place of Slot.SetText.
	Choose func(value string)
	// More, when it has a label, ends the list.
	More fyne.MenuItem
}

// For returns the drop-down of a slot.
func (p Picker) For(s Slot) Part {
	if p.Choose == nil {
		p.Choose = s.SetText
	}
	choice := widgets.NewChoice(nil, nil)
	choice.Placeholder = mixedText
	choice.Open = func() { p.Open(s, choice) }
	return Part{choice, func() {
		if value, mixed := s.Text(); mixed {
			choice.SetSelected("")
		} else {
			choice.SetSelected(p.Title(value))
		}
	}}
}

// Open shows the options below an object.
func (p Picker) Open(s Slot, below fyne.CanvasObject) {
	current, mixed := s.Text()
	var items []*fyne.MenuItem
	for _, option := range p.Options() {
		item := &fyne.MenuItem{Label: option.Title, Icon: theme.Icon("blank"), Action: func() { p.Choose(option.Value) }}
		if option.Value == current && !mixed {
			item.Icon = theme.Icon("check")
		}
		items = append(items, item)
	}
	if p.More.Label != "" {
		items = append(items, &p.More)
	}
	if len(items) <= longestMenu {
		widgets.DropMenu(below, items...)
		return
	}
	rows := make([]widgets.Item, len(items))
	for i, item := range items {
		rows[i] = widgets.Item{Icon: item.Icon, Title: item.Label, Tapped: item.Action}
	}
	widgets.ShowSearch(s.Session().Window, "Choose the "+strings.ToLower(s.label), rows)
}

// Options spells each of some values.
func Options(values []string, title func(string) string) []Option {
	options := make([]Option, len(values))
	for i, value := range values {
		options[i] = Option{value, title(value)}
	}
	return options
}

func enumeration(s Slot) Part {
	return Picker{Title: Label, Options: func() []Option { return Options(s.field.Values, Label) }}.For(s)
}

// List returns a part for each item of a list. Each is given the button that removes its item.
func List(s Slot, noun string, item func(index int, remove fyne.CanvasObject) Part) Part {
	return Keyed(s.Len, func(count int) Part {
		parts := make([]Part, count)
		for i := range parts {
			remove := func() {
				s.commit("Remove a "+noun+" from", func(list reflect.Value) {
					if i < list.Len() {
						list.Set(reflect.AppendSlice(list.Slice3(0, i, i), list.Slice(i+1, list.Len())))
					}
				})
			}
			parts[i] = item(i, widgets.NewToolButton(theme.Icon("close"), fmt.Sprintf("Remove %s %d", noun, i+1), remove).With(widgets.Quiet))
		}
		return Stack(parts...)
	})
}
