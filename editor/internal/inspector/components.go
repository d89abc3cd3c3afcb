package inspector

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// component is one of an object's optional abilities.
type component struct {
	title, icon string
	slot        form.Slot
	// rows, add and suits may be nil: for all of the fields, for the defaults, and for any object.
	rows  func(form.Slot) form.Part
	add   func()
	suits func(*world.Object) bool
}

func (in *inspector) components() []component {
	of := func(name, icon string, c component) component {
		c.title, c.icon, c.slot = form.Label(name), icon, in.object.At(name)
		return c
	}
	return []component{
		of("light", "light", component{rows: in.lightRows}),
		of("door", "door", component{}),
		of("pickup", "key", component{}),
		of("dialogue", "dialogue", component{rows: dialogueRows, add: in.addDialogue}),
		of("route", "route", component{rows: routeRows, add: in.addRoute}),
		of("gateway", "gateway", component{rows: in.gatewayRows, add: in.addGateway}),
		of("water", "water", component{suits: (*world.Object).Drawn}),
		of("animation", "play", component{suits: isModel, add: in.addAnimation}),
		of("outline", "outline", component{}),
	}
}

func (c component) section() form.Part {
	return form.When(c.slot.Present, func() form.Part {
		return form.Section{Title: c.title, Icon: c.icon, Remove: c.slot.Remove}.Around(func() form.Part {
			if c.rows == nil {
				return form.Rows(c.slot)
			}
			return c.rows(c.slot)
		})
	})
}

func (in *inspector) addButton() fyne.CanvasObject {
	add := widgets.NewButton(theme.Icon("add"), "Add a behaviour", nil)
	add.OnTapped = func() {
		var items []*fyne.MenuItem
		for _, c := range in.components() {
			item := &fyne.MenuItem{Label: c.title, Icon: theme.Icon(c.icon), Action: c.slot.Add}
			item.Disabled = c.slot.Present() || c.suits != nil && !in.all(c.suits)()
			if c.add != nil {
				item.Action = c.add
			}
			items = append(items, item)
		}
		widgets.DropMenu(add, append(items, &fyne.MenuItem{Label: "Story variant", Icon: theme.Icon("flag"), Action: in.addVariant})...)
	}
	return add
}

// give sets an optional field of each selected object that lacks it, to the defaults as start changes them.
func give[T any](s form.Slot, verb string, start func(*T)) {
	form.Change(s, verb, func(field **T) {
		if *field == nil {
			*field = new(fields.Default[T]())
			start(*field)
		}
	})
}

func (in *inspector) lightRows(light form.Slot) form.Part {
	return form.Stack(
		form.Rows(light, "kind", "color", "intensity", "range"),
		in.rowsWhen(func(o *world.Object) bool { return o.Light.Kind == world.Spot }, light, "angle"),
		form.Rest(light, "kind", "color", "intensity", "range", "angle"),
	)
}

func dialogueRows(dialogue form.Slot) form.Part {
	lines := dialogue.At("lines")
	return form.Stack(form.Rows(dialogue, "speaker"), form.Labelled(lines, form.Lines(lines, "One line for each turn")), form.Rest(dialogue, "speaker", "lines"))
}

const firstLine = "Good day, traveler."

func (in *inspector) addDialogue() {
	give(in.object.At("dialogue"), "Add dialogue to", func(d *world.Dialogue) { d.Lines = []string{firstLine} })
}

// stride is how far a new waypoint lies from the last.
const stride = 4

func (in *inspector) addRoute() {
	give(in.object.At("route"), "Add a route to", func(r *world.Route) { r.Waypoints = []world.Vec3{{0, 0, -stride}} })
}

func routeRows(route form.Slot) form.Part {
	waypoints := route.At("waypoints")
	add := func() {
		form.Change(waypoints, "Add a waypoint to", func(list *[]world.Vec3) {
			var next world.Vec3
			if len(*list) > 0 {
				next = (*list)[len(*list)-1]
			}
			next[0] += stride
			*list = append(*list, next)
		})
	}
	return form.Stack(form.Rest(route, "waypoints"), form.Items(waypoints), form.Button("add", "Add a waypoint", add))
}

func (in *inspector) addGateway() { places.ChooseDestination(in.session, in.leadTo) }

// leadTo makes the selected objects gateways to a place, which the operations may create.
func (in *inspector) leadTo(place string, create ...edit.Op) {
	s := in.session
	for _, id := range s.Selection() {
		create = append(create, edit.Update(s.State().Place, id, func(o *world.Object) {
			if o.Gateway == nil || o.Gateway.Place != place {
				o.Gateway = &world.Gateway{Place: place}
			}
		}))
	}
	s.Apply(edit.New("Set where the gateway leads", create...))
}

func (in *inspector) gatewayRows(gateway form.Slot) form.Part {
	destination, arrival := gateway.At("place").As("Leads to"), gateway.At("arrival")
	visit := func() {
		place, _ := destination.Text()
		in.session.Document.ShowPlace(place)
	}
	arriveAtSpawn := func() {
		form.Change(gateway.Inner(), "Set the arrival of", func(g *world.Gateway) { g.Arrival = new(in.session.World().Place(g.Place).Spawn) })
	}
	return form.Stack(
		form.Labelled(destination, form.Beside(form.Control(destination), widgets.NewToolButton(theme.Icon("focus"), "Edit that place", visit).With(widgets.Quiet))),
		form.Labelled(arrival, form.Switch(arrival, "Not at the place's spawn", arriveAtSpawn)),
		form.When(arrival.Present, func() form.Part {
			return form.Stack(form.Row(arrival.At("position").As("Arrive at")), form.Rest(arrival, "position"))
		}),
		form.Rest(gateway, "place", "arrival"),
	)
}

func (in *inspector) addAnimation() {
	clips := in.clips()
	give(in.object.At("animation"), "Add an animation to", func(a *world.Animation) {
		if len(clips) > 0 {
			a.Clip = clips[0]
		}
	})
}
