package expand

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/content/layout"
	"github.com/atelier/atelier/world"
)

// paths makes the splines' paths in the terrain. It runs before all that stands on the ground.
var paths = Expander{
	Applies: func(o *world.Object) bool { return o.Spline != nil && o.Spline.Path != nil },
	Expand: func(in *Inputs, o *world.Object) Result {
		result := Result{Object: new(*o)}
		result.Object.Spline = new(*o.Spline)
		result.Object.Spline.Path = nil
		terrain := in.terrain()
		if terrain == nil {
			result.Problems.Warnf("spline.path", "a path needs a terrain, and the place has none")
			return result
		}
		var err error
		if result.path, err = layout.NewPath(o.Spline, in.frame(o.ID, o.Spline.FollowGround), terrain); err != nil {
			result.Problems.Addf("spline.path", "%v", err)
		}
		return result
	},
}

// terrain returns the input's terrain with the layer's paths in it, made in the order of their IDs.
func (l *layer) terrain(input *world.Terrain, redone bool) *world.Terrain {
	if len(l.paths) == 0 {
		return input
	}
	if !redone {
		return l.output.Terrain
	}
	for _, id := range slices.Sorted(maps.Keys(l.paths)) {
		input = l.paths[id].Onto(input)
	}
	return input
}

// splines gives a spline its copies and its loft, and a route that follows one its waypoints.
var splines = Expander{
	Applies: func(o *world.Object) bool { return o.Spline != nil || o.Route != nil && o.Route.Spline != "" },
	Expand: func(in *Inputs, o *world.Object) Result {
		result := Result{Object: new(*o)}
		if o.Route != nil && o.Route.Spline != "" {
			in.followSpline(&result)
		}
		s := o.Spline
		if s == nil {
			return result
		}
		result.Object.Spline, result.Object.Generator = nil, nil
		frame := in.frame(o.ID, s.FollowGround)
		if of := original(o, s.Prefab, s.Model); of != nil {
			if rows := layout.NewRows(s, frame); in.reserveCopies(of, rows.Count()) {
				in.addCopies(&result, of, rows.Copies())
			}
		}
		if s.ProfileGenerator() != nil {
			// A part of its own keeps the IDs of the generator's children apart from those of the copies.
			part := copyOf(o)
			part.ID, part.Spline = o.ID+"/profile", new(*s)
			part.Spline.Prefab, part.Spline.Model = "", ""
			result.Parts, result.copies = append(result.Parts, part), cmp.Or(result.copies, &copySet{original: part})
		} else if s.Profile != nil {
			loft(&result, s, frame)
		}
		return result
	},
}

func laysCopies(o *world.Object) bool {
	return o.Spline.Prefab != "" || o.Spline.Model != "" || o.Generator != nil
}

// loft gives the result's object the mesh of a spline's profile.
func loft(result *Result, s *world.Spline, frame layout.Frame) {
	lofted, err := layout.Loft(s, frame)
	var hashed *mesh.Hashed
	if lofted != nil {
		hashed, err = mesh.Intern(lofted)
	}
	if err != nil {
		result.Problems.Addf("spline.profile", "it is not lofted: %v", err)
	} else if hashed != nil {
		result.Object.Built = built.New([]built.Surface{{Mesh: hashed}}, built.Solids{})
	}
}

// followSpline puts the result's object at the start of its route's spline.
func (in *Inputs) followSpline(result *Result) {
	o := result.Object
	track := in.Object(o.Route.Spline)
	if track == nil || track.Spline == nil {
		result.Problems.Addf("route.spline", "the route cannot follow %.60q, which is not a spline", o.Route.Spline)
		o.Route = nil
		return
	}
	var start mgl64.Vec3
	start, o.Route = layout.Route(o.Route, track.Spline, in.frame(track.ID, track.Spline.FollowGround))
	o.Position = world.Vec3(in.WorldMatrix(o.Parent).Inv().Mul4x1(start.Vec4(1)).Vec3())
}
