package viewport

import (
	"cmp"

	"github.com/atelier/atelier/viewport/internal/tools"
	"github.com/atelier/atelier/viewport/internal/tools/brush"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/world"
)

// Tool is what the primary button does. The first four all select.
type Tool uint8

// The tools.
const (
	Select Tool = iota
	Move
	Rotate
	Scale
	Raise
	Lower
	Smooth
	Flatten
	Paint
	GrowFoliage
	ClearFoliage
	// PaintScatter and EraseScatter work on the selected scatter.
	PaintScatter
	EraseScatter
	// Draw draws a shape, and Cut an opening in one. Faces drags one face of the selected shape, Array copies the
	// selection in a row, and Pivot moves the selected group's origin.
	Draw
	Cut
	Faces
	Array
	Pivot
)

// Settings is the user's choice of tool and guides. A number left at zero has its default.
type Settings struct {
	Tool Tool
	// Local turns the move and rotate gizmos with the active object.
	Local bool
	// Snap rounds drags to the steps. Holding Ctrl does the opposite.
	Snap bool
	// SnapVertices and SnapFaces draw a drag to those of other objects, unless Shift is held.
	SnapVertices, SnapFaces bool
	// MoveStep is in metres (0.5), TurnStep in degrees (15), and ScaleStep a share of the size (0.1).
	MoveStep, TurnStep, ScaleStep float64

	// Shape is what Draw makes (a box), and Hollow leaves it a floor and four walls. CutShape is what Cut makes (a box).
	Shape, CutShape world.Shape
	Hollow          bool

	// BrushRadius is in metres (3), and BrushStrength from 0 to 1 (0.5).
	BrushRadius, BrushStrength float64
	// BrushPaint is which of the terrain's four colours Paint lays down.
	BrushPaint int
	// BrushLayer is which of the terrain's layers of foliage GrowFoliage and ClearFoliage change.
	BrushLayer int

	// Guides shows icons for lamps and the spawn, and lines for routes and keys.
	Grid, Guides, Colliders bool
	// Navigation shows where NPCs can walk, and their cones and paths.
	Navigation bool
	// ReducedMotion cuts where the camera would glide.
	ReducedMotion bool
}

var (
	modes = map[Tool]tools.Mode{
		Select: tools.Select, Move: tools.Move, Rotate: tools.Rotate, Scale: tools.Scale, PaintScatter: tools.PaintScatter, EraseScatter: tools.PaintScatter,
		Draw: tools.Draw, Cut: tools.Cut, Faces: tools.Faces, Array: tools.Array, Pivot: tools.Pivot,
	}
	brushes = map[Tool]brush.Effect{
		Raise: brush.Raise, Lower: brush.Lower, Smooth: brush.Smooth, Flatten: brush.Flatten, Paint: brush.Paint,
		GrowFoliage: brush.Grow, ClearFoliage: brush.Clear, PaintScatter: brush.Grow, EraseScatter: brush.Clear,
	}
)

func (s Settings) withDefaults() Settings {
	positive := func(value *float64, usual float64) {
		if !(*value > 0) {
			*value = usual
		}
	}
	positive(&s.MoveStep, 0.5)
	positive(&s.TurnStep, 15)
	positive(&s.ScaleStep, 0.1)
	positive(&s.BrushRadius, 3)
	positive(&s.BrushStrength, 0.5)
	s.BrushStrength, s.BrushPaint = min(s.BrushStrength, 1), min(max(s.BrushPaint, 0), 3)
	s.Shape, s.CutShape = cmp.Or(s.Shape, world.Box), cmp.Or(s.CutShape, world.Box)
	return s
}

func (s Settings) forTools() tools.Settings {
	tool, own := modes[s.Tool]
	effect, paints := brushes[s.Tool]
	if paints && !own {
		tool = tools.Paint
	}
	return tools.Settings{
		Mode: tool, Local: s.Local, Snap: s.Snap, Steps: gizmo.Steps{Move: s.MoveStep, Turn: s.TurnStep, Scale: s.ScaleStep},
		SnapVertices: s.SnapVertices, SnapFaces: s.SnapFaces, Shape: s.Shape, CutShape: s.CutShape, Hollow: s.Hollow,
		Brush: brush.Brush{Effect: effect, Radius: s.BrushRadius, Strength: s.BrushStrength, Paint: s.BrushPaint, Layer: max(s.BrushLayer, 0)},
		Grid:  s.Grid, Guides: s.Guides, Colliders: s.Colliders, Navigation: s.Navigation, ReducedMotion: s.ReducedMotion,
	}
}
