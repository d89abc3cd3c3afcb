package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

const compassHandle handleKind = "compass"

// compassTool is the axes in the corner. Clicking an end looks from there, and dragging orbits.
type compassTool struct{ baseTool }

func (*compassTool) handles(c *Controller, view camera.Projection, behind []handle) []handle {
	const arm, margin = 27, 48
	if c.content.Playing {
		return behind
	}
	centre := mgl64.Vec2{c.size[0] - margin, margin}
	plate := overlay.Figure{At: centre, Shapes: []overlay.Shape{overlay.Disc(overlay.Fade(overlay.Ink, 0.3), mgl64.Vec2{}, arm+11)}}
	handles := append(behind, handle{key: handleKey{kind: compassHandle}, Figure: plate, drag: c.navigate, tip: "Drag to orbit"})
	ends := []int{0, 1, 2, 3, 4, 5}
	direction := func(end int) (d mgl64.Vec3) {
		d[end%3] = float64(1 - end/3*2)
		return d
	}
	slices.SortStableFunc(ends, func(a, b int) int { return int(1e6 * direction(b).Sub(direction(a)).Dot(view.Forward)) })
	for _, end := range ends {
		axis, negative, d := end%3, end >= 3, direction(end)
		at := mgl64.Vec2{d.Dot(view.Right), -d.Dot(view.Up)}.Mul(arm)
		handles = append(handles, handle{
			key: handleKey{kind: compassHandle, index: end + 1}, Figure: overlay.Figure{At: centre, Shapes: guides.AxisEnd(axis, negative, at)},
			tip: [...]string{"Right", "Top", "Front", "Left", "Bottom", "Back"}[end] + " view", drag: c.navigate,
			// The end that faces the viewer hides the opposite one, so a click on it looks from there instead.
			click: func() { c.Face(axis, negative != (d.Dot(view.Forward) < -0.999)) },
		})
	}
	return handles
}
