// Package layouts holds the commands that add scatters and splines, and the list of what they can make copies of.
package layouts

import (
	"math"
	"strings"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/scripts"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/edit"
)

// The commands that others run.
const (
	BrushCommand = "tool.paintScatter"
	PaintCommand = "add.paintedScatter"
)

// RegisterAdd adds the scatters and the splines to the Add menu.
func RegisterAdd(s *session.Session) {
	offer := func(menu, id, title string, run func()) {
		s.Register(session.Command{ID: id, Title: title, Menu: session.AddMenu + "/" + menu, Group: "more", Icon: theme.Icon(strings.ToLower(menu)), Run: run})
	}
	offer("Scatter", "add.forest", "Forest", func() { addScatter(s, "Forest", ofScenery(s.World(), "pine"), 12) })
	offer("Scatter", "add.scatter", "Scatter over an area…", func() {
		Choose(s, "What is to be scattered?", func(of Original) { addScatter(s, of.title+" scatter", of, 8) })
	})
	offer("Scatter", PaintCommand, "Scatter with a brush…", func() {
		Choose(s, "What is to be painted?", func(of Original) {
			if addScatter(s, of.title+" scatter", of, 0) {
				s.Run(BrushCommand)
			}
		})
	})

	spline := func(id, title string, prepare func(*splineDraft)) {
		offer("Spline", "add."+id, title, func() { addSpline(s, title, prepare) })
	}
	spline("fencedPath", "Fenced path", func(d *splineDraft) {
		d.path()
		d.fence()
		d.Spline.Offset, d.Spline.BothSides = 1.9, true
	})
	spline("path", "Path", (*splineDraft).path)
	spline("fence", "Fence", (*splineDraft).fence)
	spline("picketFence", "Picket fence", func(d *splineDraft) {
		d.Spline.Profile = new(fields.Default[world.Profile]())
		d.Spline.Profile.Generator = ProfileGenerator()
	})
	spline("splineWall", "Curved wall", func(d *splineDraft) { d.loft(world.WallProfile, world.Color{0xb9, 0xb0, 0xa0}) })
	spline("pipe", "Pipe", func(d *splineDraft) { d.loft(world.PipeProfile, world.Color{0x7d, 0x8a, 0x94}) })
	offer("Spline", "add.row", "Row along a spline…", func() {
		Choose(s, "What is to be laid along it?", func(of Original) {
			addSpline(s, of.title+" row", func(d *splineDraft) {
				d.lay(of)
				d.Spline.Spacing = math.Ceil(of.width) + 2
			})
		})
	})
	spline("splineRoute", "Platform on a spline", (*splineDraft).platform)
	spline("spline", "Plain spline", func(*splineDraft) {})
}

// ProfileGenerator returns the generator that a spline's profile starts with.
func ProfileGenerator() *world.Generator { return scripts.NewGenerator("scripts/generators/fence.ts") }

func add(s *session.Session, first []edit.Op, all ...*world.Object) bool {
	return objects.Place(s, "Add "+strings.ToLower(all[0].Name), &arrangement.Arrangement{Objects: world.NewObjects(all...)}, first...)
}

// addScatter adds a scatter whose copies just touch, over an area that is some spacings across.
func addScatter(s *session.Session, name string, of Original, across int) bool {
	// fill is the copies in each square of the spacing. Random ones jam at about 0.7.
	const fill = 0.45
	o, scatter := world.NewObject("scatter"), fields.Default[world.Scatter]()
	scatter.Prefab, scatter.Model, scatter.Seed = of.Prefab, of.Model, s.Place().Objects.Len()
	scatter.Spacing, scatter.Scale, scatter.GrassOnly = min(max(math.Round(8*of.width)/10, 0.5), 100), world.Vec2{0.75, 1.25}, true
	scatter.Count, scatter.Density = int(fill*float64(across*across)), math.Ceil(2000*fill/(scatter.Spacing*scatter.Spacing))/10
	if side := float64(across) * scatter.Spacing; side > 0 {
		scatter.Size = world.Vec2{side, side}
	}
	o.Name, o.Scatter, o.Generator = name, &scatter, of.Generator
	return add(s, of.Create, o)
}

// splineDraft is a new spline, with what it needs beside it.
type splineDraft struct {
	*world.Object
	session  *session.Session
	first    []edit.Op
	children []*world.Object
}

// addSpline adds a spline with no points. The viewport then draws it.
func addSpline(s *session.Session, name string, prepare func(*splineDraft)) {
	d := &splineDraft{Object: world.NewObject("spline"), session: s}
	d.Name, d.Spline = name, new(fields.Default[world.Spline]())
	prepare(d)
	if add(s, d.first, append([]*world.Object{d.Object}, d.children...)...) {
		s.Notify("Click in the viewport to place its points. Enter finishes.")
	}
}

func (d *splineDraft) lay(of Original) {
	d.Spline.Prefab, d.Spline.Model, d.Generator, d.first = of.Prefab, of.Model, of.Generator, append(d.first, of.Create...)
}

func (d *splineDraft) fence() {
	d.lay(ofScenery(d.session.World(), "fence"))
	d.Spline.Fit = true
}

func (d *splineDraft) path() {
	d.Spline.Path = new(fields.Default[world.Path]())
	if place := d.session.Place(); place.Terrain == nil {
		d.first = append(d.first, edit.SetTerrain(place.ID, places.Meadow()))
	}
}

func (d *splineDraft) loft(shape world.ProfileShape, color world.Color) {
	d.Spline.Profile, d.Material.Color = new(fields.Default[world.Profile]()), color
	d.Spline.Profile.Shape = shape
}

func (d *splineDraft) platform() {
	o := world.NewObject("platform")
	o.Name, o.Parent, o.Shape, o.Scale, o.Material.Color = "Platform", d.ID, world.Box, world.Vec3{2, 0.3, 2}, world.Color{0x8a, 0x6a, 0x45}
	o.Route = new(fields.Default[world.Route]())
	o.Route.Spline, d.children = d.ID, append(d.children, o)
}
