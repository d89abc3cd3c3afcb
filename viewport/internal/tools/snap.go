package tools

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
)

const (
	// snapReach is how near a vertex or a face draws the pointer, in units of the screen.
	snapReach = 8
	// mostSnapObjects is how many of the nearest objects a drag can snap to.
	mostSnapObjects = 32
	// snapGrain takes the noise of single precision out of what is snapped to.
	snapGrain = 1e-4
)

// snapper rounds a drag to vertices, else to faces, else to the grid. It knows the objects as they were when it
// was made, so that a preview never snaps to itself.
type snapper struct {
	*Controller
	targets pick.Features
	// solid accepts the records that can hide a vertex.
	solid func(*presentation.Object) bool
	// marks holds the points that the drag is snapped to now.
	marks []mgl64.Vec3
}

// snapperAt returns a snapper to the objects near a point, other than those that skip chooses.
func (c *Controller) snapperAt(point mgl64.Vec3, skip func(id string) bool) *snapper {
	s := &snapper{Controller: c, solid: func(record *presentation.Object) bool { return record.Water == nil && !skip(record.Owner) }}
	if !c.settings.SnapVertices && !c.settings.SnapFaces {
		return s
	}
	for _, id := range c.picker().Nearest(point, mostSnapObjects) {
		if !skip(id) {
			own := c.picker().Features(id)
			s.targets.Corners, s.targets.Faces = append(s.targets.Corners, own.Corners...), append(s.targets.Faces, own.Faces...)
		}
	}
	return s
}

// corners and faces are empty while their kind of snapping is off, or Shift is held.
func (s *snapper) corners() []mgl64.Vec3 {
	if !s.settings.SnapVertices || s.pointer.Shift {
		return nil
	}
	return s.targets.Corners
}

func (s *snapper) faces() []pick.Face {
	if !s.settings.SnapFaces || s.pointer.Shift {
		return nil
	}
	return s.targets.Faces
}

// vertex returns the visible vertex nearest to a point of the screen, among those that accept lets through.
func (s *snapper) vertex(at mgl64.Vec2, accept func(mgl64.Vec3) bool) (found mgl64.Vec3, ok bool) {
	view, least := s.view(), float64(snapReach)
	for _, corner := range s.corners() {
		seen, ahead := view.Project(corner)
		if !ahead || seen.Sub(at).Len() >= least || !accept(corner) {
			continue
		}
		ray := view.Ray(seen)
		if _, hidden := s.picker().Cast(ray, corner.Sub(ray.From).Len()-2*view.UnitAt(corner), s.solid); !hidden {
			found, ok, least = corner, true, seen.Sub(at).Len()
		}
	}
	if ok {
		s.marks = append(s.marks, found)
	}
	return found, ok
}

func anyVertex(mgl64.Vec3) bool { return true }

// toFace returns the shortest way along an axis that brings one of some points into the plane of a face.
func (s *snapper) toFace(axis mgl64.Vec3, points ...mgl64.Vec3) (way float64, ok bool) {
	var mark mgl64.Vec3
	for _, point := range points {
		reach := snapReach * s.view().UnitAt(point)
		for _, face := range s.faces() {
			gap := face.Point.Sub(point).Dot(axis)
			if math.Abs(face.Normal.Dot(axis)) > 1-1e-6 && math.Abs(gap) < reach && (!ok || math.Abs(gap) < math.Abs(way)) {
				way, ok, mark = gap, true, point.Add(axis.Mul(gap))
			}
		}
	}
	if ok {
		s.marks = append(s.marks, mark)
	}
	return way, ok
}

// coordinate returns how far along an axis a point lies, once it is snapped to a face or the grid.
func (s *snapper) coordinate(point, axis mgl64.Vec3) float64 {
	if way, ok := s.toFace(axis, point); ok {
		return gizmo.Snap(point.Dot(axis)+way, snapGrain)
	}
	return gizmo.Snap(point.Dot(axis), s.steps().Move)
}

// onPlane returns the snapped point, along a frame's axes, at which a point of the screen meets the plane through
// another that is square to one of them.
func (s *snapper) onPlane(at mgl64.Vec2, axes mgl64.Mat3, across int, through mgl64.Vec3) (point mgl64.Vec3, ok bool) {
	normal := axes.Col(across)
	s.marks = nil
	if vertex, found := s.vertex(at, func(v mgl64.Vec3) bool { return math.Abs(v.Sub(through).Dot(normal)) < 1e-3 }); found {
		point, ok = rounded(axes.Transpose().Mul3x1(vertex), snapGrain), true
	} else if met, meets := s.view().Ray(at).Plane(through, normal); meets {
		for _, axis := range [...]int{(across + 1) % 3, (across + 2) % 3} {
			point[axis], ok = s.coordinate(met, axes.Col(axis)), true
		}
	}
	point[across] = gizmo.Snap(through.Dot(normal), snapGrain)
	return point, ok
}

