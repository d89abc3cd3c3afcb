package expand

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/expand/internal/csg"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// maxCuts is the most cuts in one object.
const maxCuts = 256

// shapes builds the geometry of a shape that has a bevel, a number of steps of its own, or children that cut it.
var shapes = Expander{
	Applies: func(o *world.Object) bool {
		if o.Cut {
			return o.Parent == ""
		}
		return o.Built == nil && (o.Shape == world.Box && o.Bevel > 0 || o.Shape == world.Stairs && o.Steps != mesh.StairSteps)
	},
	AppliesToParent: func(child *world.Object) bool { return child.Cut },
	Expand:          expandShape,
}

func expandShape(in *Inputs, o *world.Object) (result Result) {
	if o.Built != nil && o.Shape != "" {
		return result
	}
	if o.Cut && o.Parent == "" {
		result.Problems.Addf("cut", "%s cuts nothing: make it a child of the shape to cut", o.Label())
	}
	refuse := func(cutter *world.Object, reason string) {
		if result.ChildProblems == nil {
			result.ChildProblems = map[string]diag.Problem{}
		}
		result.ChildProblems[cutter.ID] = diag.Problem{Path: "cut", Message: fmt.Sprintf("%s does not cut %s: %s", cutter.Label(), o.Label(), reason)}
	}
	plan := shapePlan{form: formOf(in, o)}
	var cutters []*world.Object
	for _, child := range in.Children(o.ID) {
		if !child.Cut {
			continue
		}
		if reason := whyNoCut(o, child, len(cutters)); reason != "" {
			refuse(child, reason)
		} else {
			cutters, plan.cuts = append(cutters, child), append(plan.cuts, cut{formOf(in, child), child.Matrix()})
		}
	}
	if !cuttable(o) {
		return result
	}
	made := plan.remembered()
	for i, err := range made.refusals {
		if errors.Is(err, csg.ErrTooIntricate) {
			refuse(cutters[i], err.Error()+": split the object, or cut it with fewer round shapes")
		} else {
			refuse(cutters[i], err.Error())
		}
	}
	if made.geometry != nil {
		result.Object = new(*o)
		result.Object.Built = made.geometry
	}
	return result
}

func cuttable(o *world.Object) bool { return o.Shape != "" && o.Shape != world.Lettering && !o.Cut }

func whyNoCut(parent, cutter *world.Object, earlier int) string {
	switch {
	case !cutter.Shape.Convex():
		return "only a box, sphere, cylinder, cone, ramp or gable can cut"
	case !cuttable(parent):
		return "a group, a model, lettering or another cut cannot be cut"
	case earlier == maxCuts:
		return fmt.Sprintf("one object takes at most %d cuts", maxCuts)
	}
	return ""
}

func formOf(in *Inputs, o *world.Object) form {
	f := form{shape: o.Shape}
	switch {
	case o.Shape == world.Stairs:
		f.steps = o.Steps
	case o.Shape == world.Box && o.Bevel > 0:
		x, y, z := in.WorldMatrix(o.ID).Mat3().Cols()
		size := mgl64.Vec3{x.Len(), y.Len(), z.Len()}
		metres := min(o.Bevel, 0.49*min(size[0], size[1], size[2]))
		for axis, length := range size {
			// Rounding lets boxes of one size share their geometry, however they are turned.
			fraction, exponent := math.Frexp(max(metres/length, 1e-4))
			f.bevel[axis] = math.Ldexp(math.Round(fraction*4096)/4096, exponent)
		}
	}
	return f
}
