package tools

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const (
	anchorHandle handleKind = "anchor"
	axisHandle   handleKind = "axis"
	// limitHandle has the index 0 for the least, and 1 for the greatest.
	limitHandle handleKind = "limit"
)

// In units of the screen. Both lie beyond the object's own gizmo.
const axisLength, limitRadius = 135, 112

// jointTool edits the anchor, the axis and the limits of the selected object's joint.
type jointTool struct {
	baseTool
	// onAnchor is set while the anchor has the gizmo.
	onAnchor bool
}

// shownJoint is a joint as it lies in the world and is seen in a view.
type shownJoint struct {
	*Controller
	view   camera.Projection
	object *world.Object
	matrix mgl64.Mat4
	// zero is across the axis, and is where angles are shown from.
	anchor, axis, zero mgl64.Vec3
	// unit is the metres in a unit of the screen.
	unit float64
}

func jointOnShow(c *Controller, view camera.Projection) *shownJoint {
	o := c.soleEditable()
	if o == nil || o.Joint == nil {
		return nil
	}
	j := &shownJoint{Controller: c, view: view, object: o, matrix: c.matrix(o.ID)}
	j.anchor, j.axis = collider.JointFrame(o.Joint, j.matrix)
	if _, visible := view.Visible(j.anchor, axisLength); !visible {
		return nil
	}
	j.unit = view.UnitAt(j.anchor)
	// Angles start towards the object's middle, or else along its longest side.
	across := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(j.axis.Mul(v.Dot(j.axis))) }
	if j.zero = across(j.matrix.Col(3).Vec3().Sub(j.anchor)); j.zero.Len() < 0.01 {
		j.zero = mgl64.Vec3{}
		for i := range 3 {
			if side := across(j.matrix.Col(i).Vec3()); side.Len() > j.zero.Len()*1.001 {
				j.zero = side
			}
		}
	}
	j.zero = j.zero.Normalize()
	return j
}

func (t *jointTool) activate(c *Controller, on bool) {
	t.onAnchor = on
	c.invalidateHandles()
}

func (t *jointTool) handleEvent(c *Controller, e event) bool {
	if e == (reselected{}) {
		t.activate(c, false)
	}
	j := jointOnShow(c, c.view())
	if j == nil || !t.onAnchor {
		return false
	}
	switch e := e.(type) {
	case nudged:
		c.host.Apply(j.moveAnchor(e.offset))
	case escaped:
		t.activate(c, false)
	default:
		return false
	}
	return true
}

func (t *jointTool) handles(c *Controller, view camera.Projection, handles []handle) []handle {
	j := jointOnShow(c, view)
	if j == nil {
		return handles
	}
	add := func(key handleKey, point mgl64.Vec3, shapes []overlay.Shape, tip string, propose func() (edit.Transaction, string)) {
		if at, visible := view.Visible(point, 0); visible {
			handles = append(handles, handle{key: key, Figure: overlay.Figure{At: at, Shapes: shapes}, tip: tip,
				drag: func(mgl64.Vec2) drag { return &editDrag{Controller: c, held: key, propose: propose} }})
		}
	}
	if j.object.Joint.Kind != world.Fixed {
		add(handleKey{kind: axisHandle}, j.axisTip(), guides.AxisKnob(), "Drag to turn the joint's axis", j.turnAxis)
	}
	for _, end := range j.ends() {
		value := j.limit(end)
		add(handleKey{kind: limitHandle, index: end}, j.limitPoint(value), guides.LimitKnob(), "Limit: "+j.measure(value), func() (edit.Transaction, string) {
			return j.moveLimit(end)
		})
	}
	if t.onAnchor {
		handles = c.withPointGizmo(handles, view, j.anchor, j.moveAnchor)
	}
	key := handleKey{kind: anchorHandle}
	at, _ := view.Project(j.anchor)
	return append(handles, handle{
		key: key, Figure: overlay.Figure{At: at, Shapes: guides.Anchor(t.onAnchor)}, tip: "Anchor: drag, or click for its gizmo",
		click: func() { t.activate(c, !t.onAnchor) },
		drag:  func(from mgl64.Vec2) drag { return c.dragPoint(key, view, j.anchor, from, j.moveAnchor) },
	})
}

