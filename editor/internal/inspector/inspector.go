// Package inspector edits every field of the selected objects or, with nothing selected, of the place and the world.
package inspector

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/google/uuid"

	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/prefabs"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

type inspector struct {
	session  *session.Session
	selected []*world.Object
	// object, place and world are the roots of the three forms.
	object, place, world form.Slot
	whole                form.Part
	// compiled holds the scripts that have been shown, by path.
	compiled map[string]compiled
	// source is the script that the form shows, and live what it shows of the play.
	source [3]*scriptfile.Source
	fault  [3]diag.Problem
	live   form.Part
	// edited is the world that the last edit made, for as long as the form shows the same things.
	edited *world.World
	// textures is the version of the drawn images that the form shows.
	textures int
	preview  clipPreview
}

func newInspector(s *session.Session) *inspector {
	in := &inspector{session: s, compiled: map[string]compiled{}}
	in.object = root(in, func() []*world.Object { return in.selected },
		func() string { return objects.Describe(s.Place(), s.Selection()) },
		func(change func(*world.Object)) []edit.Op {
			return objects.Update(s.Place(), s.Selection(), "", change).Ops
		})
	in.place = root(in, func() []*world.Place { return []*world.Place{s.Place()} },
		func() string { return session.PlaceName(s.Place()) },
		func(change func(*world.Place)) []edit.Op { return []edit.Op{edit.UpdatePlace(s.State().Place, change)} })
	in.world = root(in, func() []*world.World { return []*world.World{s.World()} },
		func() string { return "the world" },
		func(change func(*world.World)) []edit.Op { return []edit.Op{edit.UpdateWorld(change)} })

	nothingSelected := func() bool { return !s.HasSelection() }
	in.whole = form.Spaced(0, form.When(s.HasSelection, in.objectForm), form.When(nothingSelected, in.placeForm))
	return in
}

// New returns the inspector, which follows the session's selection.
func New(s *session.Session) fyne.CanvasObject {
	in := newInspector(s)
	scroll := container.NewVScroll(in.whole.View)
	hadSelection := false
	s.OnChange(func(change session.Change) {
		had := componentsOf(in.selected)
		if change.Selection || change.Place {
			in.edited = nil
		}
		if change.Selection || change.Place || s.State().Play.Phase.Active() {
			in.previewClip("")
		}
		if change.World || change.Selection {
			in.update()
		} else {
			in.followScript()
		}
		in.watch(change)
		// A component is added at the bottom of the form, and its fields appear near the top.
		if hadSelection != s.HasSelection() || !change.Selection && componentsOf(in.selected) > had {
			hadSelection = s.HasSelection()
			scroll.ScrollToTop()
		}
	})
	return widgets.NewNamed("Inspector", scroll)
}

// componentsOf counts the components of the first of some objects.
func componentsOf(selected []*world.Object) (count int) {
	for _, field := range world.Components() {
		if len(selected) > 0 && !field.In(reflect.ValueOf(selected[0]).Elem()).IsNil() {
			count++
		}
	}
	return count
}

// root returns the slot of a form whose edits are transactions. name is what the history calls the values.
func root[T any](in *inspector, values func() []*T, name func() string, ops func(change func(*T)) []edit.Op) form.Slot {
	s := in.session
	var marked func(field []string) bool
	if _, isObject := any(values).(func() []*world.Object); isObject {
		marked = func(field []string) bool { return prefabs.Overridden(s, field) }
	}
	return form.Root(form.Subject[T]{
		Marked: marked,
		Values: values, Refuse: s.Refuse, Pickers: in.pickers(), Suggest: in.suggest,
		Commit: func(verb string, change func(*T)) { in.commit(edit.New(verb+" "+name(), ops(change)...)) },
		Amend: func(verb string, change func(*T)) {
			in.commit(edit.Transaction{Label: verb + " " + name(), Ops: ops(change), Amends: in.edited})
		},
		Preview: func(change func(*T)) {
			// A value that is refused on the way, such as a scale of 0, leaves the last preview up.
			_ = s.Preview(edit.New("Change "+name(), ops(change)...))
		},
		Cancel: func() {
			s.Document.EndPreview()
			s.Sync()
			in.update()
		},
	})
}

func (in *inspector) commit(t edit.Transaction) {
	s := in.session
	before := s.Document.State().World
	s.Apply(t)
	if in.edited = t.Amends; s.State().Document.World != before {
		in.edited = s.State().Document.World
	}
	in.update() // After a refusal, the control shows the old value again.
}

// otherSection holds the fields of a struct that no other section has, and is left out if there are none.
func otherSection(title string, s form.Slot, placed ...string) form.Part {
	if len(form.Unplaced(s, placed...)) == 0 {
		return form.Stack()
	}
	return form.Section{Title: title, Icon: "more"}.Around(func() form.Part { return form.Rest(s, placed...) })
}

func (in *inspector) update() {
	in.selected = in.session.Selected()
	in.source, in.fault = in.scriptSources(), in.faults()
	in.textures = in.session.State().Library.TextureVersion()
	in.whole.Update()
}

// all returns the condition that every selected object passes a test.
func (in *inspector) all(test func(*world.Object) bool) func() bool {
	return func() bool {
		for _, o := range in.selected {
			if !test(o) {
				return false
			}
		}
		return len(in.selected) > 0
	}
}

// rowsWhen shows some of an object's fields while every selected object passes a test.
func (in *inspector) rowsWhen(test func(*world.Object) bool, s form.Slot, names ...string) form.Part {
	return form.When(in.all(test), func() form.Part { return form.Rows(s, names...) })
}

// heading is the top of a form: an icon, a name to edit and a line about it.
func heading(name form.Part, describe func() (fyne.Resource, string)) form.Part {
	icon, note := widgets.NewIcon(nil), widgets.NewLabel("", theme.Muted).Small()
	left := widgets.Inset(0, 3, icon)
	view := widgets.Column(2, container.NewBorder(nil, nil, left, nil, name.View), container.NewBorder(nil, nil, widgets.Gap(27, 0), nil, note))
	return form.Part{View: widgets.Inset(6, 7, view), Update: func() {
		name.Update()
		resource, text := describe()
		note.Set(text, theme.Muted)
		if icon.Resource != resource {
			icon.Resource = resource
			icon.Refresh()
		}
	}}
}

func (in *inspector) describeSelection() (fyne.Resource, string) {
	if len(in.selected) > 1 {
		return theme.Tint(theme.Icon("copy"), theme.Accent), fmt.Sprintf("%d objects: each edit changes them all", len(in.selected))
	}
	o := in.selected[0]
	kind := objects.KindOf(o)
	if slices.ContainsFunc(strings.Split(o.ID, "/"), func(id string) bool { return uuid.Validate(id) == nil }) {
		return kind.Icon(), session.Capitalize(kind.Name)
	}
	return kind.Icon(), session.Capitalize(kind.Name) + "  ·  " + o.ID
}
