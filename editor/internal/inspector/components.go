package inspector

import (
	"fyne.io/fyne/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// component is one of an object's optional structs.
type component struct {
	name, icon string
	slot       form.Slot
	// rows, add and suits may be nil: for all of the fields, for the defaults, and for any object.
	rows  func(form.Slot) form.Part
	add   func()
	suits func(*world.Object) bool
}

// components lists every component of world.Object. One needs a line here only for an icon, or rows, of its own.
func (in *inspector) components() []component {
	list := []component{
		{name: "script", icon: "script", rows: in.behaviour().scriptRows},
		{name: "scatter", icon: "scatter", rows: in.scatterRows, suits: canLayOut},
		{name: "spline", icon: "spline", rows: in.splineRows, suits: canLayOut},
		{name: "generator", icon: "foliage", rows: in.generator().generatorRows},
		{name: "light", icon: "light", rows: in.lightRows},
		{name: "sound", icon: "sound", rows: in.soundRows, add: in.addSound},
		{name: "door", icon: "door"},
		{name: "pickup", icon: "key"},
		{name: "dialogue", icon: "dialogue", rows: dialogueRows, add: in.addDialogue},
		{name: "timeline", icon: "timeline", rows: in.timelineRows},
		{name: "npc", icon: "npc", rows: in.npcRows},
		{name: "route", icon: "route", rows: in.routeRows, add: in.addRoute},
		{name: "gateway", icon: "gateway", rows: in.gatewayRows, add: in.addGateway},
		{name: "joint", icon: "joint", rows: in.jointRows, add: addToProp(in.object, "Add a joint to", func(o *world.Object) **world.Joint { return &o.Joint })},
		{name: "vehicle", icon: "vehicle", add: addToProp(in.object, "Make a vehicle of", func(o *world.Object) **world.Vehicle { return &o.Vehicle })},
		{name: "wheel", icon: "wheel", suits: in.inVehicle},
		{name: "water", icon: "water", suits: (*world.Object).Drawn},
		{name: "animation", icon: "play", suits: isAnimated, rows: in.objectAnimationRows, add: in.addAnimation},
		{name: "attachment", icon: "joint", rows: in.attachmentRows, add: in.addAttachment},
		{name: "outline", icon: "outline"},
	}
	for _, field := range world.Components() {
		i := slices.IndexFunc(list, func(c component) bool { return c.name == field.Name })
		if i < 0 {
			i, list = len(list), append(list, component{name: field.Name, icon: objects.ComponentIcon})
		}
		c := &list[i]
		if c.slot = in.object.At(field.Name); c.add == nil {
			c.add = in.adder(c.slot, field)
		}
	}
	return list
}

// adder returns what adds a component with its defaults, after asking what each required reference is to name.
func (in *inspector) adder(slot form.Slot, of fields.Field) func() {
	required := slices.DeleteFunc(slices.Clone(of.Layout.Elem.Fields), func(f fields.Field) bool {
		return !f.Required || f.Type.Kind() != reflect.String || in.targetPicker(world.RefKind(f.Ref)).Options == nil
	})
	if len(required) == 0 {
		return slot.Add
	}
	var ask func(value reflect.Value, left []fields.Field)
	ask = func(value reflect.Value, left []fields.Field) {
		if len(left) > 0 {
			in.chooseTarget(left[0], func(name string) {
				left[0].In(value).SetString(name)
				ask(value, left[1:])
			})
			return
		}
		form.Change(in.object, "Add "+strings.ToLower(form.Label(of.Name))+" to", func(o *world.Object) {
			if field := of.In(reflect.ValueOf(o).Elem()); field.IsNil() {
				field.Set(value.Addr())
			}
		})
	}
	return func() { ask(fields.DefaultOf(of.Type.Elem()), required) }
}

func (c component) section() form.Part {
	return form.When(c.slot.Present, func() form.Part {
		return form.Section{Title: form.Label(c.name), Icon: c.icon, Remove: c.slot.Remove}.Around(func() form.Part {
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
			if c.name == "script" {
				continue
			}
			item := &fyne.MenuItem{Label: form.Label(c.name), Icon: theme.Icon(c.icon), Action: c.add}
			item.Disabled = c.slot.Present() || c.suits != nil && !in.all(c.suits)()
			items = append(items, item)
		}
		items = append(items, &fyne.MenuItem{Label: "Story variant", Icon: theme.Icon("flag"), Action: in.addVariant})
		widgets.DropMenus(add, in.scriptItems(), items)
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
		form.Rows(light, "kind", "color", "intensity"),
		in.rowsWhen(func(o *world.Object) bool { return o.Light.Kind != world.Directional }, light, "range"),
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

func (in *inspector) routeRows(route form.Slot) form.Part {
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
	return form.Stack(
		in.rowsWhen((*world.Object).IsPlatform, route, "speed"), form.Rest(route, "speed", "waypoints", "nonstop", "spline"),
		form.Labelled(route.At("spline"), in.splinePicker().For(route.At("spline"))),
		form.When(in.all(func(o *world.Object) bool { return o.Route.Spline == "" }), func() form.Part {
			return form.Stack(form.Rows(route, "nonstop"), form.Items(waypoints), form.Button("add", "Add a waypoint", add))
		}),
	)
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
	picker := in.placePicker()
	picker.Choose = func(place string) { in.leadTo(place) }
	picker.More = fyne.MenuItem{Label: "New place…", Icon: theme.Icon("add"), Action: func() { places.AskNew(in.session, in.leadTo) }}
	visit := func() {
		place, _ := destination.Text()
		in.session.Document.ShowPlace(place)
	}
	arriveAtSpawn := func() {
		form.Change(gateway.Inner(), "Set the arrival of", func(g *world.Gateway) { g.Arrival = new(in.session.World().Place(g.Place).Spawn) })
	}
	return form.Stack(
		form.Labelled(destination, form.Beside(picker.For(destination), widgets.NewToolButton(theme.Icon("focus"), "Edit that place", visit).With(widgets.Quiet))),
		form.Labelled(arrival, form.Switch(arrival, "Not at the place's spawn", arriveAtSpawn)),
		form.When(arrival.Present, func() form.Part {
			return form.Stack(form.Row(arrival.At("position").As("Arrive at")), form.Rest(arrival, "position"))
		}),
		form.Rest(gateway, "place", "arrival"),
	)
}
