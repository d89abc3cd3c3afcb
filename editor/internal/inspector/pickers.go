package inspector

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world/edit"
)

// pickers has a control for each kind of thing that an object's strings name.
func (in *inspector) pickers() map[string]func(form.Slot) form.Part {
	names := func(list func() []string) func(form.Slot) form.Part {
		return form.Picker{Title: orNone, Options: func() []form.Option { return form.Options(list(), orNone) }}.For
	}
	destination := in.placePicker()
	destination.Choose = func(place string) { in.leadTo(place) }
	destination.More = fyne.MenuItem{Label: "New place…", Icon: theme.Icon("add"), Action: func() { places.AskNew(in.session, in.leadTo) }}
	return map[string]func(form.Slot) form.Part{
		"object": in.parentPicker().For, "pickup": in.keyPicker, "flag": in.flagField, "place": destination.For,
		"clip": names(func() []string { return append([]string{""}, in.clips()...) }), "part": names(in.partNames),
	}
}

func orNone(name string) string { return cmp.Or(name, "None") }

func (in *inspector) placePicker() form.Picker {
	title := func(id string) string {
		w := in.session.World()
		return session.PlaceName(cmp.Or(w.Place(id), w.StartPlace()))
	}
	return form.Picker{Title: title, Options: func() (options []form.Option) {
		for _, place := range in.session.World().Places {
			options = append(options, form.Option{Value: place.ID, Title: session.PlaceName(place)})
		}
		return options
	}}
}

// parentPicker offers all but the selected objects and what lies in them. The objects keep their poses.
func (in *inspector) parentPicker() form.Picker {
	s := in.session
	title := func(id string) string {
		if parent := s.Place().Objects.Get(id); parent != nil {
			return parent.Label()
		}
		return "None"
	}
	var below func(parent string, options []form.Option) []form.Option
	below = func(parent string, options []form.Option) []form.Option {
		for child := range s.Place().Objects.Children(parent) {
			if !s.IsSelected(child.ID) {
				options = below(child.ID, append(options, form.Option{Value: child.ID, Title: child.Label()}))
			}
		}
		return options
	}
	return form.Picker{
		Title:   title,
		Options: func() []form.Option { return below("", []form.Option{{Title: "None"}}) },
		Choose: func(parent string) {
			s.Apply(edit.New("Change parent of "+objects.Describe(s.Place(), s.Selection()), edit.Reparent(s.State().Place, parent, s.Selection()...)))
		},
	}
}

// keyPicker offers the pickups of every place, and goes to the one that is chosen.
func (in *inspector) keyPicker(key form.Slot) form.Part {
	s := in.session
	homeOf := func(id string) string {
		for _, place := range s.World().Places {
			if o := place.Objects.Get(id); o != nil && o.Pickup != nil {
				return place.ID
			}
		}
		return ""
	}
	title := func(id string) string {
		switch home := homeOf(id); home {
		case "":
			return "None: unlocked"
		case s.State().Place:
			return s.World().Pickup(id).Label()
		default:
			return s.World().Pickup(id).Label() + ", in " + session.PlaceName(s.World().Place(home))
		}
	}
	choice := form.Picker{Title: title, Options: func() []form.Option {
		ids := []string{""}
		for _, pickup := range s.World().Pickups() {
			ids = append(ids, pickup.ID)
		}
		return form.Options(ids, title)
	}}.For(key)
	reveal := widgets.NewToolButton(theme.Icon("focus"), "Go to the key", func() {
		id, _ := key.Text()
		s.Reveal(homeOf(id), id)
	}).With(widgets.Quiet)
	return form.Beside(form.Part{View: choice.View, Update: func() {
		choice.Update()
		id, mixed := key.Text()
		reveal.SetEnabled(id != "" && !mixed)
	}}, reveal)
}

// flagField takes a new flag's name, or one of those that the world has.
func (in *inspector) flagField(flag form.Slot) form.Part {
	known := form.Picker{Choose: flag.SetText, Options: func() []form.Option {
		return form.Options(append([]string{""}, in.session.World().Flags()...), orNone)
	}}
	open := widgets.NewToolButton(theme.Icon("chevron-down"), "Flags in this world", nil).With(widgets.Quiet)
	field := form.Beside(form.Entry(flag, "None", flag.SetText), open)
	open.OnTapped = func() { known.Open(flag, field.View) }
	return field
}

// model returns the first selected object's model, which the engine has read by now, or an empty one.
func (in *inspector) model() *mesh.Model {
	if model, _, err := in.session.State().Library.Model(string(in.selected[0].Model)); err == nil {
		return model
	}
	return &mesh.Model{}
}

func (in *inspector) clips() (names []string) {
	for _, clip := range in.model().Clips {
		names = append(names, clip.Name)
	}
	return names
}

func (in *inspector) partNames() (names []string) {
	for _, part := range in.model().Parts {
		names = append(names, part.Name)
	}
	slices.Sort(names)
	return names
}