// overlay draws the axis, the range between the limits and the line to the other object, behind all handles.
func (*jointTool) overlay(c *Controller, o *Overlay) {
	j := jointOnShow(c, c.view())
	if j == nil {
		return
	}
	joint, figure := j.object.Joint, overlay.Figure{}
	figure.At, _ = j.view.Project(j.anchor)
	flatten := func(points ...mgl64.Vec3) (flat []mgl64.Vec2) {
		for _, point := range points {
			if at, ahead := j.view.Project(point); ahead {
				flat = append(flat, at.Sub(figure.At))
			}
		}
		return flat
	}
	if joint.Kind != world.Fixed {
		figure.Shapes = overlay.Outlined(overlay.Line(overlay.Cyan, 1.4, flatten(j.anchor, j.axisTip())...))
	}
	if len(j.ends()) > 0 && joint.Kind != world.Slider {
		low, high := joint.Limits.Min, joint.Limits.Max
		if joint.Kind == world.Ball {
			low = -high
			rim := j.limitPoint(high).Sub(j.anchor)
			figure.Shapes = append(figure.Shapes, overlay.Line(overlay.Amber, 1.2, flatten(sweep(0, 360, func(degrees float64) mgl64.Vec3 {
				return j.anchor.Add(mgl64.QuatRotate(mgl64.DegToRad(degrees), j.axis).Rotate(rim))
			})...)...))
		}
		fan := append(flatten(sweep(low, high, j.limitPoint)...), mgl64.Vec2{})
		figure.Shapes = append(figure.Shapes, overlay.Polygon(overlay.Fade(overlay.Amber, 0.22), fan...), overlay.Loop(overlay.Amber, 1.2, fan...))
	} else if len(j.ends()) > 0 {
		figure.Shapes = append(figure.Shapes, overlay.Outlined(overlay.Line(overlay.Amber, 3, flatten(j.limitPoint(j.limit(0)), j.anchor, j.limitPoint(j.limit(1)))...))...)
	}
	if c.content.Place.Objects.Get(joint.To) != nil {
		link := flatten(j.anchor, c.originOf(joint.To))
		figure.Shapes = append(figure.Shapes, overlay.Outlined(overlay.Line(overlay.Violet, 1.4, link...), overlay.Disc(overlay.Violet, link[len(link)-1], 3))...)
	}
	o.Figures = slices.Insert(o.Figures, 0, figure)
}

// sweep returns points along a curve between two angles in degrees.
func sweep(from, to float64, at func(degrees float64) mgl64.Vec3) []mgl64.Vec3 {
	points := make([]mgl64.Vec3, int((to-from)/6)+2)
	for i := range points {
		points[i] = at(from + (to-from)*float64(i)/float64(len(points)-1))
	}
	return points
}

func (j *shownJoint) change(verb string, change func(*world.Joint)) edit.Transaction {
	return edit.New(verb+" of "+j.object.Label(), edit.Update(j.content.Place.ID, j.object.ID, func(o *world.Object) {
		if o.Joint != nil {
			change(o.Joint)
		}
	}))
}

func (j *shownJoint) moveAnchor(offset mgl64.Vec3) edit.Transaction {
	anchor := mgl64.Vec3(j.object.Joint.Anchor).Add(pick.Inverse(j.matrix.Mat3()).Mul3x1(offset))
	return j.change("Move the anchor", func(joint *world.Joint) { joint.Anchor = world.Vec3(rounded(anchor, 1e-5)) })
}

func (j *shownJoint) axisTip() mgl64.Vec3 { return j.anchor.Add(j.axis.Mul(axisLength * j.unit)) }

