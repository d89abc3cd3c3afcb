package gpuscene

import (
	"reflect"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

// recolored is the objects whose recipes have been edited, and whether anything else has changed too.
type recolored struct {
	box          mesh.Bounds
	found, other bool
}

func (c *recolored) note(before *presentation.Scene, patch presentation.Patch) {
	environment := patch.Environment
	patch.Environment = nil
	c.other = c.other || before == nil || !patch.Empty() || environment != nil && !sameButForObjectRecipes(*before.Environment(), *environment)
}

func sameButForObjectRecipes(a, b presentation.Environment) bool {
	for i := 0; a.Terrain != nil && i < len(a.Terrain.Materials); i++ {
		if id := a.Terrain.Materials[i].Recipe; a.Recipes[id] != b.Recipes[id] {
			return false
		}
	}
	a.Recipes, b.Recipes = nil, nil
	return reflect.DeepEqual(a, b)
}

// TakeRecolored returns the box around the objects whose recipes were edited since the last call. It reports whether
// there are any, and nothing else has changed, shadows included.
func (r *Scene) TakeRecolored() (box mesh.Bounds, only bool) {
	c := r.recolored
	r.recolored = recolored{}
	return c.box, c.found && !c.other && !r.AllShadowsStale && len(r.ShadowChanges) == 0
}
