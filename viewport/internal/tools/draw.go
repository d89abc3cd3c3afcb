package tools

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Sizes in metres.
const (
	thinnestSide                  = 0.02
	wallThickness, floorThickness = 0.2, 0.1
	usualRiser                    = 0.19
)

var blockColor = world.Color{0xb9, 0xb2, 0xa4}

// drawTool draws a shape: a drag gives its base on any surface, and a click after that its height.
type drawTool struct{ baseTool }

func (*drawTool) modal(c *Controller) bool { return c.settings.Mode == Draw }

func (t *drawTool) press(c *Controller, p press) drag {
	if !t.modal(c) || p.button != Primary || !c.editable() {
		return nil
	}
	return c.clickOrDrag(c.clickScene, c.beginDrawing)
}

func (t *drawTool) overlay(c *Controller, o *Overlay) {
	if t.modal(c) && c.hovering && c.drag == nil && c.editable() && o.highlighted == (handleKey{}) {
		if b, ok := c.blockAt(c.pointer.At, ""); ok {
			o.Figures = append(o.Figures, b.cursor())
		}
	}
}

// block is a box being drawn, between two corners along a frame's axes. Its base is square to the axis across.
type block struct {
	*snapper
	axes     mgl64.Mat3
	across   int
	from, to mgl64.Vec3
}

// blockAt begins a block on the surface at a point of the screen, or on the level of the vertex there, or else on
// the ground plane.
func (c *Controller) blockAt(at mgl64.Vec2, own string) (*block, bool) {
	ray := c.view().Ray(at)
	hit, found := c.surface(ray, anything)
	if !found {
		if hit.Point, found = ray.Plane(mgl64.Vec3{}, camera.Up); !found {
			return nil, false
		}
	}
	b := &block{snapper: c.snapperAt(hit.Point, func(id string) bool { return id == own })}
	if vertex, ok := b.vertex(at, anyVertex); ok {
		// The pointer may just miss the object whose corner it means.
		hit = pick.Hit{Point: vertex, Normal: camera.Up, Owner: c.picker().Nearest(vertex, 1)[0]}
	}
	b.axes, b.across = c.axesOn(hit)
	b.from, found = b.onPlane(at, b.axes, b.across, hit.Point)
	b.to = b.from
	return b, found
}

// axesOn returns the frame to draw in on a surface, and which of its axes is the normal. On a wall it stays upright.
func (c *Controller) axesOn(hit pick.Hit) (axes mgl64.Mat3, across int) {
	const near = 1e-3
	n := hit.Normal
	switch {
	case hit.Owner == "":
		return mgl64.Ident3(), 1
	case math.Abs(n[1]) < near:
		z := mgl64.Vec3{n[0], 0, n[2]}.Normalize()
		return mgl64.Mat3FromCols(camera.Up.Cross(z), camera.Up, z), 2
	case math.Abs(n[1]) > 1-near:
		x := c.matrix(hit.Owner).Col(0)
		return world.RotationMatrix(world.Vec3{0, math.Remainder(gizmo.Snap(mgl64.RadToDeg(math.Atan2(-x[2], x[0])), 1e-6), 90), 0}), 1
	}
	x := camera.Up.Cross(n).Normalize()
	return mgl64.Mat3FromCols(x, n, x.Cross(n)), 1
}

func (b *block) cursor() overlay.Figure {
	at, _ := b.view().Project(b.axes.Mul3x1(b.from))
	return b.marked(overlay.Figure{At: at, Shapes: overlay.Outlined(overlay.Disc(overlay.Amber, mgl64.Vec2{}, 2.5))})
}

// followBase moves the far corner of the base to the pointer.
func (b *block) followBase() {
	if to, ok := b.onPlane(b.pointer.At, b.axes, b.across, b.axes.Mul3x1(b.from)); ok {
		to[b.across] = b.to[b.across]
		b.to = to
	}
}

func (b *block) size() (size mgl64.Vec3) {
	for axis := range size {
		size[axis] = max(math.Abs(b.to[axis]-b.from[axis]), thinnestSide)
	}
	return size
}

func (b *block) hasBase() bool {
	size := b.size()
	return min(size[(b.across+1)%3], size[(b.across+2)%3]) > thinnestSide
}

func (b *block) centre() mgl64.Vec3 { return b.axes.Mul3x1(b.from.Add(b.to).Mul(0.5)) }

func (b *block) trace() overlay.Figure {
	matrix := b.axes.Mul3(mgl64.Diag3(b.size())).Mat4()
	matrix.SetCol(3, b.centre().Vec4(1))
	return b.marked(boxOutline(b.view(), matrix))
}

