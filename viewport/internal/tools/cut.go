package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// mostCutOutlines is how many cuts show their edges at once.
const mostCutOutlines = 64

// cutTool draws an opening on a shape, which goes through the wall that it is drawn on. In any mode it outlines the
// selected cuts, and those of selected objects.
type cutTool struct{ baseTool }

func (*cutTool) modal(c *Controller) bool { return c.settings.Mode == Cut }

func (t *cutTool) press(c *Controller, p press) drag {
	if !t.modal(c) || p.button != Primary || !c.editable() {
		return nil
	}
	return c.clickOrDrag(c.clickScene, c.beginOpening)
}

func (t *cutTool) overlay(c *Controller, o *Overlay) {
	if cut := c.soleEditable(); cut != nil && cut.Cut && c.settings.Mode != Faces {
		o.Figures = append(o.Figures, boxOutline(c.view(), c.matrix(cut.ID)))
	}
	if !t.modal(c) || !c.hovering || c.drag != nil || !c.editable() || o.highlighted != (handleKey{}) {
		return
	}
	if begun, refusal := c.openingAt(c.pointer.At); begun != nil {
		o.Figures = append(o.Figures, begun.cursor())
	} else {
		o.Caption = Caption{Text: refusal, At: c.pointer.At}
	}
}

func (*cutTool) lines(c *Controller, lines *guides.Lines) {
	count := 0
	for _, id := range c.selectedTrees() {
		if o := c.holder(id).Get(id); o != nil && o.Cut && o.Shape.Convex() && count < mostCutOutlines {
			lines.Cut(c.effective(), o)
			count++
		}
	}
}

// opening is a cut being drawn. Its block lies along its parent's axes, since a turned child of a stretched parent shears.
type opening struct {
	block
	parent string
	// outward is 1 or −1, as the surface faces along the axis across or against it. It is square to that axis unless it slopes.
	outward float64
	slopes  bool
	// shape is the parent as it was before, and toLocal leads from the world into its frame.
	shape   *mesh.Mesh
	toLocal mgl64.Mat4
}

// openingAt begins an opening at a point of the screen, or says why it cannot.
func (c *Controller) openingAt(at mgl64.Vec2) (_ *opening, refusal string) {
	hit, _ := c.surface(c.view().Ray(at), anything)
	switch o := c.effective().Objects.Get(hit.Owner); {
	case o == nil:
		return nil, ""
	case o.Shape == "" || o.Shape == world.Lettering:
		return nil, "Only a shape can be cut"
	case c.locked(o.ID):
		return nil, o.Label() + " is locked"
	case c.enclosed(o.ID) != o.ID:
		return nil, "Edit the prefab that holds it to cut it"
	}
	parent, matrix := c.effective().Objects.Get(hit.Owner), c.matrix(hit.Owner)
	p := &opening{parent: parent.ID, toLocal: inverse(matrix)}
	if p.shape, _ = mesh.Shape(string(parent.Shape)); parent.Built != nil {
		p.shape = built.Of(parent).Surfaces[0].Mesh.Mesh()
	}
	p.snapper, p.axes = c.snapperAt(hit.Point, func(string) bool { return false }), gizmo.Orientation(c.effective(), parent.ID)
	facing := p.axes.Transpose().Mul3x1(hit.Normal)
	p.across = longestAxis(facing)
	p.outward, p.slopes = math.Copysign(1, facing[p.across]), math.Abs(facing[p.across]) < 1-1e-6 || parent.Shape == world.Cylinder || parent.Shape == world.Sphere
	var ok bool
	if p.from, ok = p.onPlane(at, p.axes, p.across, hit.Point); !ok {
		return nil, ""
	}
	p.to = p.from
	return p, ""
}

func longestAxis(v mgl64.Vec3) (longest int) {
	for axis := range v {
		if math.Abs(v[axis]) > math.Abs(v[longest]) {
			longest = axis
		}
	}
	return longest
}

func inverse(m mgl64.Mat4) mgl64.Mat4 {
	return pick.Inverse(m.Mat3()).Mat4().Mul4(mgl64.Translate3D(-m[12], -m[13], -m[14]))
}

// wallAt returns how far behind the drawing plane the material at a point of it begins and ends. It looks from a
// distance ahead. A sheet begins and ends at once.
func (p *opening) wallAt(point mgl64.Vec3, ahead float64) (near, far float64, found bool) {
	const past = 1e-3
	inward := p.axes.Col(p.across).Mul(-p.outward)
	cast := func(from float64) (float64, bool) {
		ray := camera.Ray{From: p.axes.Mul3x1(point), Along: inward}
		hit, ok := p.shape.Raycast(mgl64.TransformCoordinate(ray.At(from), p.toLocal), p.toLocal.Mat3().Mul3x1(inward))
		return from + hit.Distance, ok
	}
	if near, found = cast(-ahead); !found {
		return 0, 0, false
	}
	if far, found = cast(near + past); !found {
		return near - thinnestSide, near + thinnestSide, true
	}
	return near, far, true
}

// depth returns how far behind the drawing plane the opening begins and ends.
func (p *opening) depth() (near, far float64) {
	const ahead = 0.01
	middle := p.from.Add(p.to).Mul(0.5)
	near, far, found := p.wallAt(middle, ahead)
	if !p.slopes && found && near < ahead {
		return near, far
	}
	near, far, _ = p.wallAt(p.from.Add(middle.Sub(p.from).Mul(0.1)), ahead)
	if !p.slopes {
		return near, max(far, near+thinnestSide)
	}
	// A curved or sloping wall lies at other depths towards the opening's edges.
	half, u, v := p.to.Sub(middle), (p.across+1)%3, (p.across+2)%3
	for sample := range 9 {
		point := middle
		point[u], point[v] = point[u]+float64(sample%3-1)*half[u], point[v]+float64(sample/3-1)*half[v]
		if begins, ends, found := p.wallAt(point, 2*half.Len()); found {
			near, far = min(near, begins), max(far, ends)
		}
	}
	return near - thinnestSide, far + thinnestSide
}

// object returns the cut, and the block that it fills.
func (p *opening) object(id string, shape world.Shape) (*world.Object, block) {
	solid := p.block
	near, far := p.depth()
	solid.from[p.across] -= p.outward * gizmo.Snap(near, snapGrain)
	solid.to[p.across] -= p.outward * gizmo.Snap(far, snapGrain)
	o := world.NewObject(id)
	o.Name, o.Parent, o.Shape, o.Cut = "Opening", p.parent, shape, true
	if shape != world.Box {
		o.Rotation = standingOn(p.across)
	}
	o.Position = world.Vec3(mgl64.TransformCoordinate(solid.centre(), p.toLocal))
	o.Scale = turnedSize(o.Rotation, p.toLocal.Mat3().Mul3x1(p.axes.Mul3x1(solid.size())))
	return o, solid
}

func (c *Controller) beginOpening(from mgl64.Vec2) drag {
	p, _ := c.openingAt(from)
	if p == nil {
		return nil
	}
	id, place, label := world.NewID(), c.content.Place.ID, "Cut "+c.holder(p.parent).Get(p.parent).Label()
	solid := p.block
	return &editDrag{
		Controller: c, trace: solid.trace, worthKeeping: p.hasBase, applied: func() { c.selectNew(id) },
		propose: func() (edit.Transaction, string) {
			p.followBase()
			var o *world.Object
			o, solid = p.object(id, c.settings.CutShape)
			return edit.New(label, edit.Add(place, o)), sizeCaption(solid.size())
		},
	}
}
