package expand

import "github.com/atelier/atelier/world"

// characters gives a built-in model to each NPC that would otherwise be invisible.
var characters = Expander{
	Applies: func(o *world.Object) bool { return o.NPC != nil && !shows(o) },
	Expand: func(in *Inputs, o *world.Object) Result {
		if showsBelow(in, o.ID) {
			return Result{}
		}
		dressed := *o
		dressed.Model = world.VillagerModel
		return Result{Object: &dressed}
	},
}

func shows(o *world.Object) bool {
	return o.Drawn() || o.Prefab != "" || o.Generator != nil || o.Scatter != nil || o.Spline != nil
}

// showsBelow leaves out what is attached to a bone, which is carried by a body and is not one.
func showsBelow(in *Inputs, id string) bool {
	for _, child := range in.Children(id) {
		if child.Attachment == nil && child.NPC == nil && (shows(child) || showsBelow(in, child.ID)) {
			return true
		}
	}
	return false
}
