package tools

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// mostCopies is the most that one array adds.
const mostCopies = 256

// arrayTool lays copies of the selection in a row: a drag of the gizmo places the first, and a click after that the last.
type arrayTool struct{ baseTool }

func (*arrayTool) handles(c *Controller, view camera.Projection, behind []handle) []handle {
	if c.settings.Mode != Array || !c.editable() {
		return behind
	}
	ids := c.movable()
	if len(ids) == 0 {
		return behind
	}
	g := gizmo.Gizmo{Frame: c.frame(ids), View: view}
	return append(behind, c.snappingMoveHandles(g, func(key handleKey, from mgl64.Vec2) drag {
		r := &row{world: c.content.World.WithPlace(c.content.Place), place: c.content.Place.ID, originals: ids, label: "Array of " + c.describe(ids)}
		// The originals stay where they are, so the copy can snap to them.
		first := c.snappedMove(g, key, from, c.snapperAt(g.Origin, func(string) bool { return false }), c.selectedCorners(), func(offset mgl64.Vec3) edit.Transaction {
			r.step = offset
			return r.transaction(1)
		})
		first.then = func() drag { return c.beginCounting(r, g.Origin) }
		return first
	})...)
}

// row is an array being made.
type row struct {
	world        *world.World
	place, label string
	originals    []string
	step         mgl64.Vec3
	// copies and roots hold what makes each copy so far, so that it keeps its IDs from one preview to the next.
	copies []edit.Op
	roots  [][]string
}

func (r *row) transaction(count int) edit.Transaction {
	var ops []edit.Op
	for i := range count {
		if i == len(r.copies) {
			op, roots, err := edit.Duplicate(r.world, r.place, r.originals...)
			if err != nil {
				op = func(*world.World) (*world.World, error) { return nil, err }
			}
			r.copies, r.roots = append(r.copies, op), append(r.roots, roots)
		}
		ops = append(ops, r.copies[i], edit.MoveBy(r.place, world.Vec3(r.step.Mul(float64(i+1))), r.roots[i]...))
	}
	return edit.New(r.label, ops...)
}

func (c *Controller) beginCounting(r *row, origin mgl64.Vec3) drag {
	spacing, from, view, count := r.step.Len(), c.pointer.At, c.view(), 1
	if spacing < thinnestSide {
		return nil
	}
	return &editDrag{
		Controller: c, unheld: true, applied: func() { c.selectNew(slices.Concat(r.originals, slices.Concat(r.roots[:count]...))...) },
		propose: func() (edit.Transaction, string) {
			if way, ok := pulledBy(view, origin.Add(r.step), r.step.Normalize(), from, c.pointer.At); ok {
				count = int(mgl64.Clamp(1+math.Round(way/spacing), 1, mostCopies))
			}
			return r.transaction(count), fmt.Sprintf("%d in a row, %.2f m apart  ·  move for more, then click", count+1, spacing)
		},
	}
}
