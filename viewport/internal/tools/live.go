package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// pickable reports whether objects can be selected and their handles dragged: while editing, or in a paused play.
func (c *Controller) pickable() bool {
	paused := c.content.Place != nil && c.content.Paused && c.settings.Mode <= Scale
	return c.editable() || paused && c.content.Scene.Environment().Place == c.content.Place.ID
}

// matrix returns an object's world matrix as it is drawn, which in play may not be as it was authored.
func (c *Controller) matrix(id string) mgl64.Mat4 {
	place := c.effective()
	authored := place.WorldMatrix(id)
	if o := place.Objects.Get(id); c.content.Playing && o != nil {
		if offset, found := c.playOffset(place, o); found {
			return offset.Mul4(authored)
		}
	}
	return authored
}

func (c *Controller) originOf(id string) mgl64.Vec3 { return c.matrix(id).Col(3).Vec3() }

// playOffset returns how play has moved an object, as its own record shows or that of a child which moves with it.
func (c *Controller) playOffset(place *world.Place, o *world.Object) (offset mgl64.Mat4, found bool) {
	if drawn, ok := projection.DrawnMatrix(c.content.Scene, o, c.content.Assets); ok {
		return drawn.Mul4(inverse(place.WorldMatrix(o.ID))), true
	}
	for child := range place.Objects.Children(o.ID) {
		if child.Body != world.Dynamic && child.Body != world.Kinematic && child.Wheel == nil && child.Door == nil && child.Route == nil && child.NPC == nil && !child.KeyedMotion() {
			if offset, found = c.playOffset(place, child); found {
				break
			}
		}
	}
	return offset, found
}

// fromLivePoses returns what turns a change of objects as they are drawn into an edit. A prop starts again as
// authored when it or a part of it is edited, so its pose in play is written first. Anything else keeps its offset from its authored pose.
func (c *Controller) fromLivePoses(ids []string) func(gizmo.Change) []edit.Op {
	place := c.content.Place
	if !c.content.Playing {
		return func(change gizmo.Change) []edit.Op { return []edit.Op{change.Op(place.ID, ids)} }
	}
	var poses []edit.Op
	posed, shifts := map[string]bool{}, make([]mgl64.Vec3, len(ids))
	for i, id := range ids {
		shifts[i] = place.WorldMatrix(id).Col(3).Vec3().Sub(c.originOf(id))
		lineage := slices.AppendSeq([]*world.Object{place.Objects.Get(id)}, place.Objects.Ancestors(id))
		for _, o := range slices.Backward(lineage) {
			if o.Body != world.Dynamic {
				continue
			}
			if shifts[i] = (mgl64.Vec3{}); !posed[o.ID] {
				poses, posed[o.ID] = append(poses, edit.Pose(place.ID, o.ID, c.matrix(o.ID))), true
			}
		}
	}
	return func(change gizmo.Change) []edit.Op {
		ops := slices.Clone(poses)
		for i, id := range ids {
			ops = append(ops, shiftedPivot(change, shifts[i]).Op(place.ID, []string{id}))
		}
		return ops
	}
}

func shiftedPivot(change gizmo.Change, by mgl64.Vec3) gizmo.Change {
	switch change := change.(type) {
	case gizmo.Turn:
		change.Pivot = change.Pivot.Add(by)
		return change
	case gizmo.Stretch:
		change.Origin = change.Origin.Add(by)
		return change
	}
	return change
}