func (c *Controller) beginDrawing(from mgl64.Vec2) drag {
	id, hollowID, place := world.NewID(), world.NewID(), c.content.Place.ID
	b, ok := c.blockAt(from, id)
	if !ok {
		return nil
	}
	normal := b.axes.Col(b.across)
	sheet := math.Copysign(thinnestSide, normal.Dot(c.view().Toward(b.centre())))
	b.to[b.across] += sheet
	shape, hollow := c.settings.Shape, c.settings.Hollow
	proposal := func(advice string) (edit.Transaction, string) {
		o := b.object(id, shape)
		objects := []*world.Object{o}
		if hollow {
			o.Name, objects = "Room", append(objects, interior(hollowID, o)...)
		}
		return edit.New("Draw "+strings.ToLower(o.Name), edit.Add(place, objects...)), sizeCaption(mgl64.Vec3(o.Scale)) + advice
	}
	raise := func() drag {
		if !b.hasBase() {
			return nil
		}
		corner := b.to
		corner[b.across] = b.from[b.across]
		pull := b.puller(b.axes.Mul3x1(corner), normal, c.pointer.At, 0)
		return &editDrag{Controller: c, unheld: true, trace: b.trace, applied: func() { c.selectNew(id) }, propose: func() (edit.Transaction, string) {
			height := pull()
			if math.Abs(height) < thinnestSide {
				height = sheet
			}
			b.to[b.across] = b.from[b.across] + height
			return proposal("  ·  move for the height, then click")
		}}
	}
	return &editDrag{Controller: c, trace: b.trace, then: raise, propose: func() (edit.Transaction, string) {
		b.followBase()
		return proposal("")
	}}
}

// selectNew selects objects that were just added, which have longer IDs if they have joined a prefab.
func (c *Controller) selectNew(ids ...string) {
	for i, id := range ids {
		if c.content.Place.Objects.Get(id) == nil {
			ids[i] = c.content.Inside + "/" + id
		}
	}
	c.host.Select(ids...)
}

// object fills the block with a shape. Stairs and ramps rise the way that the base was dragged, a ridge runs along
// the longer side and an arch across it, and a round shape stands on its base.
func (b *block) object(id string, shape world.Shape) *world.Object {
	size, way := b.size(), b.to.Sub(b.from)
	var turn world.Vec3
	switch longX := size[0] > size[2]; shape {
	case world.Stairs, world.Ramp:
		if longX {
			turn[1] = -math.Copysign(90, way[0])
		} else if way[2] > 0 {
			turn[1] = 180
		}
	case world.Gable, world.Arch:
		if longX == (shape == world.Gable) {
			turn[1] = 90
		}
	case world.Cylinder, world.Cone:
		turn = standingOn(b.across)
	default:
	}
	o := world.NewObject(id)
	o.Name, o.Shape, o.Material.Color = strings.ToUpper(string(shape[:1]))+string(shape[1:]), shape, blockColor
	o.Position, o.Rotation, o.Scale = world.Vec3(b.centre()), world.Euler(b.axes.Mul3(world.RotationMatrix(turn))), turnedSize(turn, size)
	if shape == world.Stairs {
		o.Steps = int(mgl64.Clamp(math.Round(size[1]/usualRiser), 1, 256))
	}
	return o
}

// standingOn returns the quarter turn that lays a shape's Y along an axis.
func standingOn(axis int) world.Vec3 { return [...]world.Vec3{{0, 0, -90}, {}, {90, 0, 0}}[axis] }

// turnedSize returns the scale with which a shape has a size after some quarter turns.
func turnedSize(turn world.Vec3, size mgl64.Vec3) world.Vec3 {
	scale := world.RotationMatrix(turn).Transpose().Mul3x1(size)
	return world.Vec3{math.Abs(scale[0]), math.Abs(scale[1]), math.Abs(scale[2])}
}

// interior returns the cut that leaves a box its floor and four walls, unless it is too small for that.
func interior(id string, room *world.Object) []*world.Object {
	size := room.Scale
	if min(size[0], size[2]) < 3*wallThickness || size[1] < 2*floorThickness {
		return nil
	}
	o := world.NewObject(id)
	o.Name, o.Parent, o.Shape, o.Cut = "Interior", room.ID, world.Box, true
	o.Position[1] = floorThickness / size[1] / 2
	o.Scale = world.Vec3{1 - 2*wallThickness/size[0], 1 - floorThickness/size[1], 1 - 2*wallThickness/size[2]}
	return []*world.Object{o}
}
