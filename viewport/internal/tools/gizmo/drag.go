package gizmo

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

// Steps is what a drag rounds to: metres, degrees, and a share of the size.
type Steps struct{ Move, Turn, Scale float64 }

// Fine is the rounding of a drag that does not snap, which keeps noise out of the file.
var Fine = Steps{Move: 0.001, Turn: 0.1, Scale: 0.001}

// Snap rounds a value to a multiple of a step, and never gives −0.
func Snap(value, step float64) float64 { return math.Round(value/step)*step + 0 }

var axisNames = [3]string{"X", "Y", "Z"}

// Drag is one handle being dragged. It keeps the gizmo as it stood when the handle was taken.
type Drag struct {
	Part
	gizmo      Gizmo
	from, last mgl64.Vec2
	// moved is along the frame's axes; turned is in radians, and counts whole turns.
	moved   mgl64.Vec3
	turned  float64
	change  Change
	caption string
}

// BeginDrag begins a drag at a point of the screen.
func (g Gizmo) BeginDrag(part Part, at mgl64.Vec2) *Drag {
	return &Drag{Part: part, gizmo: g, from: at, last: at}
}

// To follows the pointer, and returns the whole change since the drag began.
func (d *Drag) To(at mgl64.Vec2, steps Steps) Change {
	switch d.Kind {
	case Ring, ViewRing:
		d.turn(at, steps.Turn)
	case AxisScale, UniformScale:
		d.scale(at, steps.Scale)
	default:
		d.move(at, steps.Move)
	}
	d.last = at
	return d.change
}

// String says how far the drag has gone.
func (d *Drag) String() string { return d.caption }

func (d *Drag) move(at mgl64.Vec2, step float64) {
	g := d.gizmo
	normal := g.Axes.Col(d.Axis)
	if d.Kind == Arrow {
		normal = normal.Cross(g.View.Toward(g.Origin)).Cross(normal).Normalize()
	}
	start, began := g.View.Ray(d.from).Plane(g.Origin, normal)
	// Past the horizon the pointer's ray misses the plane, and the last offset stays.
	if now, meets := g.View.Ray(at).Plane(g.Origin, normal); began && meets {
		d.moved = g.Axes.Transpose().Mul3x1(now.Sub(start))
	}
	var offset mgl64.Vec3
	d.caption = ""
	for axis := range offset {
		if (axis == d.Axis) == (d.Kind == Arrow) {
			offset[axis] = Snap(d.moved[axis], step)
			d.caption += fmt.Sprintf("%s %+.2f  ", axisNames[axis], offset[axis])
		}
	}
	d.caption = d.caption[:len(d.caption)-1] + "m"
	d.change = Move(g.Axes.Mul3x1(offset))
}

// bearing returns the angle round the ring at which a point of the screen lies. On a ring seen nearly edge on,
// where the pointer cannot go round, it is the distance along the ring's near side.
func (d *Drag) bearing(at mgl64.Vec2) (radians float64, round bool) {
	const edgeOn = 0.25
	g := d.gizmo
	axis, u, v := g.plane(d.Part)
	at = at.Sub(g.centre())
	if math.Abs(g.facing(axis)) < edgeOn {
		toward := g.View.Toward(g.Origin)
		tangent := g.arm(axis.Cross(toward).Normalize())
		return math.Atan2(g.facing(v), g.facing(u)) + at.Dot(tangent)/tangent.LenSqr(), false
	}
	onRing := mgl64.Mat2FromCols(g.arm(u), g.arm(v)).Inv().Mul2x1(at)
	return math.Atan2(onRing[1], onRing[0]), true
}

func (d *Drag) turn(at mgl64.Vec2, step float64) {
	before, _ := d.bearing(d.last)
	if now, round := d.bearing(at); round {
		d.turned += math.Remainder(now-before, 2*math.Pi)
	} else {
		d.turned += now - before
	}
	axis, _, _ := d.gizmo.plane(d.Part)
	degrees := Snap(mgl64.RadToDeg(d.turned), step)
	d.change, d.caption = Turn{Pivot: d.gizmo.Origin, Axis: axis, Degrees: degrees}, fmt.Sprintf("%+.1f°", degrees)
	if d.Kind == Ring {
		d.caption = axisNames[d.Axis] + " " + d.caption
	}
}

func (d *Drag) scale(at mgl64.Vec2, step float64) {
	const doubling, least = 90, 0.01
	g, way := d.gizmo, at.Sub(d.from)
	factor := math.Exp2((way[0] - way[1]) / doubling)
	if d.Kind == AxisScale {
		arm := g.arm(g.Axes.Col(d.Axis))
		factor = 1 + way.Dot(arm)/arm.LenSqr()
	}
	factor = max(Snap(factor, step), step, least)
	factors := mgl64.Vec3{factor, factor, factor}
	if d.caption = fmt.Sprintf("× %.2f", factor); d.Kind == AxisScale {
		factors = mgl64.Vec3{1, 1, 1}
		factors[d.Axis], d.caption = factor, axisNames[d.Axis]+" "+d.caption
	}
	d.change = Stretch{Frame: g.Frame, Factors: factors}
}

// Trace returns the picture of how far the drag has come: the way moved, or the angle swept.
func (d *Drag) Trace() overlay.Figure {
	g := d.gizmo
	trace := overlay.Figure{At: g.centre()}
	switch change := d.change.(type) {
	case Move:
		if to, ahead := g.View.Project(g.Origin.Add(mgl64.Vec3(change))); ahead {
			trace.Shapes = overlay.Outlined(overlay.Line(overlay.Fade(overlay.White, 0.7), 1.2, mgl64.Vec2{}, to.Sub(trace.At)), overlay.Disc(overlay.White, mgl64.Vec2{}, 2.5))
		}
	case Turn:
		_, u, v := g.plane(d.Part)
		from, _ := d.bearing(d.from)
		fan := append(overlay.Arc(mgl64.Vec2{}, g.arm(u), g.arm(v), from, from+mgl64.DegToRad(math.Mod(change.Degrees, 360))), mgl64.Vec2{})
		trace.Shapes = []overlay.Shape{overlay.Polygon(overlay.Fade(overlay.Amber, 0.35), fan...), overlay.Loop(overlay.Amber, 1.2, fan...)}
	}
	return trace
}
