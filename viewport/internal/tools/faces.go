package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const faceHandle handleKind = "face"

// faceTool drags one face of the selected shape, while the opposite one stays put.
type faceTool struct{ baseTool }

func (*faceTool) subject(c *Controller) *world.Object {
	if o := c.soleEditable(); c.settings.Mode == Faces && c.editable() && o != nil && o.Shape != "" {
		return o
	}
	return nil
}

// faceOf returns the middle of one of the six faces, which are numbered −X, +X, −Y and so on, and the way out of it.
func faceOf(matrix mgl64.Mat4, face int) (middle, outward mgl64.Vec3) {
	reach := matrix.Col(face / 2).Vec3().Mul(float64(face%2) - 0.5)
	return matrix.Col(3).Vec3().Add(reach), reach.Normalize()
}

func (t *faceTool) handles(c *Controller, view camera.Projection, behind []handle) []handle {
	o := t.subject(c)
	if o == nil {
		return behind
	}
	var front []handle
	for face := range 6 {
		middle, outward := faceOf(c.matrix(o.ID), face)
		at, visible := view.Visible(middle, 0)
		if !visible || o.Shape == world.Plane && face/2 == 1 {
			continue
		}
		h := handle{
			key: handleKey{kind: faceHandle, index: face}, tip: "Drag this face", click: c.clickScene,
			drag: func(from mgl64.Vec2) drag { return c.beginFaceDrag(o, face, from) },
		}
		if color := overlay.Axes[face/2]; outward.Dot(view.Toward(middle)) > 0 {
			h.Figure = overlay.Figure{At: at, Shapes: overlay.Outlined(overlay.Disc(color, mgl64.Vec2{}, 6))}
			front = append(front, h)
		} else {
			h.Figure = overlay.Figure{At: at, Shapes: overlay.Outlined(overlay.Disc(overlay.Fade(color, 0.55), mgl64.Vec2{}, 4))}
			behind = append(behind, h)
		}
	}
	return append(behind, front...)
}

// press lets a face be taken anywhere, and not only by its handle.
func (t *faceTool) press(c *Controller, p press) drag {
	o := t.subject(c)
	if o == nil || p.button != Primary || o.Shape == world.Plane {
		return nil
	}
	hit, _ := c.surface(c.view().Ray(c.pointer.At), anything)
	if hit.Owner != o.ID {
		return nil
	}
	local := mgl64.TransformCoordinate(hit.Point, inverse(c.matrix(o.ID)))
	face := 2 * longestAxis(local)
	if local[face/2] > 0 {
		face++
	}
	return c.clickOrDrag(c.clickScene, func(from mgl64.Vec2) drag { return c.beginFaceDrag(o, face, from) })
}

func (t *faceTool) overlay(c *Controller, o *Overlay) {
	if shape := t.subject(c); shape != nil && shape.Shape != world.Plane {
		o.Figures = append([]overlay.Figure{boxOutline(c.view(), c.matrix(shape.ID))}, o.Figures...)
	}
}

func (c *Controller) beginFaceDrag(o *world.Object, face int, from mgl64.Vec2) drag {
	place, matrix, axis := c.content.Place.ID, c.matrix(o.ID), face/2
	middle, outward := faceOf(matrix, face)
	snap, length := c.snapperAt(middle, c.isSelected), sizeOf(matrix)[axis]
	if o.Cut {
		// The parent's corners include those of this very hole.
		snap.targets.Corners = nil
	}
	// The grid counts from the opposite face, so that it is the size that comes out round.
	pull := snap.puller(middle, outward, from, -length)
	return &editDrag{
		Controller: c, held: handleKey{kind: faceHandle, index: face}, trace: func() overlay.Figure { return snap.marked(overlay.Figure{}) },
		propose: func() (edit.Transaction, string) {
			size := sizeOf(matrix)
			size[axis] = math.Max(length+pull(), thinnestSide)
			return edit.New("Resize "+o.Label(), edit.MoveFace(place, o.ID, axis, face%2 == 1, size[axis]-length)), sizeCaption(size)
		},
	}
}
