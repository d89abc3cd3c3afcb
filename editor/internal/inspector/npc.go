package inspector

import (
	"cmp"

	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

func (in *inspector) npcRows(npc form.Slot) form.Part {
	does := func(behaviour world.Behaviour) func(*world.Object) bool {
		return func(o *world.Object) bool { return o.NPC.Behaviour == behaviour }
	}
	roams := func(o *world.Object) bool {
		return does(world.Wander)(o) || does(world.Flee)(o) || o.NPC.Reaction == world.RunAway
	}
	target := in.objectPicker()
	target.Title = func(id string) string { return cmp.Or(in.titleIn(in.session.Place(), id), "The traveler") }
	return form.Stack(
		in.figureRows(),
		form.Rows(npc, "behaviour"),
		form.When(in.all(func(o *world.Object) bool { return does(world.Patrol)(o) && o.Route == nil }), func() form.Part {
			return form.Button("route", "Add a route to patrol", in.addRoute)
		}),
		in.rowsWhen(does(world.FollowTarget), npc, "gap"),
		form.Rows(npc, "reaction"),
		in.rowsWhen(roams, npc, "range"),
		form.Labelled(npc.At("target"), withNone(target).For(npc.At("target"))),
		form.Rest(npc, "behaviour", "gap", "reaction", "range", "target"),
	)
}
