package form

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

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
	widgets.ShowSearch(widgets.WindowOf(below), "Choose the "+s.noun(), rows)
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
