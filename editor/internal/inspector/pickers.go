package inspector

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// pickers has a control for each kind of reference. One that has none is typed as text.
func (in *inspector) pickers() map[string]func(form.Slot) form.Part {
	names := func(list func() []string) func(form.Slot) form.Part {
		return form.Picker{Title: orNone, Options: func() []form.Option { return form.Options(list(), orNone) }}.For
	}
	pickers := map[string]func(form.Slot) form.Part{}
	for kind, picker := range map[world.RefKind]func(form.Slot) form.Part{
		world.ParentRef: in.parentPicker().For, world.ObjectRef: withNone(in.objectPicker()).For, world.PickupRef: in.keyPicker,
		world.PlaceRef: in.placePicker().For, world.RecipeRef: withNone(in.targetPicker(world.RecipeRef)).For,
		world.FlagRef: in.flagField, world.SetsFlagRef: in.flagField,
		world.ClipRef: names(func() []string { return append([]string{""}, in.clips()...) }), world.PartRef: names(in.partNames),
		world.BoneRef:         names(in.bones),
		world.ModelVariantRef: names(func() []string { return append([]string{""}, in.model().Variants...) }),
	} {
		pickers[string(kind)] = picker
	}
	return pickers
}

// targetPicker offers what a reference of some kind must choose from. It has no Options for any other kind.
func (in *inspector) targetPicker(kind world.RefKind) form.Picker {
	s, title := in.session, orNone
	switch kind {
	case world.ObjectRef:
		return in.objectPicker()
	case world.PlaceRef:
		return in.placePicker()
	case world.PickupRef:
		title = in.pickupTitle
	case world.RecipeRef:
		return form.Picker{Title: title, Options: func() []form.Option { return form.Options(in.recipesOfKind(false), title) }}
	default:
		return form.Picker{}
	}
	return form.Picker{Title: title, Options: func() []form.Option { return form.Options(s.World().Targets(s.Place(), kind), title) }}
}

// chooseTarget asks what a reference is to name.
func (in *inspector) chooseTarget(field fields.Field, chosen func(name string)) {
	var items []widgets.Item
	for _, option := range in.targetPicker(world.RefKind(field.Ref)).Options() {
		items = append(items, widgets.Item{Title: option.Title, Tapped: func() { chosen(option.Value) }})
	}
	if len(items) == 0 {
		in.session.Notify("There is no " + field.Ref + " to choose yet.")
		return
	}
	widgets.ShowSearch(in.session.Window, "Choose the "+strings.ToLower(cmp.Or(field.Label, form.Label(field.Name))), items)
}

// withNone puts the empty name first among a picker's options.
func withNone(picker form.Picker) form.Picker {
	options := picker.Options
	picker.Options = func() []form.Option { return append([]form.Option{{Title: picker.Title("")}}, options()...) }
	return picker
}

func (in *inspector) objectTitle(id string) string {
	if title := in.titleIn(in.session.Place(), id); title != "" {
		return title
	}
	return "None"
}

// titleIn names an object of a place, and a part after the instances that it lies in. It is "" if there is none.
func (in *inspector) titleIn(p *world.Place, id string) string {
	o := in.session.World().Find(p, id)
	switch {
	case o == nil:
		return ""
	case strings.Contains(id, "/"):
		return in.titleIn(p, path.Dir(id)) + " › " + o.Label()
	}
	return o.Label()
}

// objectPicker offers the objects of the place that are not selected.
func (in *inspector) objectPicker() form.Picker {
	s := in.session
	return form.Picker{Title: in.objectTitle, Options: func() []form.Option {
		return form.Options(slices.DeleteFunc(s.World().Targets(s.Place(), world.ObjectRef), s.IsSelected), in.objectTitle)
	}}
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
		Title:   in.objectTitle,
		Options: func() []form.Option { return below("", []form.Option{{Title: "None"}}) },
		Choose: func(parent string) {
			s.Apply(edit.New("Change parent of "+objects.Describe(s.Place(), s.Selection()), edit.Reparent(s.State().Place, parent, s.Selection()...)))
		},
	}
}

// placeOfPickup returns the ID of the place that holds a pickup, or "".
func (in *inspector) placeOfPickup(id string) string {
	for _, place := range in.session.World().Places {
		if o := in.session.World().Find(place, id); o != nil && o.Pickup != nil {
			return place.ID
		}
	}
	return ""
}

func (in *inspector) pickupTitle(id string) string {
	switch s, place := in.session, in.placeOfPickup(id); place {
	case "":
		return "None: unlocked"
	case s.State().Place:
		return in.titleIn(s.Place(), id)
	default:
		return in.titleIn(s.World().Place(place), id) + ", in " + session.PlaceName(s.World().Place(place))
	}
}

// keyPicker offers the pickups of every place, and goes to the one that is chosen.
func (in *inspector) keyPicker(key form.Slot) form.Part {
	s, choice := in.session, withNone(in.targetPicker(world.PickupRef)).For(key)
	reveal := widgets.NewToolButton(theme.Icon("focus"), "Go to the key", func() {
		id, _ := key.Text()
		s.Reveal(in.placeOfPickup(id), id)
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

func (in *inspector) partNames() (names []string) {
	for _, part := range in.model().Parts {
		names = append(names, part.Name)
	}
	slices.Sort(names)
	return names
}

// suggest returns something for a new reference to name, or "" if there is nothing.
func (in *inspector) suggest(field fields.Field) string {
	var names []string
	switch kind := world.RefKind(field.Ref); kind {
	case world.FlagRef, world.SetsFlagRef:
		names = append(in.session.World().Flags(), "flag")
	case world.ClipRef:
		names = in.clips()
	case world.PartRef:
		names = in.partNames()
	default:
		if options := in.targetPicker(kind).Options; options != nil {
			for _, option := range options() {
				names = append(names, option.Value)
			}
		}
	}
	return cmp.Or(names...)
}