// puller returns a function that says how far the pointer has pulled a point along an axis since it was at from.
// Pointing at a vertex pulls the point level with it. The grid counts from base.
func (s *snapper) puller(point, axis mgl64.Vec3, from mgl64.Vec2, base float64) func() float64 {
	view, pulled := s.view(), 0.0
	return func() float64 {
		s.marks = nil
		if vertex, ok := s.vertex(s.pointer.At, anyVertex); ok {
			return gizmo.Snap(vertex.Sub(point).Dot(axis), snapGrain)
		}
		if way, ok := pulledBy(view, point, axis, from, s.pointer.At); ok {
			pulled = way
		}
		if way, ok := s.toFace(axis, point.Add(axis.Mul(pulled))); ok {
			return gizmo.Snap(pulled+way, snapGrain)
		}
		return gizmo.Snap(pulled-base, s.steps().Move) + base
	}
}

// pulledBy measures a move of the pointer along a line. For one that is seen end on, moving up pulls towards the viewer.
func pulledBy(view camera.Projection, point, axis mgl64.Vec3, from, to mgl64.Vec2) (float64, bool) {
	const endOn = 0.97
	toward := view.Toward(point)
	if facing := axis.Dot(toward); math.Abs(facing) > endOn {
		return (from[1] - to[1]) * view.UnitAt(point) * math.Copysign(1, facing), true
	}
	normal := axis.Cross(toward).Cross(axis).Normalize()
	start, began := view.Ray(from).Plane(point, normal)
	now, meets := view.Ray(to).Plane(point, normal)
	return now.Sub(start).Dot(axis), began && meets
}

// move returns an offset for some corners, changed along the free axes so that one of them meets a vertex, or else so
// that their sides meet faces. Stepped is the offset as the grid rounds it.
func (s *snapper) move(own []mgl64.Vec3, offset, stepped mgl64.Vec3, free ...mgl64.Vec3) mgl64.Vec3 {
	if s.marks = nil; len(own) == 0 {
		return stepped
	}
	moved := make([]mgl64.Vec3, len(own))
	for i, corner := range own {
		moved[i] = corner.Add(offset)
	}
	gap, met := s.toVertex(moved)
	for _, axis := range free {
		way, ok := gap.Dot(axis), met
		if !met {
			along := func(a, b mgl64.Vec3) int { return int(math.Copysign(1, a.Sub(b).Dot(axis))) }
			way, ok = s.toFace(axis, slices.MinFunc(moved, along), slices.MaxFunc(moved, along))
		}
		if ok {
			stepped = stepped.Add(axis.Mul(gizmo.Snap(offset.Dot(axis)+way, snapGrain) - stepped.Dot(axis)))
		}
	}
	return stepped
}

func (s *snapper) toVertex(points []mgl64.Vec3) (gap mgl64.Vec3, ok bool) {
	for _, point := range points {
		reach := snapReach * s.view().UnitAt(point)
		for _, corner := range s.corners() {
			if way := corner.Sub(point); way.LenSqr() < reach*reach && (!ok || way.LenSqr() < gap.LenSqr()) {
				gap, ok, s.marks = way, true, []mgl64.Vec3{corner}
			}
		}
	}
	return gap, ok
}

// marked returns a figure with a ring around each point that is snapped to.
func (s *snapper) marked(figure overlay.Figure) overlay.Figure {
	for _, mark := range s.marks {
		if at, visible := s.view().Visible(mark, 0); visible {
			figure.Shapes = append(figure.Shapes, overlay.Outlined(overlay.Loop(overlay.Cyan, 1.6, overlay.Circle(at.Sub(figure.At), 6)...))...)
		}
	}
	return figure
}

// boxOutline returns the edges of the unit cube under a matrix.
func boxOutline(view camera.Projection, matrix mgl64.Mat4) (outline overlay.Figure) {
	corner := func(i int) (mgl64.Vec2, bool) {
		local := mgl64.Vec3{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2) - 0.5}
		return view.Visible(mgl64.TransformCoordinate(local, matrix), view.Size.Len())
	}
	for i := range 8 {
		for axis := range 3 {
			from, seen := corner(i)
			if to, seenToo := corner(i | 1<<axis); i>>axis&1 == 0 && seen && seenToo {
				outline.Shapes = append(outline.Shapes, overlay.Line(overlay.Fade(overlay.Amber, 0.8), 1.2, from, to))
			}
		}
	}
	return outline
}

func sizeOf(matrix mgl64.Mat4) mgl64.Vec3 {
	x, y, z := matrix.Mat3().Cols()
	return mgl64.Vec3{x.Len(), y.Len(), z.Len()}
}

func sizeCaption(size mgl64.Vec3) string {
	return fmt.Sprintf("%.2f × %.2f × %.2f m", size[0], size[1], size[2])
}
