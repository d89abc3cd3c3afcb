package inspector

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/editor/internal/models"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func (in *inspector) physicsRows() form.Part {
	o := in.object
	role := func(o *world.Object) collider.Role { return collider.RoleOf(in.session.Place(), o) }
	isProp := func(o *world.Object) bool { return o.Body == world.Dynamic }
	// A prop's parts have the prop's friction and layers.
	isBody := func(o *world.Object) bool { return isProp(o) || role(o) == collider.Solid }
	hasLayers := func(o *world.Object) bool { return isBody(o) || o.Body == world.Trigger }
	hasChoice := func(o *world.Object) bool {
		concave := isModel(o) || o.Shape == world.Stairs || o.Shape == world.Arch || o.Shape == world.Lettering
		return concave && role(o) != collider.Passable
	}
	note := form.Keyed(in.bodyNote, func(text string) form.Part { return form.Fixed(widgets.Row("", widgets.Caption(text))) })
	return form.Stack(
		form.Rows(o, "body"), note,
		in.rowsWhen(hasChoice, o, "collider"),
		in.rowsWhen(isProp, o, "mass", "buoyancy"),
		in.rowsWhen(isBody, o, "friction", "bounce"),
		form.When(in.all(hasLayers), func() form.Part { return layerRows(o) }),
	)
}

// bodyNote says what a lone object's body comes to, where its kind alone does not.
func (in *inspector) bodyNote() string {
	if len(in.selected) != 1 {
		return ""
	}
	o := in.selected[0]
	switch role := collider.RoleOf(in.session.Place(), o); {
	case o.Body == world.Dynamic && !o.Drawn():
		return "Its children are one body."
	case role == collider.Trigger && !o.Drawn():
		return "An unseen box of its scale."
	case role == collider.PropPart && o.Body != world.Dynamic:
		return "Part of the prop above it."
	}
	return ""
}

// layerRows edits the "layer" and "ignores" of an object or of the traveler.
func layerRows(of form.Slot) form.Part {
	layer, ignores := of.At("layer"), of.At("ignores")
	onLayer := func(n int) bool {
		on, mixed := form.Common(layer, func(own *int) bool { return *own == n })
		return on && !mixed
	}
	ignored := func(n int) bool {
		on, mixed := form.Common(ignores, func(list *[]int) bool { return slices.Contains(*list, n) })
		return on && !mixed
	}
	move := func(n int) { form.Change(layer, "Change layer of", func(own *int) { *own = n }) }
	toggle := func(n int) {
		add := !ignored(n)
		form.Change(ignores, "Change ignored layers of", func(list *[]int) {
			if *list = slices.DeleteFunc(*list, func(each int) bool { return each == n }); add {
				*list = append(*list, n)
				slices.Sort(*list)
			}
		})
	}
	return form.Spaced(7, layerGrid(layer, "On layer %d", onLayer, move), layerGrid(ignores, "Passes through layer %d", ignored, toggle))
}

// layerGrid is a toggle for each layer, in two rows.
func layerGrid(s form.Slot, tip string, on func(layer int) bool, tapped func(layer int)) form.Part {
	toggles := make([]form.Part, int(s.Field().Max)+1)
	for n := range toggles {
		button := widgets.NewButton(nil, strconv.Itoa(n), func() { tapped(n) })
		button.SetTip(fmt.Sprintf(tip, n))
		toggles[n] = form.Part{View: button, Update: func() { button.SetActive(on(n)) }}
	}
	half := len(toggles) / 2
	return form.Stack(form.Labelled(s, form.Across(toggles[:half]...)), form.Titled("", form.Across(toggles[half:]...)))
}

// addToProp returns what adds a component that only a prop can have, and makes the object one.
func addToProp[T any](s form.Slot, verb string, field func(*world.Object) **T) func() {
	return func() {
		form.Change(s, verb, func(o *world.Object) {
			if o.Body = world.Dynamic; *field(o) == nil {
				*field(o) = new(fields.Default[T]())
			}
		})
	}
}

func (in *inspector) inVehicle(o *world.Object) bool {
	objects := in.session.Place().Objects
	for above := objects.Get(o.Parent); above != nil; above = objects.Get(above.Parent) {
		if above.Vehicle != nil {
			return true
		}
	}
	return false
}

