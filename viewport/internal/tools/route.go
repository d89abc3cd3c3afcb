package tools

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// route returns the selected object if it is the only one, has a route, and may be edited.
func (c *Controller) route() *world.Object {
	if !c.editable() || len(c.content.Selection) != 1 {
		return nil
	}
	if o := c.content.Place.Objects.Get(c.content.Selection[0]); o != nil && o.Route != nil && !c.locked(o.ID) {
		return o
	}
	return nil
}

func (c *Controller) onWaypoint() bool {
	o := c.route()
	return o != nil && c.waypoint > 0 && c.waypoint <= len(o.Route.Waypoints)
}

func (c *Controller) activate(waypoint int) { c.waypoint, c.derived.hasHandles = waypoint, false }

// reroute returns the transaction that gives an object other waypoints.
func (c *Controller) reroute(o *world.Object, verb string, waypoints []world.Vec3) edit.Transaction {
	return edit.New(verb+" a waypoint of "+o.Label(), edit.Update(c.content.Place.ID, o.ID, func(o *world.Object) {
		if o.Route != nil {
			o.Route.Waypoints = slices.Clone(waypoints)
		}
	}))
}

func shifted(waypoints []world.Vec3, stop int, offset mgl64.Vec3) []world.Vec3 {
	waypoints = slices.Clone(waypoints)
	waypoints[stop-1] = world.Vec3(mgl64.Vec3(waypoints[stop-1]).Add(offset))
	return waypoints
}

func (c *Controller) moveWaypoint(o *world.Object, stop int, offset mgl64.Vec3) edit.Transaction {
	return c.reroute(o, "Move", shifted(o.Route.Waypoints, stop, offset))
}

// DeleteWaypoint removes the active waypoint, and reports whether there was one.
func (c *Controller) DeleteWaypoint() bool {
	if !c.onWaypoint() {
		return false
	}
	o, stop := c.route(), c.waypoint
	c.activate(0)
	c.host.Apply(c.reroute(o, "Delete", slices.Delete(slices.Clone(o.Route.Waypoints), stop-1, stop)))
	return true
}

// routeHandles returns a handle on each waypoint, one that adds a stop on each leg and past the last,
// and the active waypoint's gizmo.
func (c *Controller) routeHandles(lens camera.Projection, o *world.Object) (handles []handle) {
	const shortestLeg, onward = 50, 2
	stops := guides.Stops(c.content.Place, o)
	for i, from := range stops {
		way := mgl64.Vec3{0, 0, -onward}
		if i+1 < len(stops) {
			way = stops[i+1].Sub(from).Mul(0.5)
		} else if i > 0 && from != stops[i-1] {
			way = from.Sub(stops[i-1]).Normalize().Mul(onward)
		}
		start, _ := lens.Project(from)
		if at, visible := lens.Visible(from.Add(way), 0); visible && (i+1 == len(stops) || at.Sub(start).Len() > shortestLeg/2) {
			handles = append(handles, c.adder(lens, o, i+1, from.Add(way), stops[0]))
		}
	}
	for stop := 1; stop < len(stops); stop++ {
		at, visible := lens.Visible(stops[stop], 0)
		if !visible {
			continue
		}
		key := handleKey{kind: waypointHandle, index: stop}
		handles = append(handles, handle{
			key: key, Figure: overlay.Figure{At: at, Shapes: guides.Waypoint(stop == c.waypoint)}, tip: fmt.Sprint("Waypoint ", stop),
			click: func() { c.activate(stop) },
			drag: func(from mgl64.Vec2) gesture {
				return c.dragWaypoint(lens, stop, stops[stop], from, func(offset mgl64.Vec3) edit.Transaction { return c.moveWaypoint(o, stop, offset) })
			},
		})
	}
	if stop := c.waypoint; c.onWaypoint() {
		g := gizmo.Gizmo{Frame: gizmo.Frame{Origin: stops[stop], Axes: mgl64.Ident3()}, View: lens}
		parts := slices.DeleteFunc(g.MoveHandles(), func(h gizmo.Handle) bool { return h.Kind == gizmo.Slider })
		handles = append(handles, c.grips(g, parts, func(change gizmo.Change) edit.Transaction {
			offset, _ := change.(gizmo.Move)
			return c.moveWaypoint(o, stop, mgl64.Vec3(offset))
		})...)
	}
	return handles
}

// clearOfGizmo moves each adder aside from a gizmo that it would cover. A route usually sets off along an arrow.
func clearOfGizmo(handles []handle) []handle {
	const gap, tries = 13, 8
	covers := func(at mgl64.Vec2) bool {
		return slices.ContainsFunc(handles, func(h handle) bool { return h.key.kind == gizmoHandle && h.Distance(at) < gap })
	}
	for i, h := range handles {
		for try := 0; h.key.kind == adderHandle && try < tries && covers(handles[i].At); try++ {
			if aside := h.At.Add(mgl64.Rotate2D(2 * math.Pi * float64(try) / tries).Mul2x1(mgl64.Vec2{0, 2 * gap})); !covers(aside) {
				handles[i].At = aside
			}
		}
	}
	return handles
}

func (c *Controller) adder(lens camera.Projection, o *world.Object, stop int, point, origin mgl64.Vec3) handle {
	at, _ := lens.Project(point)
	waypoints := slices.Insert(slices.Clone(o.Route.Waypoints), stop-1, world.Vec3(rounded(point.Sub(origin), gizmo.Fine.Move)))
	add := func(offset mgl64.Vec3) edit.Transaction { return c.reroute(o, "Add", shifted(waypoints, stop, offset)) }
	return handle{
		key: handleKey{kind: adderHandle, index: stop}, Figure: overlay.Figure{At: at, Shapes: guides.NewWaypoint()}, tip: "Add a waypoint",
		drag: func(from mgl64.Vec2) gesture { return c.dragWaypoint(lens, stop, point, from, add) },
		click: func() {
			if c.host.Apply(add(mgl64.Vec3{})) {
				c.activate(stop)
			}
		},
	}
}

// dragWaypoint keeps a waypoint level, or in a view from the side, in the plane that faces the viewer.
func (c *Controller) dragWaypoint(lens camera.Projection, stop int, point mgl64.Vec3, from mgl64.Vec2, transaction func(mgl64.Vec3) edit.Transaction) gesture {
	const sideOn = 0.12
	c.activate(stop)
	toward, across := lens.Toward(point), 1
	if mgl64.Abs(toward[1]) < sideOn {
		if across = 0; mgl64.Abs(toward[2]) > mgl64.Abs(toward[0]) {
			across = 2
		}
	}
	g := gizmo.Gizmo{Frame: gizmo.Frame{Origin: point, Axes: mgl64.Ident3()}, View: lens}
	drag := g.BeginDrag(gizmo.Part{Kind: gizmo.Plane, Axis: across}, from)
	return &editing{Controller: c, held: handleKey{kind: waypointHandle, index: stop}, trace: drag.Trace, propose: func() (edit.Transaction, string) {
		offset, _ := drag.To(c.pointer.At, c.steps()).(gizmo.Move)
		return transaction(mgl64.Vec3(offset)), drag.String()
	}}
}
