package tools

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const areaHandle handleKind = "scatter area"

var areaCorners = [4]mgl64.Vec2{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}

// scatterTool resizes the selected scatter's area, and in the PaintScatter mode paints and erases its copies.
type scatterTool struct{ baseTool }

// editedScatter is a scatter as it was when a handle or a press found it.
type editedScatter struct {
	*world.Object
	place  string
	frame  layout.Frame
	matrix mgl64.Mat4
}

func selectedScatter(c *Controller) *editedScatter {
	if o := c.soleEditable(); o != nil && o.Scatter != nil {
		return &editedScatter{o, c.content.Place.ID, c.layoutFrame(o.ID, o.Scatter.FollowGround), c.content.Place.WorldMatrix(o.ID)}
	}
	return nil
}

func (s *editedScatter) toPlace(at mgl64.Vec2) mgl64.Vec3 {
	return s.frame.ToPlace(mgl64.Vec3{at[0], 0, at[1]})
}

func (s *editedScatter) corner(i int) mgl64.Vec2 {
	return mgl64.Vec2{areaCorners[i%4][0] * s.Scatter.Size[0], areaCorners[i%4][1] * s.Scatter.Size[1]}
}

// underPointer returns the point of the scatter's ground under the pointer, along its own X and Z.
func (s *editedScatter) underPointer(c *Controller) (mgl64.Vec2, bool) {
	ray := c.view().Ray(c.pointer.At)
	hit, found := pick.Ground(s.frame.Terrain, ray, math.Inf(1))
	if s.frame.Terrain == nil {
		hit.Point, found = ray.Plane(s.toPlace(mgl64.Vec2{}), s.matrix.Col(2).Vec3().Cross(s.matrix.Col(0).Vec3()).Normalize())
	}
	at := rounded(s.frame.ToStored(hit.Point), 0.01)
	return mgl64.Vec2{at[0], at[2]}, found
}

func (s *editedScatter) changed(label string, change func(*world.Scatter)) edit.Transaction {
	return edit.New(label+" "+s.Label(), edit.Update(s.place, s.ID, func(o *world.Object) {
		if o.Scatter != nil {
			change(o.Scatter)
		}
	}))
}

// brushRadius is in the scatter's own units.
func (s *editedScatter) brushRadius(c *Controller) float64 {
	return gizmo.Snap(c.settings.Brush.Radius/s.matrix.Col(0).Len(), gizmo.Fine.Move)
}

func (*scatterTool) modal(c *Controller) bool { return c.settings.Mode == PaintScatter }

func (t *scatterTool) press(c *Controller, p press) drag {
	s := selectedScatter(c)
	if !t.modal(c) || p.button != Primary || s == nil {
		return nil
	}
	last, found := s.underPointer(c)
	if !found {
		return nil
	}
	b := c.brush()
	stroke, label := world.Stroke{Radius: s.brushRadius(c), Strength: gizmo.Snap(b.Strength, 0.01), Points: []world.Vec2{world.Vec2(last)}}, "Paint"
	if b.Effect == brush.Clear {
		stroke.Erase, stroke.Strength, label = true, 1, "Erase from"
	}
	return &editDrag{Controller: c, propose: func() (edit.Transaction, string) {
		if at, found := s.underPointer(c); found && at.Sub(last).Len() >= stroke.Radius/3 {
			last, stroke.Points = at, append(slices.Clip(stroke.Points), world.Vec2(at))
		}
		whole := stroke
		if err := s.refusal(c, whole); err != nil {
			return edit.New(label, func(*world.World) (*world.World, error) { return nil, err }), ""
		}
		return s.changed(label, func(scatter *world.Scatter) { scatter.Strokes = append(scatter.Strokes, whole) }), ""
	}}
}

// refusal says why the place has no room for what a stroke paints. The edit would be valid, but the whole scatter would vanish.
func (s *editedScatter) refusal(c *Controller, stroke world.Stroke) error {
	if stroke.Erase {
		return nil
	}
	painted := *s.Object
	painted.Scatter = new(*s.Scatter)
	painted.Scatter.Strokes = append(slices.Clip(s.Scatter.Strokes), stroke)
	_, problems := c.expansion.Using(product.Of(c.content.Assets)).Place(c.content.World, c.content.Place.WithObject(&painted))
	for _, problem := range problems {
		if !problem.Warning && strings.HasPrefix(problem.Path+".", diag.Join("places", s.place, "objects", s.ID)+".") {
			problem.Message = strings.TrimPrefix(problem.Message, "it makes nothing: ")
			return problem
		}
	}
	return nil
}

func (t *scatterTool) overlay(c *Controller, o *Overlay) {
	s := selectedScatter(c)
	if !t.modal(c) || s == nil || !c.hovering || o.highlighted != (handleKey{}) || c.drag != nil && !c.editing() {
		return
	}
	if centre, found := s.underPointer(c); found {
		o.Figures = append(o.Figures, c.ring(centre, s.brushRadius(c), s.toPlace))
	}
}

// handles offers the corners of the area, which is resized about its middle. Its count keeps in proportion.
func (t *scatterTool) handles(c *Controller, view camera.Projection, handles []handle) []handle {
	s := selectedScatter(c)
	if s == nil || s.Scatter.Count == 0 || t.modal(c) {
		return handles
	}
	size, count := s.Scatter.Size, s.Scatter.Count
	resize := func() (edit.Transaction, string) {
		if at, found := s.underPointer(c); found {
			step := max(c.steps().Move, 0.1)
			size = world.Vec2{max(gizmo.Snap(2*math.Abs(at[0]), step), step), max(gizmo.Snap(2*math.Abs(at[1]), step), step)}
		}
		if area := s.Scatter.Size[0] * s.Scatter.Size[1]; area > 0 {
			count = int(mgl64.Clamp(math.Round(float64(s.Scatter.Count)*size[0]*size[1]/area), 1, 1e15))
		}
		newSize, newCount := size, count
		return s.changed("Resize", func(scatter *world.Scatter) { scatter.Size, scatter.Count = newSize, newCount }),
			fmt.Sprintf("%.1f × %.1f m, %d copies", size[0], size[1], count)
	}
	for i := range areaCorners {
		if at, visible := view.Visible(s.toPlace(s.corner(i)), 0); visible {
			key := handleKey{kind: areaHandle, index: i}
			handles = append(handles, handle{
				key: key, Figure: overlay.Figure{At: at, Shapes: guides.Waypoint(false)}, tip: "Drag to resize the area",
				drag: func(mgl64.Vec2) drag { return &editDrag{Controller: c, held: key, propose: resize} },
			})
		}
	}
	return handles
}

func (*scatterTool) lines(c *Controller, lines *guides.Lines) {
	const piecesPerSide = 48
	s := selectedScatter(c)
	if s == nil || s.Scatter.Count == 0 {
		return
	}
	var outline []mgl64.Vec3
	for i := range 4*piecesPerSide + 1 {
		from, to := s.corner(i/piecesPerSide), s.corner(i/piecesPerSide+1)
		outline = append(outline, s.toPlace(from.Add(to.Sub(from).Mul(float64(i%piecesPerSide)/piecesPerSide))))
	}
	lines.Curve(outline)
}
