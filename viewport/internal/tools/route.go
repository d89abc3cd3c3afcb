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

const (
	waypointHandle handleKind = "waypoint"
	adderHandle    handleKind = "new waypoint"
)

// routeTool edits the waypoints of the selected object's route.
type routeTool struct {
	baseTool
	// active counts from 1 along the route; 0 is the object itself.
	active int
}

// routed returns the selected object if it has a route that may be edited.
func routed(c *Controller) *world.Object {
	if o := c.soleEditable(); o != nil && o.Route != nil && o.Route.Spline == "" {
		return o
	}
	return nil
}

func (t *routeTool) onWaypoint(o *world.Object) bool {
	return o != nil && t.active > 0 && t.active <= len(o.Route.Waypoints)
}

func (t *routeTool) activate(c *Controller, stop int) {
	t.active = stop
	c.invalidateHandles()
}

func (t *routeTool) handleEvent(c *Controller, e event) bool {
	if e == (reselected{}) {
		t.activate(c, 0)
		return false
	}
	o, stop := routed(c), t.active
	if !t.onWaypoint(o) {
		return false
	}
	switch e := e.(type) {
	case nudged:
		c.host.Apply(reroute(c, o, "Move", shifted(o.Route.Waypoints, stop, e.offset)))
	case deleted:
		t.activate(c, 0)
		c.host.Apply(reroute(c, o, "Delete", slices.Delete(slices.Clone(o.Route.Waypoints), stop-1, stop)))
	case escaped:
		t.activate(c, 0)
	default:
		return false
	}
	return true
}

// reroute returns the transaction that gives an object other waypoints.
func reroute(c *Controller, o *world.Object, verb string, waypoints []world.Vec3) edit.Transaction {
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

// handles offers a handle on each waypoint, one that adds a stop on each leg and past the last,
// and the active waypoint's gizmo.
func (t *routeTool) handles(c *Controller, view camera.Projection, handles []handle) []handle {
	o := routed(c)
	if o == nil {
		return handles
	}
	stops := guides.Stops(c.content.Place, o)
	mover := func(stop int) func(mgl64.Vec3) edit.Transaction {
		return func(offset mgl64.Vec3) edit.Transaction {
			return reroute(c, o, "Move", shifted(o.Route.Waypoints, stop, offset))
		}
	}
	handles = append(handles, t.adders(c, view, o, stops)...)
	for stop := 1; stop < len(stops); stop++ {
		if at, visible := view.Visible(stops[stop], 0); visible {
			handles = append(handles, handle{
				key: handleKey{kind: waypointHandle, index: stop}, Figure: overlay.Figure{At: at, Shapes: guides.Waypoint(stop == t.active)},
				tip: fmt.Sprint("Waypoint ", stop), click: func() { t.activate(c, stop) }, drag: t.dragger(c, view, stop, stops[stop], mover(stop)),
			})
		}
	}
	if t.onWaypoint(o) {
		handles = c.withPointGizmo(handles, view, stops[t.active], mover(t.active))
	}
	return clearOfGizmo(handles)
}

func (t *routeTool) adders(c *Controller, view camera.Projection, o *world.Object, stops []mgl64.Vec3) (handles []handle) {
	const shortestLeg, onward = 50, 2
	for i, from := range stops {
		way := mgl64.Vec3{0, 0, -onward}
		if i+1 < len(stops) {
			way = stops[i+1].Sub(from).Mul(0.5)
		} else if i > 0 && from != stops[i-1] {
			way = from.Sub(stops[i-1]).Normalize().Mul(onward)
		}
		start, _ := view.Project(from)
		if at, visible := view.Visible(from.Add(way), 0); visible && (i+1 == len(stops) || at.Sub(start).Len() > shortestLeg/2) {
			handles = append(handles, t.adder(c, view, o, i+1, from.Add(way), stops[0]))
		}
	}
	return handles
}

func (t *routeTool) adder(c *Controller, view camera.Projection, o *world.Object, stop int, point, origin mgl64.Vec3) handle {
	at, _ := view.Project(point)
	waypoints := slices.Insert(slices.Clone(o.Route.Waypoints), stop-1, world.Vec3(rounded(point.Sub(origin), gizmo.Fine.Move)))
	add := func(offset mgl64.Vec3) edit.Transaction {
		return reroute(c, o, "Add", shifted(waypoints, stop, offset))
	}
	return handle{
		key: handleKey{kind: adderHandle, index: stop}, Figure: overlay.Figure{At: at, Shapes: guides.NewWaypoint()}, tip: "Add a waypoint",
		drag: t.dragger(c, view, stop, point, add),
		click: func() {
			if c.host.Apply(add(mgl64.Vec3{})) {
				t.activate(c, stop)
			}
		},
	}
}

// dragger returns the function that begins to drag a waypoint, and makes it the active one.
func (t *routeTool) dragger(c *Controller, view camera.Projection, stop int, point mgl64.Vec3, move func(mgl64.Vec3) edit.Transaction) func(mgl64.Vec2) drag {
	return func(from mgl64.Vec2) drag {
		t.activate(c, stop)
		return c.dragPoint(handleKey{kind: waypointHandle, index: stop}, view, point, from, move)
	}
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