func (in *inspector) jointRows(joint form.Slot) form.Part {
	kind := form.Picker{
		Title:   form.Label,
		Options: func() []form.Option { return form.Options(world.JointKind("").Values(), form.Label) },
		Choose: func(kind string) {
			form.Change(joint.Inner(), "Change the joint of", func(j *world.Joint) { setJointKind(j, world.JointKind(kind)) })
		},
	}
	when := func(kind world.JointKind, build func() form.Part) form.Part {
		return form.When(in.all(func(o *world.Object) bool { return o.Joint.Kind == kind }), build)
	}
	limits, motor := joint.At("limits"), joint.At("motor")
	optional := func(s form.Slot, text string, rows ...form.Slot) form.Part {
		add := func() {
			form.Change(joint.Inner(), "Add "+s.Field().Name+" to", func(j *world.Joint) {
				if usualLimits, usualMotor := usualFor(j.Kind); s.Field().Name == "limits" && j.Limits == nil {
					j.Limits = usualLimits
				} else if s.Field().Name == "motor" && j.Motor == nil {
					j.Motor = usualMotor
				}
			})
		}
		return form.Stack(form.Labelled(s, form.Switch(s, text, add)), form.When(s.Present, func() form.Part {
			parts := make([]form.Part, len(rows))
			for i, row := range rows {
				parts[i] = form.Row(row)
			}
			return form.Stack(parts...)
		}))
	}
	driven := func(unit, force string, step float64) form.Part {
		return form.Stack(
			optional(limits, "Stops at each end", limits.At("min").In(unit, step), limits.At("max").In(unit, step)),
			optional(motor, "Driven", motor.At("speed").In(unit+"/s", step), motor.At("force").In(force, 5)),
		)
	}
	return form.Stack(
		form.Labelled(joint.At("kind"), kind.For(joint.At("kind"))),
		form.Row(joint.At("to").As("Held by")), form.Rows(joint, "anchor"),
		in.rowsWhen(func(o *world.Object) bool { return o.Joint.Kind != world.Fixed }, joint, "axis"),
		when(world.Hinge, func() form.Part { return driven("°", "N·m", 0.5) }),
		when(world.Slider, func() form.Part { return driven("m", "N", 0.01) }),
		when(world.Ball, func() form.Part {
			return optional(limits, "Stays in a cone", limits.At("max").As("Swing").In("°", 0.5))
		}),
		form.Rest(joint, "kind", "to", "anchor", "axis", "limits", "motor"),
	)
}

// usualFor returns the limits and the motor that a kind of joint starts with.
func usualFor(kind world.JointKind) (*world.Limits, *world.Motor) {
	limits, motor := fields.Default[world.Limits](), fields.Default[world.Motor]()
	if kind == world.Slider {
		limits, motor.Speed = world.Limits{Min: -1, Max: 1}, 1
	}
	return &limits, &motor
}

// setJointKind drops what the new kind has no use for, and never reads degrees as metres, nor metres as degrees.
func setJointKind(j *world.Joint, kind world.JointKind) {
	limits, motor := usualFor(kind)
	if (j.Kind == world.Slider) != (kind == world.Slider) {
		if j.Limits != nil || kind == world.Slider {
			j.Limits = limits
		}
		if j.Motor != nil {
			j.Motor = motor
		}
	}
	if j.Kind = kind; kind == world.Fixed {
		j.Limits = nil
	}
	if kind == world.Fixed || kind == world.Ball {
		j.Motor = nil
	}
}

// travelerSlot holds the traveler's fields, which show the defaults until the world has its own.
func (in *inspector) travelerSlot() form.Slot {
	return root(in, func() []*world.Traveler { return []*world.Traveler{in.session.World().Measures()} },
		func() string { return "the traveler" },
		func(change func(*world.Traveler)) []edit.Op { return []edit.Op{models.UpdateTraveler(change)} })
}

// withoutMeasures returns the standard traveler in another's model and clips, or nil if those are standard too.
func withoutMeasures(t *world.Traveler) *world.Traveler {
	standard := new(world.World).Measures()
	kept := *standard
	if kept.Model, kept.Color, kept.Animation = t.Model, t.Color, t.Animation; fields.Equal(&kept, standard) {
		return nil
	}
	return &kept
}

func (in *inspector) measureRows() form.Part {
	measures := in.travelerSlot()
	measured := func() bool {
		own := in.session.World().Traveler
		return own != nil && !fields.Equal(own, withoutMeasures(own))
	}
	reset := func() {
		form.Change(in.world, "Use the standard measures in", func(w *world.World) { w.Traveler = withoutMeasures(w.Measures()) })
	}
	return form.Stack(
		form.Fixed(widgets.Caption("For every place of the world:")),
		form.Rest(measures, "layer", "ignores", "model", "color", "animation"), layerRows(measures),
		form.When(measured, func() form.Part { return form.Button("undo", "Use the standard measures", reset) }),
	)
}