// turnAxis moves the axis's tip over a sphere about the anchor. Near one of the object's own axes it becomes that.
func (j *shownJoint) turnAxis() (edit.Transaction, string) {
	const magnet = 6 * math.Pi / 180
	ray, radius := j.view.Ray(j.pointer.At), axisLength*j.unit
	way := ray.At(j.anchor.Sub(ray.From).Dot(ray.Along)).Sub(j.anchor)
	depth := math.Sqrt(max(radius*radius-way.LenSqr(), 0))
	way = way.Add(ray.Along.Mul(math.Copysign(depth, j.axis.Dot(j.view.Ray(j.screenOf(j.axisTip())).Along))))
	x, y, z := j.matrix.Mat3().Cols()
	local := pick.Inverse(mgl64.Mat3FromCols(x.Normalize(), y.Normalize(), z.Normalize())).Mul3x1(way).Normalize()
	step := mgl64.DegToRad(j.steps().Turn)
	pitch, yaw := gizmo.Snap(math.Asin(mgl64.Clamp(local[1], -1, 1)), step), gizmo.Snap(math.Atan2(local[2], local[0]), step)
	local = rounded(mgl64.Vec3{math.Cos(pitch) * math.Cos(yaw), math.Sin(pitch), math.Cos(pitch) * math.Sin(yaw)}, 0.001)
	if slices.ContainsFunc(local[:], func(part float64) bool { return math.Abs(part) > math.Cos(magnet) }) {
		local = rounded(local, 1)
	}
	return j.change("Turn the joint", func(joint *world.Joint) { joint.Axis = world.Vec3(local) }), fmt.Sprintf("X %.2f  Y %.2f  Z %.2f", local[0], local[1], local[2])
}

func (j *shownJoint) screenOf(point mgl64.Vec3) mgl64.Vec2 {
	at, _ := j.view.Project(point)
	return at
}

// ends lists the limits that apply: 0 for the least, 1 for the greatest.
func (j *shownJoint) ends() []int {
	switch joint := j.object.Joint; {
	case joint.Limits == nil || joint.Kind == world.Fixed:
		return nil
	case joint.Kind == world.Ball:
		return []int{1}
	}
	return []int{0, 1}
}

func (j *shownJoint) limit(end int) float64 {
	return [...]float64{j.object.Joint.Limits.Min, j.object.Joint.Limits.Max}[end]
}

func (j *shownJoint) measure(value float64) string {
	if j.object.Joint.Kind == world.Slider {
		return fmt.Sprintf("%+.2f m", value)
	}
	return fmt.Sprintf("%+.1f°", value)
}

// arc returns the directions of 0° and of 90°. A ball's angles are measured from its axis.
func (j *shownJoint) arc() (u, v mgl64.Vec3) {
	if j.object.Joint.Kind != world.Ball {
		return j.zero, j.axis.Cross(j.zero)
	}
	if side := j.axis.Cross(j.view.Toward(j.anchor)); side.Len() > 0.1 {
		return j.axis, side.Normalize()
	}
	return j.axis, j.zero
}

func (j *shownJoint) limitPoint(value float64) mgl64.Vec3 {
	if j.object.Joint.Kind == world.Slider {
		return j.anchor.Add(j.axis.Mul(value))
	}
	u, v := j.arc()
	sin, cos := math.Sincos(mgl64.DegToRad(value))
	return j.anchor.Add(u.Mul(cos).Add(v.Mul(sin)).Mul(limitRadius * j.unit))
}

// moveLimit puts a limit under the pointer, on its own side of the authored pose.
func (j *shownJoint) moveLimit(end int) (edit.Transaction, string) {
	const widest = 180
	ray, value, sign := j.view.Ray(j.pointer.At), j.limit(end), float64(2*end-1)
	if j.object.Joint.Kind == world.Slider {
		if point, met := ray.Plane(j.anchor, j.axis.Cross(j.view.Toward(j.anchor)).Cross(j.axis).Normalize()); met {
			value = gizmo.Snap(point.Sub(j.anchor).Dot(j.axis), j.steps().Move)
		}
	} else {
		u, v := j.arc()
		if point, met := ray.Plane(j.anchor, u.Cross(v)); met {
			arm := point.Sub(j.anchor)
			// Measured from the middle of its half, an angle just past either end stops at that end.
			middle := sign * widest / 2
			value = gizmo.Snap(middle+math.Remainder(mgl64.RadToDeg(math.Atan2(arm.Dot(v), arm.Dot(u)))-middle, 360), j.steps().Turn)
		}
	}
	value = sign*mgl64.Clamp(sign*value, 0, widest) + 0
	limits := *j.object.Joint.Limits
	*[...]*float64{&limits.Min, &limits.Max}[end] = value
	return j.change("Change a limit", func(joint *world.Joint) { joint.Limits = new(limits) }), j.measure(value)
}
